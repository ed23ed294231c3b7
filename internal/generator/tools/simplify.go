package tools

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// breakCycles cuts each reference that comes back to itself without entering an object or an
// array. No validator could finish with one, and tsc refuses it.
func (d *document) breakCycles(all []*declaration) {
	entered, left := map[*declaration]bool{}, map[*declaration]bool{}
	var visit func(owner *declaration, s *shape)
	enter := func(next *declaration) {
		if !entered[next] {
			entered[next] = true
			visit(next, next.shape)
			left[next] = true
		}
	}
	visit = func(owner *declaration, s *shape) {
		switch {
		case s.form == union || s.form == intersection:
			for _, part := range s.parts {
				visit(owner, part)
			}
		case s.form != reference:
		case entered[s.target] && !left[s.target]:
			*s = *d.giveUp(owner.pointer, "a reference cycle with no object or array in it describes no value")
		default:
			enter(s.target)
		}
	}
	for _, next := range all {
		enter(next)
	}
}

// simplifyAll puts every shape as a person would write it.
func simplifyAll(all []*declaration) {
	seen := map[*shape]bool{}
	var visit func(string, *shape)
	visit = func(_ string, s *shape) {
		if seen[s] {
			return
		}
		seen[s] = true
		if s.simplify().form == object {
			s.normalizeKeys()
		}
		s.each(visit)
	}
	for _, next := range all {
		visit("", next.shape)
	}
}

// simplify reduces a union or an intersection in place. It enters no object or array, because
// those may lead back to s.
func (s *shape) simplify() *shape {
	if s.simple {
		return s
	}
	switch s.form {
	case reference:
		s.kinds = s.target.shape.simplify().kinds
	case union:
		*s = *simplifyUnion(s.flatten())
	case intersection:
		*s = *intersect(s.flatten())
	default:
	}
	s.simple = true
	return s
}

// flatten returns the members of s and of those members that have its form, each word or name once.
func (s *shape) flatten() (flat []*shape) {
	type identity struct {
		text   string
		target *declaration
	}
	seen := map[identity]bool{}
	for _, member := range s.parts {
		parts := []*shape{member.simplify()}
		if member.form == s.form {
			parts = member.parts
		}
		for _, part := range parts {
			if id := (identity{part.text, part.target}); id == (identity{}) || !seen[id] {
				seen[id], flat = true, append(flat, part)
			}
		}
	}
	return flat
}

func simplifyUnion(parts []*shape) *shape {
	var all, whole kinds
	for _, part := range parts {
		if part.is("unknown") {
			return part
		}
		if all |= part.kinds; part.form == keyword {
			whole |= part.kinds
		}
	}
	nullable := slices.ContainsFunc(parts, func(part *shape) bool { return part.is("null") })
	parts = slices.DeleteFunc(parts, func(part *shape) bool {
		return part.kinds == 0 || part.is("null") || part.form == literal && part.kinds&whole != 0
	})
	if nullable {
		parts = append(parts, null())
	}
	return combine(union, all, parts)
}

func intersect(parts []*shape) *shape {
	common := anyKind
	for _, part := range parts {
		common &= part.kinds
	}
	for i, part := range parts {
		if part.form == union && part.kinds != common {
			possible := slices.DeleteFunc(slices.Clone(part.parts), func(member *shape) bool { return member.kinds&common == 0 })
			parts[i] = simplifyUnion(possible).simplify()
		}
	}
	// A bare type says nothing beside a member that has no other.
	if slices.ContainsFunc(parts, func(part *shape) bool { return part.kinds == common && !part.onlyKinds() }) {
		parts = slices.DeleteFunc(parts, (*shape).onlyKinds)
	}
	parts = slices.DeleteFunc(parts, func(part *shape) bool { return part.is("unknown") })
	if len(parts) > 1 {
		parts = mergeObjects(parts)
	}
	if len(parts) == 0 && common != 0 {
		return unknown()
	}
	return combine(intersection, common, parts)
}

