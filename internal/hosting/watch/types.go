package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/project/build"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/realpath"
	"github.com/synapsegen/synapsegen/internal/shared/toollist"
)

// typeCheckDelay leaves the processor to the remount first.
const typeCheckDelay = 300 * time.Millisecond

// types holds the state of tools.ts and of the type check.
type types struct {
	toolsFile string // empty if the project has none
	noTools   bool   // it is an empty stand-in, against which a check would mislead
	due       <-chan time.Time
	running   bool
}

// generate writes what a clean tree lacks. Its settings hold until the preview ends, so once is enough.
func (w *Watcher) generate() error {
	f := w.project
	if f.Pages == nil && f.Targets == nil { // the file may only say where a server is
		return nil
	}
	options := build.GenerateOptions(f)
	files, _, err := generator.Generate(options)
	if err != nil {
		return err
	}
	if err := files.Write(); err != nil || !options.HasTypeScript() {
		return err
	}
	w.types.toolsFile = realpath.Of(filepath.Join(f.TSDir(), "tools.ts"))
	if _, err := os.Stat(w.types.toolsFile); err == nil {
		return nil
	}
	w.types.noTools = true
	standIn, _ := generator.ToolsIn(f.TSDir(), nil) // a page may import it before the server can run
	return standIn.Write()
}

// writeTools writes tools.ts as build would.
func (w *Watcher) writeTools(ctx context.Context, tools []toollist.Tool) {
	if w.types.toolsFile == "" {
		return
	}
	var err error
	if w.project.From != "" {
		tools, err = w.savedTools(ctx)
	}
	if err == nil {
		files, _ := generator.ToolsIn(w.project.TSDir(), tools)
		err = files.Write()
	}
	w.types.noTools = w.types.noTools && err != nil
	w.report(toolsFailed, err)
}

func (w *Watcher) savedTools(ctx context.Context) ([]toollist.Tool, error) {
	names, err := generator.Names(w.project.Spec, w.project.Rename...)
	if err != nil {
		return nil, err
	}
	return build.ListTools(ctx, w.project, names, func(problem.List) {})
}

func (w *Watcher) checkTypesSoon() {
	if w.project.Path != "" && !w.NoTypeCheck && !w.types.noTools {
		w.types.due = time.After(typeCheckDelay)
	}
}

// checkTypes is never cut short by an edit, since it may be fetching the compiler.
func (w *Watcher) checkTypes(ctx context.Context) {
	w.types.due, w.types.running = nil, true
	project, pages := w.project, w.set.Listed()
	w.inBackground(ctx, func() func() {
		err := build.TypeCheck(ctx, project, pages, w.say)
		if found := (problem.Findings{}); errors.As(err, &found) && found[0].File == "" {
			err = errors.New(strings.TrimSpace(found[0].Remedy)) // the compiler's own lines, since the fault has a title
		}
		return func() {
			w.types.running = false
			w.report(typeError, err)
		}
	})
}
