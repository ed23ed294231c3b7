package add

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/output"
)

// A tree writes the user's files, and can take back exactly what it wrote.
type tree struct {
	created, extended []string
	edits             []edit
	folders           []string // those that were not there
}

// An edit holds a file before and after we wrote it. nil stands for no file.
type edit struct {
	path          string
	before, after []byte
}

// create writes a file unless it exists.
func (t *tree) create(path string, data []byte) error {
	if disk.Exists(path) {
		return nil
	}
	t.created = append(t.created, path)
	return t.write(path, data)
}

// extend is create for data that holds all that the file has, if it exists.
func (t *tree) extend(path string, data []byte) error {
	if !disk.Exists(path) {
		return t.create(path, data)
	}
	if old, err := os.ReadFile(path); err != nil || bytes.Equal(old, data) {
		return err
	}
	t.extended = append(t.extended, path)
	return t.write(disk.Real(path), data)
}

func (t *tree) write(path string, data []byte) error {
	t.willWrite(path, data)
	return output.Replace(map[string][]byte{path: data})
}

// willWrite notes a file that is about to get data, or with nil to be removed.
func (t *tree) willWrite(path string, data []byte) {
	for dir := filepath.Dir(path); !disk.Exists(dir); dir = filepath.Dir(dir) {
		t.folders = append(t.folders, dir)
	}
	t.edits = append(t.edits, edit{path, contentOf(path), data})
}

// rewrittenBy notes what a command does to files that we have created.
func (t *tree) rewrittenBy(command func() error, paths ...string) error {
	first := len(t.edits)
	for _, path := range paths {
		t.willWrite(path, nil)
	}
	err := command()
	for i, path := range paths {
		t.edits[first+i].after = contentOf(path)
	}
	return err
}

// undo leaves a file that someone has saved since we wrote it, and a folder that holds one.
func (t *tree) undo() (err error) {
	for _, e := range slices.Backward(t.edits) {
		switch now := contentOf(e.path); {
		case !reflect.DeepEqual(now, e.after) || reflect.DeepEqual(now, e.before):
		case e.before == nil:
			err = errors.Join(err, os.Remove(e.path))
		default:
			err = errors.Join(err, output.Replace(map[string][]byte{e.path: e.before}))
		}
	}
	for _, dir := range slices.Backward(slices.Sorted(slices.Values(t.folders))) {
		_ = os.Remove(dir) // it fails for one that is not empty
	}
	return err
}

// contentOf gives nil for a file that is not there, and not for an empty one.
func contentOf(path string) []byte {
	data, _ := os.ReadFile(path)
	return data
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
