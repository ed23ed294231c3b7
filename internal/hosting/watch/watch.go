// Package watch keeps a preview up to date while its author edits.
package watch

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/synapsegen/synapsegen/internal/hosting/host"
	"github.com/synapsegen/synapsegen/internal/page/rebundle"
	"github.com/synapsegen/synapsegen/internal/shared/invisible"
	"github.com/synapsegen/synapsegen/internal/shared/toollist"
)

const (
	quiet        = 30 * time.Millisecond  // ends a burst of changes, such as one save
	longestBurst = 300 * time.Millisecond // keeps a busy file from holding up the others
	restartDelay = 100 * time.Millisecond // lets bursts share a restart
)

// A Host is what watching needs of a [host.Host].
type Host interface {
	Ready(ctx context.Context) ([]toollist.Tool, error)
	Restart(by host.Starter)
	Rebundled()
	SetBuildError(text string)
}

// Options adjust [Run].
type Options struct {
	// Remote says that the server is reached by URL, so that a restart only connects again.
	Remote bool
	// Notice, if set, hears of what is not watched, as one line that is safe to print.
	Notice func(text string)
}

type watcher struct {
	set        *rebundle.Set
	folders    *folders
	server     *server
	contents   contents
	sources    []string // the files of the pages, as last built
	buildError string
	isGo       bool
}

// Run watches the folder of set, and the sources of its pages wherever they are, until ctx ends.
func Run(ctx context.Context, set *rebundle.Set, h Host, o Options) error {
	events, err := fsnotify.NewBufferedWatcher(1024)
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer func() { _ = events.Close() }()
	said := map[string]bool{}
	notice := func(text string) {
		if o.Notice != nil && !said[text] {
			said[text] = true
			o.Notice(invisible.Escape(text))
		}
	}
	_, noModule := os.Stat(filepath.Join(set.Dir(), "go.mod"))
	w := &watcher{
		set:      set,
		folders:  &folders{Watcher: events, root: set.Dir(), limit: rebundle.MaxFolders, notice: notice},
		server:   &server{Options: o, host: h, notice: notice, writes: map[string]int{}, own: map[string]bool{}},
		contents: contents{},
		isGo:     noModule == nil,
	}
	for _, file := range w.folders.addTree(set.Dir()) {
		w.contents[file] = ""
	}
	w.loop(ctx)
	return nil
}

func (w *watcher) loop(ctx context.Context) {
	unknown := make(chan struct{}, 1)
	w.set.OnUnknown(func() bool {
		select {
		case unknown <- struct{}{}:
		default:
		}
		return w.server.Remote // no restart would bring the new page
	})
	go w.server.await(ctx, 0)

	var burst, longest, restart <-chan time.Time
	changed := map[string]bool{}
	note := func(path string) {
		if len(changed) == 0 {
			longest = time.After(longestBurst)
		}
		changed[path], burst = true, time.After(quiet)
	}
	flush := func() {
		if w.apply(ctx, slices.Sorted(maps.Keys(changed))) {
			restart = time.After(restartDelay)
		}
		clear(changed)
		burst, longest = nil, nil
	}
	for flush(); ; {
		select {
		case <-ctx.Done():
			return
		case event := <-w.folders.Events:
			if event.Has(fsnotify.Remove | fsnotify.Rename) {
				w.folders.forget(event.Name)
			}
			if event.Op != fsnotify.Chmod && (!isNoise(event.Name) || w.isSource(event.Name)) {
				note(event.Name)
			}
		case err := <-w.folders.Errors:
			w.folders.notice(fmt.Sprintf("Some changes were missed (%v), so every file counts as changed.", err))
			note(w.folders.root)
		case <-burst:
			flush()
		case <-longest:
			flush()
		case <-unknown:
			if w.server.isBehind() {
				restart = time.After(restartDelay)
			}
		case <-restart:
			w.server.restart(ctx)
		}
	}
}

// isSource reports whether a page uses path, or a file below it.
func (w *watcher) isSource(path string) bool {
	return slices.ContainsFunc(w.sources, func(file string) bool { return rebundle.Within(file, path) })
}

// apply rebundles after a burst of changes, and reports whether the server should restart.
func (w *watcher) apply(ctx context.Context, changed []string) (restart bool) {
	var others []string
	for _, path := range w.filesOf(changed) {
		if !w.set.Notice(path) && !w.isSource(path) {
			others = append(others, path)
		} else {
			w.contents.update(path)
		}
	}
	if w.rebundle(changed) {
		w.server.rebundled()
		restart = w.server.isDown(ctx) // it may have refused the page
	}
	for _, path := range others {
		differs, isNew := w.contents.update(path)
		switch {
		case !differs, w.isSource(path): // it may have just become one
		case w.isGo && isTypeScript(path): // a view's types, or a module that nothing imports yet
		case isCode(path), !w.server.wrote(ctx, path, isNew):
			restart = true
		}
	}
	return restart
}

// filesOf returns the tree's files at and below the changed paths, and watches any new folder.
func (w *watcher) filesOf(changed []string) (files []string) {
	for _, path := range changed {
		if path != w.folders.root && !w.folders.inTree(path) {
			continue
		}
		if _, isFile := w.contents[path]; !isFile { // perhaps a folder that is gone
			for file := range w.contents {
				if rebundle.Within(file, path) {
					files = append(files, file)
				}
			}
		}
		if !isDir(path) {
			files = append(files, path)
		} else if path == w.folders.root || !rebundle.Skipped(filepath.Base(path)) {
			files = append(files, w.folders.addTree(path)...)
		}
	}
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), isNoise)
}

// rebundle reports whether a page differs.
func (w *watcher) rebundle(changed []string) (differs bool) {
	for again := true; again; again = len(changed) > 0 {
		differs = w.set.Rebuild(changed) || differs
		w.sources = w.set.Files()
		changed = w.folders.addFor(w.sources) // a file there may have changed before the watch began
	}
	text := ""
	if err := w.set.Err(); err != nil {
		text = err.Error()
	}
	if text != w.buildError {
		w.buildError = text
		w.server.host.SetBuildError(text)
	}
	return differs
}
