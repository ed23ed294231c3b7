package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/hosting/mcpclient"
	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/project/typecheck"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/process"
	"github.com/synapsegen/synapsegen/internal/shared/toollist"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// GenerateOptions returns what the generator needs of a project's settings.
func GenerateOptions(f *projectfile.File) generator.Options {
	return generator.Options{Spec: f.Spec, Out: f.Out, Package: f.Package, TSOut: f.TSOut, Targets: f.Targets, Server: f.Server, Renames: f.Rename}
}

// Before runs the project's own commands, in order. What one prints is shown only if it fails.
func Before(ctx context.Context, f *projectfile.File) error {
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

// ListTools reads the tools from the saved reply that the project names, or else from its server.
func ListTools(ctx context.Context, f *projectfile.File, names wire.Names, warn func(problem.List)) ([]toollist.Tool, error) {
	if f.From != "" {
		data, err := jsonfile.Read(f.From)
		if err != nil {
			return nil, err
		}
		return toollist.ReadSaved(names, f.From, data)
	}
	source, err := f.Source()
	if err != nil {
		return nil, err
	}
	source.Timeout, source.Warn = cmp.Or(source.Timeout, startTime), warn
	return mcpclient.ListTools(ctx, source, names)
}

// startTime is long, because on a new machine go run has to build the SDK first.
const startTime = 5 * time.Minute

// TypeCheck checks the TypeScript that pages were built from. notice hears of a wait before it starts.
func TypeCheck(ctx context.Context, f *projectfile.File, pages []*bundle.Page, notice func(string)) error {
	scripts := map[string][]string{} // by tsconfig.json
	for _, page := range pages {
		if used := page.TypeScript(); used != nil {
			scripts[page.TSConfig] = append(scripts[page.TSConfig], used...)
		}
	}
	if len(scripts) == 0 {
		return nil
	}
	compiler, err := typecheck.Find(ctx, f.Dir, notice)
	for _, config := range slices.Sorted(maps.Keys(scripts)) {
		if err == nil {
			err = compiler.Check(ctx, f.Dir, config, slices.Compact(slices.Sorted(slices.Values(scripts[config]))))
		}
	}
	if err != nil && !errors.As(err, new(problem.Findings)) {
		return errors.Join(err, errors.New("the type check could not run; to build without it, pass --no-typecheck"))
	}
	return err
}
