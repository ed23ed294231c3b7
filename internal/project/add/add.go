// Package add gives the tools of an existing server a view. dataview.go and custom.go have all that is
// particular to the data view and to a view in TypeScript, and the rest suits either kind.
package add

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/project/build"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// Options say what to add.
type Options struct {
	Tools []string
	// Command starts the server from the working folder. If it is empty, the project file says how.
	Command []string
	// Build is for the first build. Its Warn and Notice hear of the other steps too.
	Build build.Options
}

// A Result is what the user must know afterwards.
type Result struct {
	// Created and Extended are the files that are the user's to edit.
	Created, Extended []string
	// Paste is the Go that binds the views. It is empty if the server has bound them all.
	Paste string
	// Sample is the new file that shows how to write a first view in Go, if there is one.
	Sample string
	// Synapsegen is the command that runs the project's own synapsegen from the working folder.
	Synapsegen []string
	// Unused is the folder of the pin, if the workspace that GOWORK names must first use it.
	Unused string
	// Package is the folder in which go generate builds the project.
	Package string
}

// A kind is one kind of view.
type kind interface {
	// targets returns what the generator must write for it.
	targets() []string
	// write declares the tools' views in the project's package of views, and returns the Go that is yet to bind them.
	write(p *project, tools []wire.Tool) (string, error)
	// notes returns what the user should know about these tools, once all else has worked.
	notes(p *project, tools []wire.Tool) problem.List
}

// DataView gives the tools the data view. If it fails, it puts back what it changed.
func DataView(ctx context.Context, o Options) (*Result, error) { return run(ctx, o, dataView{}) }

// Custom gives each tool a view in TypeScript. If it fails, it puts back what it changed.
func Custom(ctx context.Context, o Options) (*Result, error) { return run(ctx, o, custom{}) }

func run(ctx context.Context, o Options, k kind) (*Result, error) {
	p, err := open(ctx, o)
	if err != nil {
		return nil, err
	}
	result, err := p.add(ctx, k)
	if err == nil {
		return result, nil
	}
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	if undoErr := p.tree.undo(); undoErr != nil {
		return nil, errors.Join(err, fmt.Errorf("some files could not be put back: %w", undoErr))
	}
	return nil, err
}

func (p *project) add(ctx context.Context, k kind) (*Result, error) {
	if err := p.settle(k.targets()); err != nil {
		return nil, err
	}
	p.Build.Notice("Starting the server, to read its tools…")
	var err error
	if p.listed, err = build.New(p.file, p.Build).ListTools(ctx); err != nil {
		return nil, err
	}
	p.listed = generator.OwnTools(p.listed)
	chosen, unknown := build.Choose(p.Tools, p.listed)
	if unknown != nil {
		return nil, unknown
	}
	if err := p.findViews(); err != nil {
		return nil, err
	}
	statements, err := k.write(p, chosen)
	if err != nil {
		return nil, err
	}
	synapsegen, err := p.pin(ctx)
	if err != nil {
		return nil, err
	}
	for _, step := range []func(context.Context) error{p.save, p.markGenerated, p.build, p.compile} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	p.Build.Warn(k.notes(p, chosen))
	return &Result{
		Created: p.tree.created, Extended: p.tree.extended, Paste: p.paste(statements), Sample: p.sample,
		Synapsegen: synapsegen, Unused: p.unusedPin(), Package: p.generates,
	}, nil
}

func (p *project) build(ctx context.Context) error {
	p.Build.WillWrite = p.tree.willWrite
	return build.New(p.file, p.Build).Run(ctx)
}

// compile builds the package of views, which the server does not import until the user has pasted.
func (p *project) compile(ctx context.Context) error {
	_, err := goCommand(ctx, p.views.dir, "build", "-o", os.DevNull, ".")
	return err
}

// taken is the fault of a path that we would write, but that holds something else.
func taken(path, key string) error {
	return problem.Problem{
		File: path, Text: "this exists already, and add overwrites nothing",
		Remedy: fmt.Sprintf("Move it, or name another folder with the key %s in %s.", key, projectfile.Name),
	}
}
