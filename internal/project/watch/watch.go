// Package watch keeps a preview up to date while its author edits, by running the steps of build.
package watch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/project/build"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

const (
	restartDelay   = 100 * time.Millisecond // lets bursts share a restart
	typeCheckDelay = 300 * time.Millisecond // leaves the processor to the remount first
	// serverGrace covers what a server writes just after its first answer, and in the call that the page repeats.
	serverGrace = 3 * time.Second
)

// A Preview is what shows the pages, and runs the server.
type Preview interface {
	Ready(ctx context.Context) ([]wire.Tool, error)
	RestartAfterEdit()
	Rebundled()
	SetBuildError(text string)
	SetBuildFaults(faults []Fault)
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
	*Pages
	builder *build.Builder
	preview Preview // nil until Run
	files   *files
	isGo    bool

	server, before       command
	starts               int            // of the server
	listed               []*bundle.Page // the project's pages, as last bundled
	restartDue, typesDue <-chan time.Time
	checksTypes          bool
	noTools              bool // tools.ts is an empty stand-in, against which a check would mislead
	hasOldPages          bool // a page was rebundled since the server started

	reported   map[Step]string
	said       sync.Map
	background sync.WaitGroup
	finished   chan func()
}

// Prepare builds what the server needs to compile, and begins to watch. A fault in the project is no
// error, since an edit may mend it. [Watcher.Close] must be called.
func Prepare(ctx context.Context, o Options) (*Watcher, error) {
	project, err := o.Settings()
	if err != nil {
		return nil, err
	}
	_, noModule := os.Stat(filepath.Join(project.Dir, "go.mod"))
	w := &Watcher{Options: o, Pages: newPages(o.Remote), isGo: noModule == nil, reported: map[Step]string{}, finished: make(chan func())}
	w.server, w.before = newCommand(serverGrace), newCommand(0)
	if w.files, err = newFiles(disk.Real(project.Dir), w.warn); err != nil {
		return nil, err
	}
	w.use(project)
	w.report(GenerateFailed, w.generate())
	began := time.Now()
	if project.Before != nil {
		w.say("Running the before commands.")
		time.Sleep(burstGap) // a file's time comes from a clock that can be a tick behind ours
		w.report(BeforeFailed, w.builder.Before(ctx))
	}
	for _, path := range w.files.watchTree(project.WatchIgnore) {
		w.read(path)
		if info, err := os.Stat(path); err == nil && info.ModTime().After(began) {
			w.before.own[path] = began
			w.files.update(path)
		}
	}
	w.bundle()
	return w, nil
}

// Close stops watching.
func (w *Watcher) Close() { _ = w.files.Close() }

// Run follows edits until ctx ends. The host has just begun to start its server.
func (w *Watcher) Run(ctx context.Context, h Preview) {
	defer w.background.Wait()
	w.preview = h
	h.SetBuildError(w.reported[bundleFailed])
	w.showFaults()
	w.awaitServer(ctx)
	for ctx.Err() == nil {
		if w.before.causes != nil && !w.before.running {
			w.runBefore(ctx)
		}
		select {
		case <-ctx.Done():
		case event := <-w.files.Events:
			w.files.note(event)
		case err := <-w.files.Errors:
			w.warn(fmt.Sprintf("Some changes were missed (%v), so every file counts as changed.", err))
			w.files.touch(w.files.root)
		case <-w.files.burstEnd:
			w.applyChanges(ctx)
		case <-w.unswappable:
			if w.hasOldPages {
				w.restartBecause("the server changes a page before serving it")
			}
		case <-unless(w.before.running, w.restartDue):
			w.restart(ctx)
		case <-unless(w.before.running || w.checksTypes, w.typesDue):
			w.checkTypes(ctx)
		case finish := <-w.finished:
			finish()
		}
	}
}

// applyChanges ends a burst. It rebundles at once, and asks for whatever takes longer.
func (w *Watcher) applyChanges(ctx context.Context) {
	projectPath := filepath.Join(w.files.root, projectfile.Name)
	touched := w.files.endBurst()
	if slices.Contains(touched, projectPath) {
		w.report(ProjectFault, w.followProject())
		w.checkTypesSoon()
	}
	if slices.Contains(touched, projectPath) || slices.ContainsFunc(touched, isGitignore) {
		w.files.watchTree(w.builder.Project.WatchIgnore)
	}
	if w.reported[GenerateFailed] != "" {
		w.report(GenerateFailed, w.generate())
	}
	changed := slices.DeleteFunc(w.files.changed(touched, w.server.running), func(path string) bool {
		return w.read(path) || path == projectPath
	})
	oldSources := w.files.sources
	if differs, added := w.bundle(); differs {
		w.hasOldPages = true
		w.preview.Rebundled()
		if added || w.isDown(ctx) { // it may embed a whole folder, or have refused the old page
			w.restartBecause("the server needs a new page")
		}
	}
	for _, path := range changed {
		ignored := w.files.ignorer.ignores(path, false)
		if !ignored && w.builder.Project.Before != nil {
			w.before.changed(path)
		}
		// In a Go project, other such code is a view's types, a before command's input, or a module that nothing imports yet.
		if slices.Contains(oldSources, path) || slices.Contains(w.files.sources, path) || w.isGo && isViewCode(path) {
			w.checkTypesSoon()
		} else if !ignored {
			w.restartBecause(path)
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