func combine(f form, k kinds, parts []*shape) *shape {
	switch {
	case k == 0:
		return never()
	case len(parts) == 1:
		return parts[0]
	}
	return &shape{form: f, kinds: k, parts: parts}
}

// mergeObjects joins the objects among an intersection's members. Those with a name keep it,
// unless their index signature would bind keys that the schema leaves free.
func mergeObjects(parts []*shape) []*shape {
	merged := &shape{form: object, kinds: objects, partial: true, simple: true}
	var others, rests []*shape
	found, positions := false, map[string]int{}
	for _, part := range parts {
		if s := part.resolve(); s.form == object && (s.partial && s.rest != nil || s.onlyKinds()) {
			part = s
		}
		if part.form != object {
			others = append(others, part)
			continue
		}
		found, merged.closed, merged.keys = true, merged.closed || part.closed, cmp.Or(merged.keys, part.keys)
		if part.rest != nil {
			rests, merged.partial = append(rests, part.rest), merged.partial && part.partial
		}
		for _, f := range part.fields {
			i, shared := positions[f.key]
			if !shared {
				positions[f.key], merged.fields = len(merged.fields), append(merged.fields, f)
				continue
			}
			first := merged.fields[i]
			required, deprecated := first.required || f.required, first.deprecated || f.deprecated
			merged.fields[i] = field{f.key, cmp.Or(first.doc, f.doc), required, deprecated, allOf(first.shape, f.shape)}
		}
	}
	switch {
	case rests == nil:
	case merged.partial && others != nil:
		merged.rest = unknown()
	default:
		merged.rest = anyOf(rests...)
	}
	if !found || merged.onlyKinds() && slices.ContainsFunc(others, func(other *shape) bool { return other.kinds == objects }) {
		return others
	}
	return append(others, merged)
}

// normalizeKeys orders an object's fields, and decides what it says of other keys.
func (s *shape) normalizeKeys() {
	s.fields = slices.Clone(s.fields)
	names := s.keyNames()
	switch {
	case names != nil && s.fields != nil: // a mapped type cannot have fields
		for _, f := range s.fields {
			delete(names, f.key)
		}
		for key := range names {
			if !s.closed || s.rest != nil {
				s.fields = append(s.fields, field{key: key, shape: cmp.Or(s.rest, unknown())})
			}
		}
	case s.rest != nil: // an index signature must admit the fields' own types too
		s.index = anyOf(s.rest)
		for _, f := range s.fields {
			if s.index.parts = append(s.index.parts, f.shape); !f.required {
				s.index.parts = append(s.index.parts, &shape{text: "undefined", kinds: nulls})
			}
		}
	case s.fields == nil && s.closed:
		s.index = never()
	case s.fields == nil:
		s.index = unknown()
	}
	if names == nil || s.fields != nil {
		s.keys = nil
	}
	slices.SortFunc(s.fields, func(a, b field) int { return cmp.Or(a.rank()-b.rank(), strings.Compare(a.key, b.key)) })
}

// keyNames returns the keys that an object may have, if its propertyNames lists them.
func (s *shape) keyNames() map[string]bool {
	if s.keys == nil {
		return nil
	}
	keys := s.keys.simplify().resolve()
	choices := []*shape{keys}
	if keys.form == union {
		choices = keys.parts
	}
	names := map[string]bool{}
	for _, choice := range choices {
		var name string
		if choice.form != literal || json.Unmarshal([]byte(choice.text), &name) != nil {
			return nil
		}
		names[name] = true
	}
	return names
}

// rank puts a tag first, then what is required.
func (f field) rank() int {
	switch {
	case f.required && f.shape.simplify().form == literal:
		return 0
	case f.required:
		return 1
	case !strings.HasPrefix(f.key, "_"):
		return 2
	}
	return 3
}
