package watch

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
)

var (
	// Hidden files cover Vim's swap files, Emacs's locks, and the files that our own commands stage.
	editorFile  = regexp.MustCompile(`^\.|^#.*#$|~$|___jb_\w+___$|\.(bak|orig|rej|sw[a-p]|crswap|te?mp([.\d]\w*)*)$`)
	runningFile = regexp.MustCompile(`\.(log([.\-]\d.*)?|out|pid|lock|sock|prof|pprof|test|pyc|db|sqlite3?|bolt|wal)$|-(journal|wal|shm)$`)
)

func lowerName(path string) string { return strings.ToLower(filepath.Base(path)) }

// isIrrelevant reports whether a file's name shows that a change to it does not change the server.
func isIrrelevant(path string) bool {
	name := lowerName(path)
	if isEnv(path) {
		name = name[1:]
	}
	return editorFile.MatchString(name) || runningFile.MatchString(name) || strings.HasSuffix(name, "_test.go") || disk.IsTempScript(name)
}

func isEnv(path string) bool { return strings.HasPrefix(lowerName(path), ".env") }

// isViewCode reports whether a file is in a language that a Go server could neither run nor serve.
func isViewCode(path string) bool {
	return slices.Contains([]string{".ts", ".tsx", ".mts", ".cts", ".jsx", ".vue", ".svelte"}, filepath.Ext(lowerName(path)))
}
