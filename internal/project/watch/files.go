package watch

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
)

const (
	burstGap     = 30 * time.Millisecond  // ends a burst of changes, such as one save
	longestBurst = 300 * time.Millisecond // keeps a busy file from holding up the others
	maxHashed    = 8 << 20                // above this size, a file's time stands for its content
)

// files turns the system's events into the files that really differ.
type files struct {
	folders
	sources []string          // the files of the pages, as last built
	sums    map[string]string // of each known file; empty until its first change
	missing []string          // files that went while the server was starting

	burst      map[string]bool
	burstStart time.Time
	burstEnd   <-chan time.Time
}

func newFiles(root string, warn func(string)) (*files, error) {
	events, err := fsnotify.NewBufferedWatcher(1024)
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	return &files{folders: folders{Watcher: events, root: root, limit: disk.MaxFolders, warn: warn}, sums: map[string]string{}}, nil
}

// watchTree reads the rules for ignoring afresh, and watches every folder that they leave.
func (f *files) watchTree(ignore []string) []string {
	f.ignorer = newIgnorer(f.root, ignore)
	found := f.addTree(f.root)
	for _, path := range found {
		f.sums[path] += ""
	}
	return found
}

// watchSources reports whether that took a new folder.
func (f *files) watchSources(pages []*bundle.Page) bool {
	if pages != nil {
		f.sources = nil
	}
	for _, page := range pages {
		f.sources = append(f.sources, page.Files...)
	}
	return f.addFor(f.sources)
}

func (f *files) note(event fsnotify.Event) {
	path := event.Name
	if event.Has(fsnotify.Remove | fsnotify.Rename) {
		f.forget(path)
	}
	isUsed := func(source string) bool { return disk.Within(source, path) }
	if event.Op != fsnotify.Chmod && (!isIrrelevant(path) || isGitignore(path) || slices.ContainsFunc(f.sources, isUsed)) {
		f.touch(path)
	}
}

func (f *files) noteWaiting() {
	for range len(f.Events) {
		f.note(<-f.Events)
	}
}

func (f *files) touch(path string) {
	if f.burst == nil {
		f.burst, f.burstStart = map[string]bool{}, time.Now()
	}
	f.burst[path], f.burstEnd = true, time.After(min(burstGap, longestBurst-time.Since(f.burstStart)))
}

func (f *files) touchMissing() {
	for _, path := range f.missing {
		f.touch(path)
	}
	f.missing = nil
}

func (f *files) endBurst() []string {
	touched := slices.Sorted(maps.Keys(f.burst))
	f.burst, f.burstEnd = nil, nil
	return touched
}

// changed returns the files that differ at and below the touched paths, and watches any new folder. A
// server's command may clear a folder before it builds, so while it starts, a file that is gone waits.
func (f *files) changed(touched []string, starting bool) (paths []string) {
	for _, path := range touched {
		if _, isFile := f.sums[path]; !isFile { // perhaps a folder that is gone
			for file := range f.sums {
				if disk.Within(file, path) {
					paths = append(paths, file)
				}
			}
		}
		_, isKnown := f.sums[path]
		switch inTree := path == f.root || f.inTree(path); {
		case !disk.IsDir(path) && (inTree || isKnown || slices.Contains(f.sources, path)):
			paths = append(paths, path)
		case inTree && disk.IsDir(path) && (path == f.root || !f.skips(path)):
			paths = append(paths, f.addTree(path)...)
		}
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(paths))), func(path string) bool {
		if _, err := os.Stat(path); err != nil && starting {
			f.missing = append(f.missing, path)
			return true
		}
		return isIrrelevant(path) || !f.update(path)
	})
}

// update reports whether a file differs. One that came and went, or was written again with the same bytes, does not.
func (f *files) update(path string) bool {
	before, known := f.sums[path]
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		delete(f.sums, path)
		return known
	}
	f.sums[path] = fmt.Sprint(info.Size(), info.ModTime())
	if info.Size() <= maxHashed {
		data, _ := os.ReadFile(path) // if it has just gone, that is the next change
		f.expect(path, data)
	}
	return f.sums[path] != before
}

// expect notes what a file holds, or with nil that it is gone, so that our own writes are no changes.
func (f *files) expect(path string, data []byte) {
	path = filepath.Join(disk.Real(filepath.Dir(path)), filepath.Base(path))
	if f.sums[path] = fmt.Sprintf("%x", sha256.Sum256(data)); data == nil {
		delete(f.sums, path)
	}
}
