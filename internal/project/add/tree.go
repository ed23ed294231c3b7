package add

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/synapsegen/synapsegen/internal/shared/output"
	"github.com/synapsegen/synapsegen/internal/shared/realpath"
)

// A tree writes the user's files, and can put everything back.
type tree struct {
	created, extended []string
	undos             []func() error
}

// create writes a file unless it exists.
func (t *tree) create(path string, data []byte) error {
	if exists(path) {
		return nil
	}
	t.created = append(t.created, path)
	return t.write(path, data)
}

// extend is create for data that holds all that the file has, if it exists.
func (t *tree) extend(path string, data []byte) error {
	if !exists(path) {
		return t.create(path, data)
	}
	if old, err := os.ReadFile(path); err != nil || bytes.Equal(old, data) {
		return err
	}
	t.extended = append(t.extended, path)
	return t.write(realpath.Of(path), data)
}

func (t *tree) write(path string, data []byte) error {
	if err := t.remember(path); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return output.Replace(map[string][]byte{path: data})
}

// remember notes a file as it is now, or a folder without its subfolders, or that there is neither.
func (t *tree) remember(path string) error {
	if !exists(path) {
		for !exists(filepath.Dir(path)) {
			path = filepath.Dir(path)
		}
		t.undos = append(t.undos, func() error { return os.RemoveAll(path) })
		return nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return t.rememberFolder(path)
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	t.undos = append(t.undos, func() error {
		if now, err := os.ReadFile(path); err == nil && bytes.Equal(now, old) {
			return nil
		}
		return output.Replace(map[string][]byte{path: old})
	})
	return nil
}

func (t *tree) rememberFolder(dir string) error {
	before, err := filesIn(dir)
	if err != nil {
		return err
	}
	for _, path := range before {
		if err := t.remember(path); err != nil {
			return err
		}
	}
	t.undos = append(t.undos, func() error {
		after, err := filesIn(dir)
		for _, path := range after {
			if !slices.Contains(before, path) {
				err = errors.Join(err, os.Remove(path))
			}
		}
		return err
	})
	return nil
}

func (t *tree) undo() (err error) {
	for _, undo := range slices.Backward(t.undos) {
		err = errors.Join(err, undo())
	}
	return err
}

func filesIn(dir string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths, err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// relative returns the way from a folder to a path, with slashes.
func relative(dir, path string) string {
	rel, err := filepath.Rel(realpath.Of(dir), realpath.Of(path))
	if err != nil { // they are on different drives
		rel = realpath.Of(path)
	}
	return filepath.ToSlash(rel)
}

func inside(dir, path string) bool { return filepath.IsLocal(relative(dir, path)) }
