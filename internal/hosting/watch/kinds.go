package watch

import (
	"path/filepath"
	"regexp"
	"strings"
)

var (
	// Hidden files cover Vim's swap files, Emacs's locks, and the files that our own commands stage.
	editorFile  = regexp.MustCompile(`^\.|^#.*#$|~$|___jb_\w+___$|\.(bak|orig|rej|sw[a-p]|crswap|te?mp([.\d]\w*)*)$`)
	runningFile = regexp.MustCompile(`\.(log([.\-]\d.*)?|out|pid|lock|sock|prof|pprof|test|pyc|db|sqlite3?|bolt|wal)$|-(journal|wal|shm)$`)
	codeFile    = regexp.MustCompile(`\.(go|mod|sum|work|html?|tmpl|gohtml|css|[cm]?[jt]sx?|py|rb|rs|sh)$|^\.env($|\.)`)
)

func lowerName(path string) string { return strings.ToLower(filepath.Base(path)) }

// isNoise reports whether a file's name shows that a change to it does not change the server.
func isNoise(path string) bool {
	name := lowerName(path)
	if strings.HasPrefix(name, ".env") {
		name = name[1:]
	}
	return editorFile.MatchString(name) || runningFile.MatchString(name) || strings.HasSuffix(name, "_test.go")
}

// isCode reports whether a file is of a kind that authors write, and running servers do not.
func isCode(path string) bool { return codeFile.MatchString(lowerName(path)) }

func isTypeScript(path string) bool {
	extension := filepath.Ext(lowerName(path))
	return extension == ".ts" || extension == ".tsx"
}

func isEnv(path string) bool { return strings.HasPrefix(lowerName(path), ".env") }
