package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/generator/naming"
	"github.com/synapsegen/synapsegen/internal/generator/similar"
	"github.com/synapsegen/synapsegen/internal/generator/tools"
	"github.com/synapsegen/synapsegen/internal/mcpclient"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// startTime is long, because on a new machine go run has to build the SDK first.
const startTime = 5 * time.Minute

// ListTools reads the tools from the saved reply that the project names, or else from its server.
func (b *Builder) ListTools(ctx context.Context) ([]wire.Tool, error) {
	f := b.Project
	names, err := generator.Names(f.Spec, f.Rename...)
	if err != nil {
		return nil, err
	}
	if f.From != "" {
		data, err := jsonfile.Read(f.From)
		if err != nil {
			return nil, err
		}
		return wire.ReadSavedTools(names, f.From, data)
	}
	source, err := f.Source()
	if err != nil {
		return nil, err
	}
	source.Timeout, source.Warn = cmp.Or(source.Timeout, startTime), b.Warn
	return mcpclient.ListTools(ctx, source, names)
}

// Tools writes tools.ts, with the tools that the project names or else all.
func (b *Builder) Tools(list []wire.Tool) error {
	if b.Project.Tools != nil {
		var unknown problem.List
		list, unknown = Choose(b.Project.Tools, list)
		for i, p := range unknown {
			unknown[i] = b.Project.Problem("tools", p.Text, p.Remedy)
		}
		if unknown != nil {
			return problem.Findings(unknown)
		}
	}
	set, warnings := generator.ToolsIn(b.Project.TSDir(), list)
	b.Warn(warnings)
	return b.Apply(set)
}

// Choose returns the tools of these names, each once, and a problem for each name that the list lacks.
func Choose(names []string, list []wire.Tool) (chosen []wire.Tool, unknown problem.List) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if at := slices.IndexFunc(list, func(tool wire.Tool) bool { return tool.Name == name }); at >= 0 {
			chosen = append(chosen, list[at])
		} else {
			unknown = append(unknown, problem.Problem{Text: fmt.Sprintf("the server has no tool %q", name), Remedy: suggest(name, list)})
		}
	}
	return chosen, unknown
}

func suggest(name string, list []wire.Tool) string {
	const shown = 20
	var names []string
	for _, tool := range list {
		names = append(names, tool.Name)
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(naming.Likeness(name, b), naming.Likeness(name, a)) })
	switch best, found := similar.Name(name, names); {
	case names == nil:
		return "It lists no tools at all."
	case found:
		return "Did you mean " + best + "?"
	case len(names) > shown:
		return fmt.Sprintf("It has %s and %d more.", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return "It has " + strings.Join(names, ", ") + "."
}

// StaleSavedTools names the tools that tools.ts takes from the saved reply, and that a running server lacks or types otherwise.
func (b *Builder) StaleSavedTools(ctx context.Context, running []wire.Tool) (stale []string, err error) {
	if b.Project.From == "" || !b.HasTypeScript() {
		return nil, nil
	}
	saved, err := b.ListTools(ctx)
	if b.Project.Tools != nil {
		saved, _ = Choose(b.Project.Tools, saved)
	}
	for _, tool := range saved {
		if now, _ := Choose([]string{tool.Name}, running); !slices.Equal(typesOf(now...), typesOf(tool)) {
			stale = append(stale, tool.Name)
		}
	}
	return stale, err
}

// typesOf returns the lines of tools.ts that are no comment, since a description breaks no view.
func typesOf(list ...wire.Tool) []string {
	text, _ := tools.Emit(list)
	return slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		return strings.HasPrefix(strings.TrimLeft(line, " /"), "*")
	})
}

// StandInForTools lets a page import tools.ts before there is one, and returns its path if it wrote it.
// The file holds only types, so the page comes out the same.
func (b *Builder) StandInForTools() (written string, err error) {
	set, _ := generator.ToolsIn(b.Project.TSDir(), nil)
	for path := range set.Files {
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return path, b.Apply(set)
		}
	}
	return "", nil
}
