package repair

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/schema"
)

// maxMerges ends an allOf over recursive types, which unfolds without end.
const maxMerges = 100_000

// intersect returns the type of values that match both a and b, which are settled.
func (r *repairer) intersect(at, a, b *schema.Node) *schema.Node {
	x, y := a.Resolve(), b.Resolve()
	switch {
	case x.Kind == schema.Any || x == y:
		return withLimits(b, a)
	case y.Kind == schema.Any:
		return withLimits(a, b)
	}
	if r.merges += 1 + len(x.Props) + len(y.Props); r.merges > maxMerges {
		if len(r.problems) == 0 {
			r.refuse(at, fmt.Sprintf("allOf needs more than the limit of %d merges; an allOf of recursive types is not supported", maxMerges))
		}
		return &schema.Node{Kind: schema.Any}
	}

	x, y = r.flatten(at, expand(a)), r.flatten(at, expand(b))
	if y.Kind == schema.AnyOf {
		x, y = y, x
	}
	n := &schema.Node{Place: at.Place, Kind: x.Kind, Limits: bothLimits(x, y)}
	switch {
	case x.Kind == schema.AnyOf:
		for _, member := range x.Members {
			n.Members = append(n.Members, r.intersect(at, member, y))
		}
		return r.resolveKind(n)
	case x.Kind != y.Kind && isNumeric(x) && isNumeric(y):
		n.Kind = schema.Integer
	case x.Kind != y.Kind:
		return &schema.Node{Place: at.Place, Kind: schema.Never}
	}

	n.Items, n.Keys = intersectLater(x.Items, y.Items), intersectLater(x.Keys, y.Keys)
	n.Rest = intersectLater(x.Rest, y.Rest)
	n.Values = x.Values
	if x.Values == nil {
		n.Values = y.Values
	} else if y.Values != nil {
		n.Values = slices.DeleteFunc(slices.Clone(x.Values), func(v schema.Value) bool {
			return !slices.ContainsFunc(y.Values, func(w schema.Value) bool { return v.Text == w.Text })
		})
		if len(n.Values) == 0 {
			return &schema.Node{Place: at.Place, Kind: schema.Never}
		}
	}
	// Read literally, an allOf of closed objects admits no key at all. It means one object with
	// the keys of each.
	n.Required = map[string]bool{}
	for _, side := range []*schema.Node{x, y} {
		if side.Props != nil && n.Props == nil {
			n.Props = map[string]*schema.Node{}
		}
		for key, prop := range side.Props {
			n.Props[key] = intersectLater(n.Props[key], prop)
		}
		maps.Copy(n.Required, side.Required)
	}
	return n
}

func isNumeric(n *schema.Node) bool { return n.Kind == schema.Integer || n.Kind == schema.Number }

// withLimits returns n with the limits of a node that says nothing else.
func withLimits(n, by *schema.Node) *schema.Node {
	limits := allLimits(by)
	if len(limits) == 0 {
		return n
	}
	clone := *n
	clone.Limits = schema.JoinLimits(n.Limits, limits)
	return &clone
}

// intersectLater defers the intersection of two parts, either of which may be missing.
func intersectLater(a, b *schema.Node) *schema.Node {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return &schema.Node{Place: b.Place, Kind: schema.AllOf, Doc: cmp.Or(b.Doc, a.Doc), Members: []*schema.Node{a, b}}
}

// expand returns what a reference points at, with each part lent.
func expand(n *schema.Node) *schema.Node {
	if n.Kind != schema.Ref {
		return n
	}
	clone := *n.Resolve()
	clone.Limits = allLimits(n)
	clone.Props, clone.Members = maps.Clone(clone.Props), slices.Clone(clone.Members)
	clone.Edit(func(_ string, part *schema.Node) *schema.Node { return referenceTo(part) })
	return &clone
}

// flatten turns a choice between objects into one object with the keys of all. A key stays
// required only if every choice requires it.
func (r *repairer) flatten(at, n *schema.Node) *schema.Node {
	if n.Kind != schema.AnyOf || slices.ContainsFunc(n.Members, func(m *schema.Node) bool { return m.Resolve().Kind != schema.Object }) {
		return n
	}
	flat := &schema.Node{
		Place: at.Place, Kind: schema.Object, Limits: n.Limits,
		Props: map[string]*schema.Node{}, Required: maps.Clone(n.Members[0].Resolve().Required),
	}
	for _, member := range n.Members {
		choice := expand(member)
		r.merges += len(choice.Props)
		for key, prop := range choice.Props {
			if other := flat.Props[key]; other != nil {
				prop = &schema.Node{Place: other.Place, Kind: schema.AnyOf, Members: []*schema.Node{other, prop}}
			}
			flat.Props[key] = prop
		}
		maps.DeleteFunc(flat.Required, func(key string, _ bool) bool { return !choice.Required[key] })
	}
	return flat
}
