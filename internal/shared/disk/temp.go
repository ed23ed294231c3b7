package disk

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// maxAge settles the files whose process we cannot ask about, such as one in another container.
const maxAge = time.Hour

var tempName = regexp.MustCompile(`^\.synapsegen-(?:([0-9a-f]{8})-(\d+)-)?\d+$`)

var scriptName = regexp.MustCompile(`^synapsegen-([0-9a-f]{8})-(\d+)-\d+\.tsx?$`)

// WriteTempScript writes TypeScript that has to be in dir for a while. Its name is not hidden, or no tsconfig.json would include it.
func WriteTempScript(dir, extension, text string) (path string, err error) {
	Sweep(dir)
	f, err := os.CreateTemp(dir, strings.TrimPrefix(TempPattern(), ".")+extension)
	if err != nil {
		return "", err
	}
	_, err = f.WriteString(text)
	return f.Name(), errors.Join(err, f.Close())
}

// IsTempScript reports whether a file's name is one that WriteTempScript gives.
func IsTempScript(name string) bool { return scriptName.MatchString(name) }

// TempPattern is for os.CreateTemp and os.MkdirTemp. It names a file after its process, so that a later run
// can remove those of a run that was killed, and spare those of one that is still writing.
func TempPattern() string { return fmt.Sprintf(".synapsegen-%s-%d-*", host(), os.Getpid()) }

func host() string {
	name, _ := os.Hostname()
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(name)))
}

// Sweep removes from dir what ended runs left behind. What it cannot remove stops no command.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		match := tempName.FindStringSubmatch(entry.Name())
		if match == nil {
			match = scriptName.FindStringSubmatch(entry.Name())
		}
		if match == nil {
			continue
		}
		pid, _ := strconv.Atoi(match[2])
		if info, err := entry.Info(); err == nil && (time.Since(info.ModTime()) > maxAge || match[1] == host() && ended(pid)) {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

func ended(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return true // only Windows tells this early
	}
	defer func() { _ = process.Release() }()
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
