package add

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/likely"
	"github.com/synapsegen/synapsegen/internal/generator/naming"
	"github.com/synapsegen/synapsegen/internal/project/build"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/toollist"
)

// chooseTools returns the tools that the user named, each once.
func (p *project) chooseTools(ctx context.Context) (chosen []toollist.Tool, err error) {
	list, err := build.New(p.file, p.Build).ListTools(ctx)
	if err != nil {
		return nil, err
	}
	p.listed = list
	var unknown problem.List
	for _, name := range slices.Compact(slices.Sorted(slices.Values(p.Tools))) {
		if at := slices.IndexFunc(list, func(tool toollist.Tool) bool { return tool.Name == name }); at >= 0 {
			chosen = append(chosen, list[at])
		} else {
			unknown = append(unknown, problem.Problem{Text: fmt.Sprintf("the server has no tool %q", name), Remedy: suggest(name, list)})
		}
	}
	return chosen, unknown.Err()
}

func suggest(name string, list []toollist.Tool) string {
	const shown = 20
	var names []string
	for _, tool := range list {
		names = append(names, tool.Name)
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(naming.Likeness(name, b), naming.Likeness(name, a)) })
	switch best, found := likely.Meant(name, names); {
	case names == nil:
		return "It lists no tools at all."
	case found:
		return "Did you mean " + best + "?"
	case len(names) > shown:
		return fmt.Sprintf("It has %s and %d more.", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return "It has " + strings.Join(names, ", ") + "."
}
