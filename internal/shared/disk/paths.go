// Package disk is what several jobs need of the file system: one spelling for a path, a bounded walk, and temporary files.
package disk

import (
	"os"
	"path/filepath"
	"strings"
)

// Abs is filepath.Abs, except that ".." leads where it does for the system. That differs in a working
// folder which was entered through a link.
func Abs(path string) string {
	if strings.HasPrefix(filepath.Clean(path), "..") {
		return filepath.Join(Real("."), path)
	}
	path, _ = filepath.Abs(path)
	return path
}

// Real returns an absolute path without links, as esbuild does. Its end need not exist.
func Real(path string) string {
	path = Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(Real(dir), filepath.Base(path))
	}
	return path
}

// From returns the way from a folder to a path, or the absolute path if they are on different drives.
func From(dir, path string) string {
	if rel, err := filepath.Rel(Real(dir), Real(path)); err == nil {
		return rel
	}
	return Real(path)
}

// SlashFrom is [From] with slashes, for a path that goes into a file or a message.
func SlashFrom(dir, path string) string { return filepath.ToSlash(From(dir, path)) }

// Within reports whether path is dir, or lies below it. Both are spelt as [Real] does.
func Within(path, dir string) bool {
	const separator = string(filepath.Separator)
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, separator)+separator)
}

// Inside is [Within] for paths in any spelling.
func Inside(path, dir string) bool { return Within(Real(path), Real(dir)) }

// Exists also holds for a link that leads nowhere.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsFile reports whether path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsDir reports whether path leads to a folder.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
