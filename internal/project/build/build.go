// Package build has the steps that bring a project's outputs up to date, or find those that are not.
// Every command that generates, bundles or checks types does so through them.
package build

import (
	"context"
	"errors"
	"os"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/output"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Options say how to build.
type Options struct {
	// Check has a step fail with [Stale] where it would write. The commands of before still run.
	Check       bool
	NoTypeCheck bool
	Warn        func(problem.List)
	// Notice hears of a wait before it starts, of each file that is removed, and of what was not checked.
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

// Stale lists the files that a step would change.
type Stale []output.Change

func (Stale) Error() string { return "outputs are out of date" }

// A Builder has the steps for one project.
type Builder struct {
	Options
	Project *projectfile.File
	Bundler *bundle.Bundler
}

// New takes a project's settings, which need not come from a file.
func New(f *projectfile.File, o Options) *Builder {
	return &Builder{o, f, bundle.NewBundler(f.Spec, f.StatesSpec(), f.Rename, f.CSSVariables)}
}

// Run does each step in turn. Its error is a *StepError.
//
// A project's own commands may import the generated client. The server embeds the pages, the tools'
// types come from the running server, and the type check needs those types.
func (b *Builder) Run(ctx context.Context) error {
	var batch bundle.Batch
	var standIn string
	defer func() {
		if standIn != "" {
			_ = os.Remove(standIn)
		}
	}()
	typesTools := b.HasTypeScript() && (b.Project.HasServer() || b.Project.From != "")
	for _, step := range []struct {
		name string
		run  func() error
	}{
		{"generate", func() (err error) {
			if err = b.Generate(); err == nil && typesTools {
				standIn, err = b.StandInForTools()
			}
			return err
		}},
		{"before", func() error { return b.Before(ctx) }},
		{"bundle", func() (err error) {
			batch, err = b.Bundle()
			b.Summarize(batch, err)
			return err
		}},
		{"tools", func() error {
			if !typesTools {
				return nil
			}
			list, err := b.ListTools(ctx)
			if err == nil {
				err = b.Tools(list)
			}
			if err == nil {
				standIn = ""
			}
			return err
		}},
		{"type check", func() error { return b.TypeCheck(ctx, batch.Pages) }},
	} {
		err := step.run()
		if ctx.Err() != nil {
			err = errors.New("interrupted")
		}
		if err != nil {
			return &StepError{step.name, err}
		}
	}
	return nil
}

// Apply writes a step's files, or under Check compares them.
func (b *Builder) Apply(set *output.Set) error {
	changes, err := set.Check()
	switch {
	case err != nil:
		return err
	case b.Check && changes != nil:
		return Stale(changes)
	case b.Check:
		return nil
	}
	for _, change := range changes {
		if b.WillWrite != nil {
			b.WillWrite(change.Path, set.Files[change.Path])
		}
	}
	if err := set.Write(); err != nil {
		return err
	}
	for _, change := range changes {
		if change.State == output.Orphaned {
			b.Notice("removed: " + change.Path)
		}
	}
	return nil
}
