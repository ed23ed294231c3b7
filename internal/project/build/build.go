// Package build brings all of a project's outputs up to date, or finds those that are not.
package build

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/output"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Options say how to build.
type Options struct {
	// Check fails with [Stale] at the first step whose output is out of date. Only the commands of before then write.
	Check       bool
	NoTypeCheck bool
	Warn        func(problem.List)
	// Notice hears of a wait before it starts, and of each page that was built.
	Notice func(text string)
	// WillWrite, if set, hears of each file before it gets data, or with nil before it is removed.
	WillWrite func(path string, data []byte)
}

// A StepError is the fault that stopped a build. The steps before it are complete, and it wrote nothing.
type StepError struct {
	Step string
	Err  error
}

func (e *StepError) Error() string { return e.Err.Error() }
func (e *StepError) Unwrap() error { return e.Err }

// Stale lists the files that a build would change.
type Stale []output.Change

func (Stale) Error() string { return "outputs are out of date" }

type builder struct {
	Options
	project *projectfile.File
	pages   []*bundle.Page
	// standIn is the tools.ts that this build wrote for lack of one, until the real one replaces it.
	standIn string
}

// Run does each step in turn. Its error is a *StepError.
//
// A project's own commands may import the generated client. The server embeds the pages, the tools'
// types come from the running server, and the type check needs those types.
func Run(ctx context.Context, f *projectfile.File, o Options) error {
	b := &builder{Options: o, project: f}
	defer b.cleanUp()
	for _, step := range []struct {
		name string
		run  func(context.Context) error
	}{{"generate", b.generate}, {"before", b.before}, {"bundle", b.bundle}, {"tools", b.tools}, {"type check", b.typeCheck}} {
		err := step.run(ctx)
		if ctx.Err() != nil {
			err = errors.New("interrupted")
		}
		if err != nil {
			return &StepError{step.name, err}
		}
	}
	return nil
}

func (b *builder) cleanUp() {
	if b.standIn != "" {
		_ = os.Remove(b.standIn)
	}
}

func (b *builder) apply(set *output.Set) error {
	changes, err := set.Check()
	if err != nil {
		return err
	}
	if b.Check && changes != nil {
		return Stale(changes)
	} else if b.Check {
		return nil
	}
	for _, change := range changes {
		if b.WillWrite != nil {
			b.WillWrite(change.Path, set.Files[change.Path])
		}
	}
	return set.Write()
}

func (b *builder) generate(context.Context) error {
	set, warnings, err := generator.Generate(GenerateOptions(b.project))
	if b.Warn(warnings); err != nil {
		return err
	}
	if err := b.apply(set); err != nil {
		return err
	}
	return b.standInForTools()
}

// typesTools reports whether the project has a tools.ts.
func (b *builder) typesTools() bool {
	return GenerateOptions(b.project).HasTypeScript() && (b.project.HasServer() || b.project.From != "")
}

// standInForTools lets a page import tools.ts before there is one. The file holds only types, so
// the page comes out the same.
func (b *builder) standInForTools() error {
	if !b.typesTools() {
		return nil
	}
	set, _ := generator.ToolsIn(b.project.TSDir(), nil)
	for path := range set.Files {
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			if !b.Check {
				b.standIn = path
			}
			return b.apply(set)
		}
	}
	return nil
}

func (b *builder) before(ctx context.Context) error { return Before(ctx, b.project) }

func (b *builder) bundle(context.Context) error {
	f := b.project
	sources, err := f.PageSources()
	if err != nil || sources == nil {
		return err
	}
	built, err := bundle.All(sources, f.PagesOut, bundle.StatedSpec(f.Spec, true), f.Rename, f.CSSVariables)
	if b.Warn(built.Warnings); err != nil {
		return err
	}
	b.pages = built.Pages
	if err := b.apply(built.Set); err != nil || b.Check {
		return err
	}
	for _, line := range built.Summary() {
		b.Notice(line)
	}
	return nil
}

func (b *builder) tools(ctx context.Context) error {
	if !b.typesTools() {
		return nil
	}
	f := b.project
	names, err := generator.Names(f.Spec, f.Rename...)
	if err != nil {
		return err
	}
	list, err := ListTools(ctx, f, names, b.Warn)
	if err != nil {
		return err
	}
	set, warnings := generator.ToolsIn(f.TSDir(), list)
	b.Warn(warnings)
	if err := b.apply(set); err != nil {
		return err
	}
	b.standIn = ""
	return nil
}

func (b *builder) typeCheck(ctx context.Context) error {
	if b.NoTypeCheck {
		return nil
	}
	return TypeCheck(ctx, b.project, b.pages, b.Notice)
}
