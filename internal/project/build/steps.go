package build

import (
	"context"
	"fmt"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/shared/process"
)

func (b *Builder) generateOptions() generator.Options {
	f := b.Project
	return generator.Options{
		Spec:    f.Spec,
		Out:     f.Out,
		Package: f.Package,
		TSOut:   f.TSOut,
		Targets: f.Targets,
		Server:  f.Server,
		Renames: f.Rename,
	}
}

// HasTypeScript reports whether the project has a client that tools.ts can type.
func (b *Builder) HasTypeScript() bool { return b.generateOptions().HasTypeScript() }

// Generate writes the Go package and the clients.
func (b *Builder) Generate() error {
	set, warnings, err := generator.Generate(b.generateOptions())
	if b.Warn(warnings); err != nil {
		return err
	}
	return b.Apply(set)
}

// Before runs the project's own commands, in order. What one prints is shown only if it fails.
func (b *Builder) Before(ctx context.Context) error {
	f := b.Project
	for _, command := range f.Before {
		if printed, err := process.Run(ctx, process.Command(command, f.Dir)); err != nil {
			source, _ := f.Source() // a variable that is not set has nothing to mask
			source.Secrets.Expand(strings.Join(command, " "))
			printed = strings.ReplaceAll(source.Secrets.Mask(printed), "\t", "    ")
			return f.Problem("before", fmt.Sprintf("%s failed: %v", strings.Join(command, " "), err), printed)
		}
	}
	return nil
}

// Bundle writes these pages, or else the project's, and removes the output of each that is gone.
func (b *Builder) Bundle(sources ...string) (batch bundle.Batch, err error) {
	if len(sources) == 0 {
		if sources, err = b.Project.PageSources(); err != nil {
			return batch, err
		}
	}
	entries, err := bundle.Entries(b.Project.PagesOut, sources)
	if err != nil {
		return batch, err
	}
	return b.BundleInto(b.Project.PagesOut, entries)
}

// BundleInto is Bundle for pages whose outputs are named. It removes nothing if dir is empty.
func (b *Builder) BundleInto(dir string, entries []bundle.Entry) (bundle.Batch, error) {
	batch, err := b.Bundler.All(entries...)
	if b.Warn(batch.Warnings); err != nil {
		return batch, err
	}
	return batch, b.Apply(batch.Set(dir))
}

// Summarize gives notice of each page that Bundle has written.
func (b *Builder) Summarize(batch bundle.Batch, err error) {
	if err == nil && !b.Check {
		for _, line := range batch.Summary() {
			b.Notice(line)
		}
	}
}
