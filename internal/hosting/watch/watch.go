// Package watch keeps a preview up to date while its author edits.
package watch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/synapsegen/synapsegen/internal/hosting/host"
	"github.com/synapsegen/synapsegen/internal/page/rebundle"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/toollist"
)

const (
	burstGap     = 30 * time.Millisecond  // ends a burst of changes, such as one save
	longestBurst = 300 * time.Millisecond // keeps a busy file from holding up the others
	restartDelay = 100 * time.Millisecond // lets bursts share a restart
)

// A Host is what watching needs of a [host.Host].
type Host interface {
	Ready(ctx context.Context) ([]toollist.Tool, error)
	Restart(by host.Starter)
	Rebundled()
	SetBuildError(text string)
	SetBuildFindings(findings []host.Finding)
}

// Options adjust a [Watcher].
type Options struct {
	// Settings reads the project file, if there is one, and applies the flags. It is called again after an edit.
	Settings func() (*projectfile.File, error)
	// Remote says that the server is reached by URL, so that a restart only connects again.
	Remote      bool
	NoTypeCheck bool
	// Print hears each message for the terminal, from any goroutine. The text is safe to print.
	Print func(text string)
}

// A Watcher watches a project's folder, and the sources of its pages wherever they are. Only the
// goroutine of Run changes it.
type Watcher struct {
	Options
	project *projectfile.File
	isGo    bool
	set     *rebundle.Set
	host    Host // nil until Run

	folders  *folders
	ignorer  *ignorer
	contents contents
	sources  []string // the files of the pages, as last built
	burst    burst

	server server
	before before
	types  types

	buildError string
	reported   map[fault]string
	warned     map[string]bool

	background sync.WaitGroup
	finished   chan func()
}

// Prepare builds what the server needs to compile, and begins to watch the folder of set. A fault in
// the project is no error, since an edit may mend it. [Watcher.Close] must be called.
func Prepare(ctx context.Context, set *rebundle.Set, o Options) (*Watcher, error) {
	project, err := o.Settings()
	if err != nil {
		return nil, err
	}
	events, err := fsnotify.NewBufferedWatcher(1024)
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	_, noModule := os.Stat(filepath.Join(set.Dir(), "go.mod"))
	w := &Watcher{
		Options:  o,
		project:  project,
		isGo:     noModule == nil,
		set:      set,
		contents: contents{},
		server:   server{loops: newLoops(serverGrace)},
		before:   before{loops: newLoops(0)},
		reported: map[fault]string{},
		warned:   map[string]bool{},
		finished: make(chan func()),
	}
	ignored := func(dir string) bool { return w.ignorer.ignores(dir, true) }
	w.folders = &folders{Watcher: events, root: set.Dir(), limit: rebundle.MaxFolders, ignored: ignored, warn: w.warn}
	w.report(generateFailed, w.generate())
	began := w.runBeforeFirst(ctx)
	files := w.watchTree()
	w.rebundle(nil)
	w.noteOutputs(slices.Concat(files, w.sources), began)
	return w, nil
}

// Close stops watching.
func (w *Watcher) Close() { _ = w.folders.Close() }

// Run follows edits until ctx ends. The host has just begun to start its server.
func (w *Watcher) Run(ctx context.Context, h Host) {
	defer w.background.Wait()
	w.host = h
	h.SetBuildError(w.buildError)
	w.showFaults()
	unknownPage := make(chan struct{}, 1)
	w.set.OnUnknown(func() bool {
		select {
		case unknownPage <- struct{}{}:
		default:
		}
		return w.Remote // no restart would bring the new page
	})
	w.awaitServer(ctx)
	for ctx.Err() == nil {
		if w.before.due && !w.before.running {
			w.runBefore(ctx)
		}
		select {
		case <-ctx.Done():
		case event := <-w.folders.Events:
			w.onEvent(event)
		case err := <-w.folders.Errors:
			w.warn(fmt.Sprintf("Some changes were missed (%v), so every file counts as changed.", err))
			w.burst.add(w.folders.root)
		case <-w.burst.gap:
			w.applyChanges(ctx)
		case <-w.burst.longest:
			w.applyChanges(ctx)
		case <-unknownPage:
			if w.server.hasOldPages {
				w.restartBecause("the server changes a page before serving it")
			}
		case <-unless(w.before.running, w.server.due):
			w.restart(ctx)
		case <-unless(w.before.running || w.types.running, w.types.due):
			w.checkTypes(ctx)
		case finish := <-w.finished:
			finish()
		}
	}
}

// unless holds a timer back while something that it must wait for is running.
func unless(running bool, timer <-chan time.Time) <-chan time.Time {
	if running {
		return nil
	}
	return timer
}

// inBackground does slow work without holding up a remount. Run then calls the function that it returns.
func (w *Watcher) inBackground(ctx context.Context, work func() (finish func())) {
	w.background.Go(func() {
		if finish := work(); ctx.Err() == nil {
			select {
			case w.finished <- finish:
			case <-ctx.Done():
			}
		}
	})
}
