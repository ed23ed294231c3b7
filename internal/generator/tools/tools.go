// Package tools types a server's own tools in TypeScript, through the same model and emitter as
// the protocol.
package tools

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/naming"
	"github.com/synapsegen/synapsegen/internal/generator/repair"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/generator/typescript"
	"github.com/synapsegen/synapsegen/internal/listing"
	"github.com/synapsegen/synapsegen/internal/problem"
)

// Emit returns the body of tools.ts, and a warning for each schema that became unknown.
func Emit(list []listing.Tool) (string, problem.List) {
	list = slices.SortedFunc(slices.Values(list), func(a, b listing.Tool) int { return strings.Compare(a.Name, b.Name) })
	var definitions []*schema.Node
	var warnings problem.List
	read := func(tool listing.Tool, part string, raw any) *schema.Node {
		if raw == nil {
			return nil
		}
		root, own, problems := parse(tool.Name, part, raw)
		definitions = append(definitions, own...)
		for _, p := range problems {
			p.Remedy = "Its type is unknown in tools.ts."
			warnings = append(warnings, p)
		}
		return root
	}
	inputs, outputs := make([]*schema.Node, len(list)), make([]*schema.Node, len(list))
	for i, tool := range list {
		inputs[i], outputs[i] = read(tool, "input", tool.InputSchema), read(tool, "output", tool.OutputSchema)
	}
	m, types := model.Inline(definitions)
	name := func(n *schema.Node) string {
		if n == nil {
			return "unknown"
		}
		return types[n].Name
	}
	var b strings.Builder
	b.WriteString(index(list, func(i int) string { return name(inputs[i]) }, func(i int) string { return name(outputs[i]) }))
	if len(m.Types) > 0 {
		b.WriteString("\n" + typescript.Types(m))
	}
	return b.String(), warnings.Sorted()
}

// parse reads one schema of a tool. Each is a document of its own, with its own $defs.
func parse(tool, part string, raw any) (root *schema.Node, definitions []*schema.Node, problems problem.List) {
	file := fmt.Sprintf("tool %q %sSchema", tool, part)
	doc, problems := schema.Parse(file, raw, "")
	if unusable := repair.Normalize(doc.Definitions); unusable != nil {
		return nil, nil, append(problems, unusable...)
	}
	prefix := naming.Exported(tool) + naming.Suffix(part)
	for _, d := range doc.Definitions {
		if d.Pointer == "#" {
			root, d.Name, d.Doc = d, prefix, cmp.Or(d.Doc, fmt.Sprintf("The %s of %s.", part, tool))
		} else {
			d.Name = prefix + naming.Suffix(d.Name)
		}
	}
	return root, doc.Definitions, problems
}
