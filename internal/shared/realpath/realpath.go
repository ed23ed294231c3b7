// Package realpath gives one spelling to a file that can be reached by several paths.
package realpath

import "path/filepath"

// Of returns an absolute path without links, as esbuild does. Its end need not exist.
func Of(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(Of(dir), filepath.Base(path))
	}
	return path
}
