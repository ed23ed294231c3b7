// Package tools types a server's own tools in TypeScript. A tool's schema has its standard JSON
// Schema meaning: the repairs that the protocol's schema needs do not apply.
package tools

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// Emit returns the body of tools.ts, and a warning for each type that is looser than users expect.
func Emit(list []wire.Tool) (string, problem.List) {
	list = slices.SortedFunc(slices.Values(list), func(a, b wire.Tool) int { return strings.Compare(a.Name, b.Name) })
	var documents []*document
	open := func(tool wire.Tool, part string, raw any) *declaration {
		if raw == nil {
			return &declaration{}
		}
		d := newDocument(tool.Name, part, reparse(raw))
		documents = append(documents, d)
		return d.declared["#"]
	}
	inputs, outputs := make([]*declaration, len(list)), make([]*declaration, len(list))
	for i, tool := range list {
		inputs[i], outputs[i] = open(tool, "input", tool.InputSchema), open(tool, "output", tool.OutputSchema)
	}

	all := nameAsProtocol(documents)
	var warnings problem.List
	for _, d := range documents {
		all = append(all, d.read()...)
		warnings = append(warnings, d.warnings...)
	}
	types := share(all)
	name := func(roots []*declaration) func(int) string {
		return func(i int) string { return cmp.Or(roots[i].name, "unknown") }
	}
	return index(list, name(inputs), name(outputs)) + types.String(), warnings.Sorted()
}

// reparse returns a schema as we would read it from a file, since a caller of the library may hold
// its numbers in any Go type. It returns nil, which is no schema, for what is not JSON.
func reparse(raw any) (parsed any) {
	if encoded, err := json.Marshal(raw); err == nil {
		_ = jsonfile.NewDecoder(encoded).Decode(&parsed)
	}
	return parsed
}
