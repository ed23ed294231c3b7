package model

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/schema"
)

// resolveNameClashes resolves each collision that involves a name which we made up. The fixed code comes
// first, then what the schema or the user named, then types named by position, then constants.
// A name that nothing else wants never changes. What is left is for checkNames to report.
func (b *builder) resolveNameClashes() {
	taken := map[string]bool{}
	for _, name := range b.reserved() {
		taken[name] = true
	}
	for _, m := range b.model.Messages {
		taken[m.Const], taken[m.TSConst] = true, true
	}
	types := slices.Clone(b.model.Types)
	slices.SortFunc(types, func(x, y *Type) int {
		p, q := b.positions[x.Schema].path, b.positions[y.Schema].path
		return cmp.Or(len(p)-len(q), slices.Compare(p, q), strings.Compare(x.File+x.Pointer, y.File+y.Pointer))
	})
	for _, t := range types {
		if t.Kind == Union && t.Name == t.Schema.Name {
			taken["Unknown"+t.Name] = true
		}
	}
	var given, yielding []*Type
	for _, t := range types {
		if b.namedByUser(t.Place) || t.Name == "RequestID" && t.Kind == ID || t.Name == t.Schema.Name && !taken[t.Name] {
			given = append(given, t)
		} else {
			yielding = append(yielding, t)
		}
	}
	claim := func(t *Type) {
		if taken[t.Name] = true; t.Kind == Union {
			taken["Unknown"+t.Name] = true
		}
	}
	free := func(t *Type, name string) bool { return !taken[name] && (t.Kind != Union || !taken["Unknown"+name]) }
	for _, t := range given {
		claim(t)
	}
	var displaced []*Type
	for _, t := range yielding {
		if free(t, t.Name) {
			claim(t)
		} else {
			displaced = append(displaced, t)
		}
	}
	for _, t := range displaced {
		suffix := "Inline"
		if t.Schema.Name != "" {
			suffix = "Type"
		}
		t.Name = firstFree(t.Name+suffix, b.positions[t.Schema].path, func(name string) bool { return free(t, name) })
		claim(t)
		b.nameValues(t)
	}
	for _, t := range types {
		b.resolveValueClashes(t, taken)
	}
}

// resolveValueClashes leaves two values of one enum that are spelled alike: neither has the better claim.
func (b *builder) resolveValueClashes(t *Type, taken map[string]bool) {
	for i, value := range t.Values {
		if taken[value.Name] && !b.namedByUser(value.Place) {
			t.Values[i].Name = firstFree(value.Name+"Value", b.positions[t.Schema].path, func(name string) bool { return !taken[name] })
		}
	}
	for _, value := range t.Values {
		if value.Name != "" {
			taken[value.Name] = true
		}
	}
}

// namedByUser reports whether the user named what is at a place.
func (b *builder) namedByUser(at schema.Place) bool { return b.overridden[at.Pointer] }

// firstFree returns name, or else name with a hash of the path.
func firstFree(name string, path []string, free func(string) bool) string {
	candidate, sum := name, sha256.Sum256(fmt.Appendf(nil, "%q", path))
	for !free(candidate) {
		candidate, sum = fmt.Sprintf("%s%X", name, sum[:3]), sha256.Sum256(sum[:])
	}
	return candidate
}

// outlineDepth bounds the work on members that share their parts.
const outlineDepth = 4

// outline describes a union's member, which has no key, without its index among the others.
func outline(n *schema.Node, depth int) string {
	if n == nil || depth == 0 {
		return ""
	}
	if n.Kind == schema.Ref {
		return n.Target.Name
	}
	var parts []string
	for key, prop := range n.Props {
		parts = append(parts, fmt.Sprintf("%q %t %s", key, n.Required[key], outline(prop, depth-1)))
	}
	for _, member := range n.Members {
		parts = append(parts, outline(member, depth-1))
	}
	for _, value := range n.Values {
		parts = append(parts, value.Text)
	}
	slices.Sort(parts)
	return fmt.Sprint(n.Kind, parts, outline(n.Items, depth-1), outline(n.Rest, depth-1))
}
