// Package realpath gives one spelling to a file that can be reached by several paths.
package realpath

import (
	"path/filepath"
	"strings"
)

// Abs is filepath.Abs, except that ".." leads where it does for the system. That differs in a working
// folder which was entered through a link.
func Abs(path string) string {
	if strings.HasPrefix(filepath.Clean(path), "..") {
		return filepath.Join(Of("."), path)
	}
	path, _ = filepath.Abs(path)
	return path
}

// Of returns an absolute path without links, as esbuild does. Its end need not exist.
func Of(path string) string {
	path = Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(Of(dir), filepath.Base(path))
	}
	return path
}

// From returns the way from a folder to a path, or the absolute path if they are on different drives.
func From(dir, path string) string {
	if rel, err := filepath.Rel(Of(dir), Of(path)); err == nil {
		return rel
	}
	return Of(path)
}

// Within reports whether path is dir, or lies below it. Both are spelt as [Of] does.
func Within(path, dir string) bool {
	const separator = string(filepath.Separator)
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, separator)+separator)
}
