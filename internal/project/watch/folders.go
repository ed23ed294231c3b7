package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/fsnotify/fsnotify"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
)

// spare is how many watches the tree gives back when the system has no more, to leave some for sources.
const spare = 32

// folders watches folders and never files, since many editors save by replacing the file.
type folders struct {
	*fsnotify.Watcher
	root    string
	tree    []string // those that are watched for any change, nearest to the root first
	limit   int      // of the tree
	ignorer *ignorer
	warn    func(string)
}

// inTree reports whether a change at path is the project's.
func (f *folders) inTree(path string) bool { return slices.Contains(f.tree, filepath.Dir(path)) }

func (f *folders) skips(dir string) bool {
	return disk.Skipped(filepath.Base(dir)) || f.ignorer.ignores(dir, true)
}

// addTree watches dir and the folders below it, and returns their files.
func (f *folders) addTree(dir string) (found []string) {
	cause := "Start the preview in your server's own folder."
	complete := disk.Walk(dir, f.skips, func(dir string, _ []string) bool {
		if len(f.tree) >= f.limit {
			return false
		}
		switch err := f.Add(dir); {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission):
			return true
		case err != nil:
			cause = fmt.Sprintf("The system allows no more (%v).", err)
			f.shrink()
			return false
		}
		if !slices.Contains(f.tree, dir) {
			f.tree = append(f.tree, dir)
		}
		// Listing it after the watch has begun lets no new file slip through.
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if !entry.IsDir() {
				found = append(found, filepath.Join(dir, entry.Name()))
			}
		}
		return true
	})
	if !complete {
		f.warn(fmt.Sprintf("Only the nearest %d folders, and the sources of bundled pages, are watched. %s", len(f.tree), cause))
	}
	return found
}

func (f *folders) shrink() {
	f.limit = min(max(len(f.tree)-spare, 1), len(f.tree))
	for _, dir := range f.tree[f.limit:] {
		_ = f.Remove(dir) // it may be gone already
	}
	f.tree = f.tree[:f.limit]
}

// forget stops watching at and below a path that was removed or renamed.
func (f *folders) forget(path string) {
	for _, dir := range f.WatchList() {
		if disk.Within(dir, path) {
			_ = f.Remove(dir) // it may be gone already
		}
	}
	f.tree = slices.DeleteFunc(f.tree, func(dir string) bool { return disk.Within(dir, path) })
}

// addFor watches the folder of each file, or the nearest above it that exists. It reports whether one is new.
func (f *folders) addFor(files []string) (added bool) {
	watched := f.WatchList()
	for _, file := range files {
		dir := filepath.Dir(file)
		for !disk.IsDir(dir) && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
		if slices.Contains(watched, dir) {
			continue
		}
		watched = append(watched, dir)
		if err := f.Add(dir); err != nil {
			f.warn(fmt.Sprintf("Cannot watch %s: %v", dir, err))
		} else {
			added = true
		}
	}
	return added
}
