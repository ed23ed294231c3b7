// Package repair rewrites a parsed schema into what its authors meant. The published schema is a
// mechanical export and cannot be read literally. Every rule here is about shape, never about a
// place, so that a new release needs no new rule.
package repair

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

type repairer struct {
	settled  map[*schema.Node]bool
	merges   int
	problems problem.List
}

// Normalize leaves no AllOf, flattens each AnyOf, and gives enums and maps one spelling each.
func Normalize(definitions []*schema.Node) problem.List { return NormalizeBeside(definitions, nil) }

// NormalizeBeside leaves alone what the definitions in done lead to.
func NormalizeBeside(definitions, done []*schema.Node) problem.List {
	if problems := checkCycles(definitions); problems != nil {
		return problems
	}
	r := &repairer{settled: map[*schema.Node]bool{}}
	schema.Walk(done, func(n *schema.Node) { r.settled[n] = true })
	finished := maps.Clone(r.settled)
	schema.Walk(definitions, func(n *schema.Node) { r.resolveKind(n) })
	schema.Walk(definitions, func(n *schema.Node) {
		if n.Kind == schema.Object && !finished[n] {
			r.object(n)
		}
		// An exporter's private helper for "any JSON value" deserves no name.
		if n.Kind == schema.Ref && n.Target.Name == "" && n.Target.Kind == schema.Any {
			n.Kind, n.Target = schema.Any, nil
		}
	})
	return r.problems
}

func (r *repairer) refuse(n *schema.Node, text string) {
	r.problems = append(r.problems, problem.Problem{File: n.File, Place: n.Pointer, Text: text})
}

// checkCycles finds references that come back to themselves without entering an object or an
// array. No value could ever match one.
func checkCycles(definitions []*schema.Node) problem.List {
	const entered = -1
	var problems problem.List
	heights := map[*schema.Node]int{}
	var height func(n *schema.Node) int
	height = func(n *schema.Node) int {
		if h, ok := heights[n]; ok {
			if h == entered {
				problems = append(problems, problem.Problem{
					File:   n.File,
					Place:  n.Pointer,
					Text:   "a reference cycle with no object or array in it describes no value",
					Remedy: "Break the cycle, or put the reference inside a property or items.",
				})
			}
			return max(h, 0)
		}
		heights[n] = entered
		h := 0
		for _, next := range append(slices.Clip(n.Members), n.Target) {
			if next != nil {
				h = max(h, height(next)+1)
			}
		}
		if h == jsonfile.MaxDepth {
			problems = append(problems, problem.Problem{
				File:  n.File,
				Place: n.Pointer,
				Text:  fmt.Sprintf("references chain past the limit of %d", jsonfile.MaxDepth),
			})
		}
		heights[n] = h
		return h
	}
	schema.Walk(definitions, func(n *schema.Node) { height(n) })
	return problems
}

// resolveKind gives n its final kind. It leaves the parts of objects and arrays for later, because
// those may lead back to n.
func (r *repairer) resolveKind(n *schema.Node) *schema.Node {
	if r.settled[n] {
		return n
	}
	r.settled[n] = true
	switch n.Kind {
	case schema.Ref:
		r.resolveKind(n.Target)
	case schema.AnyOf:
		r.union(n)
	case schema.AllOf:
		merged := &schema.Node{Kind: schema.Any}
		for _, member := range n.Members {
			merged = r.intersect(n, merged, r.resolveKind(member))
		}
		takeTypeOf(n, merged)
	}
	return n
}

// takeTypeOf gives n the type of another node. n keeps its place and what it says about itself.
func takeTypeOf(n, other *schema.Node) {
	own := *n
	*n = *other
	n.Place, n.Name, n.Referenced = own.Place, own.Name, own.Referenced
	n.Doc, n.Default = cmp.Or(own.Doc, n.Doc), cmp.Or(own.Default, n.Default)
	n.Optional, n.Deprecated = own.Optional || n.Optional, own.Deprecated || n.Deprecated
	n.Limits = bothLimits(other, &own)
}

// bothLimits joins what two nodes say themselves.
func bothLimits(a, b *schema.Node) map[string]any { return schema.JoinLimits(a.Limits, b.Limits) }

// allLimits includes the limits of what n refers to.
func allLimits(n *schema.Node) map[string]any {
	if n.Kind != schema.Ref {
		return n.Limits
	}
	return schema.JoinLimits(allLimits(n.Target), n.Limits)
}

// object settles whether n is a struct (it has Props) or a map (it has only Rest).
func (r *repairer) object(n *schema.Node) {
	// Real peers send more keys than a closed object allows, so all that "closed" tells us is
	// that this is no map.
	closed := n.Rest != nil && n.Rest.Resolve().Kind == schema.Never
	if closed {
		n.Rest = nil
	}
	if n.Keys != nil && (n.Keys.Resolve().Kind != schema.String || n.Keys.Resolve().Values == nil) {
		if limits := allLimits(n.Keys); len(limits) > 0 {
			n.Limits = schema.JoinLimits(n.Limits, map[string]any{"propertyNames": limits})
		}
		n.Keys = nil
	}
	// A map over an enum lists every key as required. Senders pick any subset.
	if n.Keys != nil && len(n.Props) == 0 {
		n.Required = nil
	}
	if len(n.Props) == 0 && len(n.Required) == 0 && !closed && (n.Props == nil || n.Rest != nil || n.Keys != nil) {
		n.Props, n.Rest = nil, cmp.Or(n.Rest, &schema.Node{Place: n.Place, Kind: schema.Any})
		return
	}
	if n.Keys = nil; n.Props == nil {
		n.Props = map[string]*schema.Node{}
	}
	for key := range n.Required {
		switch prop := n.Props[key]; {
		case prop == nil && n.Rest != nil:
			n.Props[key] = referenceTo(n.Rest)
		case prop == nil:
			n.Props[key] = &schema.Node{Place: n.Place, Kind: schema.Any}
		case prop.Optional:
			delete(n.Required, key)
		}
	}
	if n.Rest != nil && n.Rest.Resolve().Kind == schema.Any {
		n.Rest = nil
	}
}

// referenceTo returns a reference to a part that belongs to another node, which is the one that names it.
func referenceTo(part *schema.Node) *schema.Node {
	if part == nil || part.Kind == schema.Ref || part.Kind == schema.Never {
		return part
	}
	return &schema.Node{Place: part.Place, Kind: schema.Ref, Target: part, Doc: part.Doc, Default: part.Default, Deprecated: part.Deprecated}
}
