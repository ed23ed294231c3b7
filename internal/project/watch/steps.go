package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/project/build"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// use makes a new builder, since work in the background may be using the last.
func (w *Watcher) use(project *projectfile.File) {
	w.builder = build.New(project, build.Options{
		NoTypeCheck: w.NoTypeCheck || project.Path == "",
		Warn:        func(problem.List) {},
		Notice:      w.sayOnce,
		WillWrite:   w.files.expect,
	})
}

// liveKeys are those that can change while the preview runs.
var liveKeys = []string{"pages", "pages-out", "before", "watch-ignore", "css-variables", "call", "tools"}

func (w *Watcher) followProject() error {
	current := w.builder.Project
	edited, err := w.Settings()
	if err != nil {
		return err
	}
	if edited.Path != current.Path {
		return errors.New(projectfile.Name + " was added or removed. Start the preview again to apply that")
	}
	changed := current.KeysThatDiffer(edited)
	if others := slices.DeleteFunc(slices.Clone(changed), func(key string) bool { return slices.Contains(liveKeys, key) }); len(others) > 0 {
		return fmt.Errorf("%s: start the preview again to apply the change to %s", edited.Path, strings.Join(others, ", "))
	}
	w.use(edited)
	if slices.Contains(changed, "before") {
		w.before.changed(edited.Path)
	}
	if slices.Contains(changed, "tools") {
		w.restartBecause(edited.Path + " changed")
	}
	return nil
}

// generates is false for a project file that only says where a server is.
func (w *Watcher) generates() bool {
	return w.builder.Project.Pages != nil || w.builder.Project.Targets != nil
}

// generate is needed only once, since its settings hold until the preview ends.
func (w *Watcher) generate() error {
	if !w.generates() {
		return nil
	}
	if err := w.builder.Generate(); err != nil || !w.builder.HasTypeScript() {
		return err
	}
	standIn, err := w.builder.StandInForTools()
	w.noTools = standIn != ""
	return err
}

// bundle writes the project's pages, and then the others in its folder. It reports whether a page
// differs, and whether one is new.
func (w *Watcher) bundle() (differs, added bool) {
	var pages []*bundle.Page
	take := func(batch bundle.Batch, err error) error {
		if pages = append(pages, batch.Pages...); err == nil {
			d, a := w.replace(batch.Pages)
			differs, added = differs || d, added || a
		}
		return err
	}
	var err error
	for again := true; again; again = w.files.watchSources(pages) { // a file there may have changed before the watch began
		var listedErr error
		if pages = nil; w.builder.Project.Pages != nil {
			listedErr = take(w.builder.Bundle())
		}
		w.listed = pages
		err = cmp.Or(listedErr, take(w.builder.BundleInto("", w.outputsBeside(w.listed))))
	}
	w.report(bundleFailed, err)
	return differs, added
}

func (w *Watcher) runBefore(ctx context.Context) {
	if causes, loops := w.before.begin(); loops {
		w.warn(w.describe(causes) + " each time the before commands ran, so they were not run again.")
		return
	}
	builder := w.builder
	w.before.running = true
	w.inBackground(ctx, func() func() {
		err := builder.Before(ctx)
		time.Sleep(2 * burstGap) // for the news of their last writes
		return func() {
			w.report(BeforeFailed, err)
			w.files.noteWaiting() // a slow rebundle may have kept them waiting, and they belong to this run
			w.applyChanges(ctx)
			w.before.end()
		}
	})
}

func (w *Watcher) restartBecause(cause string) {
	if w.server.changed(cause) {
		w.restartDue = time.After(restartDelay)
	}
}

// restart leaves a server that we do not run alone, unless it needs connecting to.
func (w *Watcher) restart(ctx context.Context) {
	w.restartDue = nil
	if w.Remote && !w.isDown(ctx) {
		w.server = newCommand(serverGrace)
		return
	}
	causes, loops := w.server.begin()
	if loops {
		w.warn(w.describe(causes) + " each time the server started, so it was not restarted again. " +
			"Add what the server or its command writes to .gitignore or watch-ignore.")
		return
	}
	w.say("Restarting: " + w.describe(causes) + ".")
	w.hasOldPages = false
	w.preview.RestartAfterEdit()
	w.awaitServer(ctx)
}

// awaitServer brings the types up to date once the server has answered.
func (w *Watcher) awaitServer(ctx context.Context) {
	w.server.running = true
	w.starts++
	start := w.starts
	w.inBackground(ctx, func() func() {
		tools, err := w.preview.Ready(ctx)
		return func() {
			if start != w.starts {
				return
			}
			w.server.end()
			w.files.touchMissing()
			if err == nil && w.generates() && w.builder.HasTypeScript() && w.reported[GenerateFailed] == "" {
				w.report(ToolsFailed, w.writeTools(ctx, tools))
			}
			w.checkTypesSoon()
		}
	})
}

func (w *Watcher) isDown(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
	defer cancel()
	_, err := w.preview.Ready(ctx)
	return err != nil && ctx.Err() == nil
}

func (w *Watcher) writeTools(ctx context.Context, tools []wire.Tool) (err error) {
	if w.builder.Project.From != "" {
		tools, err = w.builder.ListTools(ctx)
	}
	if err == nil {
		err = w.builder.Tools(tools)
	}
	w.noTools = w.noTools && err != nil
	return err
}

func (w *Watcher) checkTypesSoon() {
	if !w.noTools {
		w.typesDue = time.After(typeCheckDelay)
	}
}

// checkTypes is never cut short by an edit, since it may be fetching the compiler.
func (w *Watcher) checkTypes(ctx context.Context) {
	w.typesDue, w.checksTypes = nil, true
	builder, pages := w.builder, w.listed
	w.inBackground(ctx, func() func() {
		err := builder.TypeCheck(ctx, pages)
		if found := (problem.Findings{}); errors.As(err, &found) && found[0].File == "" {
			err = errors.New(strings.TrimSpace(found[0].Remedy)) // the compiler's own lines, since the fault has a title
		}
		return func() {
			w.checksTypes = false
			w.report(TypeError, err)
		}
	})
}
