package repair

import (
	"cmp"
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/schema"
)

// union reduces an AnyOf to a single type, to [T, Null], or to two or more members of which none
// is null or a union.
func (r *repairer) union(n *schema.Node) {
	var members []*schema.Node
	var null *schema.Node
	for _, member := range n.Members {
		r.resolveKind(member)
		n.Optional = n.Optional || member.Optional
		switch member.Kind {
		case schema.Any: // the export of "T or undefined"
			n.Optional = true
		case schema.Null:
			null = member
		default:
			members = append(members, member)
		}
	}
	if len(members) > 1 || len(members) == 1 && (members[0].Kind != schema.Ref || null != nil && admitsNull(members[0])) {
		members = mergeScalars(flattenUnions(members, map[*schema.Node]bool{}))
		if i := slices.IndexFunc(members, isKind(schema.Null)); i >= 0 {
			null, members = members[i], slices.DeleteFunc(members, isKind(schema.Null))
		}
	}

	result := &schema.Node{Place: n.Place, Kind: schema.AnyOf, Members: members}
	switch {
	case len(members) == 0 && n.Optional && null == nil,
		slices.ContainsFunc(members, isKind(schema.Any)),
		null != nil && coversJSON(n, members):
		result = &schema.Node{Kind: schema.Any}
	case len(members) == 0:
		result = cmp.Or(null, &schema.Node{Kind: schema.Never})
	default:
		if len(members) == 1 {
			result = members[0]
		}
		if null != nil {
			r.settled[result] = true
			result = &schema.Node{Kind: schema.AnyOf, Members: []*schema.Node{result, {Place: null.Place, Kind: schema.Null}}}
		}
	}
	takeTypeOf(n, result)
}

func isKind(kind schema.Kind) func(*schema.Node) bool {
	return func(n *schema.Node) bool { return n.Resolve().Kind == kind }
}

func admitsNull(n *schema.Node) bool {
	return n.Resolve().Kind == schema.Null || n.Resolve().Nullable()
}

// flattenUnions replaces each union among members with its own members, and drops repeats.
func flattenUnions(members []*schema.Node, seen map[*schema.Node]bool) []*schema.Node {
	var flat []*schema.Node
	for _, member := range members {
		target := member.Resolve()
		if seen[target] || target.Kind == schema.Never {
			continue
		}
		seen[target] = true
		if target.Kind != schema.AnyOf {
			flat = append(flat, member)
			continue
		}
		for _, leaf := range flattenUnions(target.Members, seen) {
			if member.Kind == schema.Ref {
				leaf = copyOrReference(leaf)
			}
			flat = append(flat, leaf)
		}
	}
	return flat
}

// copyOrReference copies a scalar, so that it can merge with others, and refers to anything else.
func copyOrReference(leaf *schema.Node) *schema.Node {
	if leaf.Kind.Scalar() {
		clone := *leaf
		return &clone
	}
	return referenceTo(leaf)
}

// mergeScalars joins the scalars of each kind, which is how anyOf-of-const becomes an enum.
func mergeScalars(members []*schema.Node) []*schema.Node {
	var merged []*schema.Node
	first := map[schema.Kind]*schema.Node{}
	listed := map[[2]string]bool{}
	for _, member := range members {
		if !member.Kind.Scalar() {
			merged = append(merged, member)
			continue
		}
		into := first[member.Kind]
		if into == nil {
			into = &schema.Node{Place: member.Place, Kind: member.Kind, Limits: member.Limits, Values: []schema.Value{}}
			first[member.Kind], merged = into, append(merged, into)
		} else {
			into.Limits = nil
		}
		if member.Values == nil {
			into.Values = nil
		}
		for _, value := range member.Values {
			if key := [2]string{string(member.Kind), value.Text}; into.Values != nil && !listed[key] {
				listed[key] = true
				if len(member.Values) == 1 {
					value.Doc = cmp.Or(value.Doc, member.Doc)
					value.Deprecated = value.Deprecated || member.Deprecated
				}
				into.Values = append(into.Values, value)
			}
		}
	}
	// Every integer is a number.
	if integer, number := first[schema.Integer], first[schema.Number]; integer != nil && number != nil {
		if number.Values != nil && integer.Values != nil {
			number.Values = append(integer.Values, number.Values...)
		} else {
			number.Values = nil
		}
		merged = slices.DeleteFunc(merged, func(n *schema.Node) bool { return n == integer })
	}
	return merged
}

// coversJSON reports whether members, with null, spell out "any JSON value".
func coversJSON(union *schema.Node, members []*schema.Node) bool {
	free := func(part *schema.Node) bool {
		return part == nil || part.Resolve() == union || part.Resolve().Kind == schema.Any
	}
	missing := map[schema.Kind]bool{schema.String: true, schema.Number: true, schema.Boolean: true, schema.Array: true, schema.Object: true}
	for _, member := range members {
		if m := member.Resolve(); m.Values == nil && len(m.Props) == 0 && free(m.Items) && free(m.Rest) {
			delete(missing, m.Kind)
		}
	}
	return len(missing) == 0
}
