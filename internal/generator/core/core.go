// Package core adds the core MCP messages that cross the bridge, which the published schema omits.
package core

import (
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/naming"
	"github.com/synapsegen/synapsegen/internal/generator/repair"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/generator/supplement"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Add returns the definitions with the messages of a core schema that they lack. One that needs a
// noted shape which was not found is left out: that is an error already, or the user's choice.
func Add(definitions []*schema.Node, file string, root any, notes *supplement.Supplement) ([]*schema.Node, problem.List) {
	core, problems := schema.ParseOpen(file, root)
	if problems != nil {
		return nil, problems
	}
	own, methods := map[string]*schema.Node{}, map[string]bool{}
	for _, d := range definitions {
		own[d.Name] = d
		if method, ok := d.Method(); ok {
			methods[method] = true
		}
	}
	unmet := map[*schema.Node]bool{}
	for name, refs := range core.Open {
		noted := slices.ContainsFunc(notes.Shapes, func(note supplement.ShapeNote) bool {
			return note.Name == name && note.At != nil && !note.Optional
		})
		for _, ref := range refs {
			switch {
			case own[name] != nil:
				ref.Kind, ref.Target = schema.Ref, own[name]
			case noted:
				unmet[ref] = true
			default:
				problems = append(problems, problem.Problem{
					File:   file,
					Place:  ref.Pointer,
					Text:   "the type " + name + " is neither in this file nor in the schema",
					Remedy: "Define it here, or say where it is used among the shapes of supplement.json.",
				})
			}
		}
	}
	if problems != nil {
		return nil, problems
	}
	lacking := map[string]*schema.Node{}
	for _, d := range core.Definitions {
		if d.Name = naming.Exported(d.Name); own[d.Name] != nil {
			*d = schema.Node{Place: d.Place, Kind: schema.Ref, Target: own[d.Name]}
		} else {
			lacking[d.Name] = d
		}
	}
	// Only core's own nodes may be repaired now: the schema's are done, and a second pass would
	// read their repaired form as if it had been published.
	if problems := repair.NormalizeBeside(core.Definitions, definitions); problems != nil {
		return nil, problems
	}

	var wanted []*schema.Node
	for _, note := range notes.Messages {
		if result := lacking[note.Result]; result != nil {
			wanted = append(wanted, result)
		}
		if lacking[note.Definition] == nil || methods[note.Method] {
			continue
		}
		roots := []*schema.Node{lacking[note.Definition], lacking[strings.TrimSuffix(note.Definition, "Request")+"Result"]}
		fits := true
		schema.Walk(roots, func(n *schema.Node) { fits = fits && !unmet[n] })
		if fits {
			wanted = append(wanted, roots...)
		}
	}
	schema.Walk(wanted, func(n *schema.Node) {
		if lacking[n.Name] == n {
			definitions = append(definitions, n)
		}
	})
	schema.SortByName(definitions)
	return definitions, nil
}
