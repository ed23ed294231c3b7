package share

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/schema"
)

// A step leads from a type to one of its parts. See [supplement.ShapeNote] for paths.
type step struct {
	label string
	to    *schema.Node
}

// unwrap passes through references, lists and null.
func unwrap(n *schema.Node) *schema.Node {
	for seen := map[*schema.Node]bool{}; !seen[n]; {
		seen[n] = true
		if n = n.Resolve(); n.Kind == schema.Array {
			n = n.Items
		} else if n.Nullable() {
			n = n.Members[0]
		}
	}
	return n
}

// steps returns the ways on from n. A member without a tag has one for each key that it alone requires.
func steps(n *schema.Node) []step {
	var all []step
	for _, key := range n.PropKeys() {
		all = append(all, step{key, unwrap(n.Props[key])})
	}
	requiring := map[string]int{}
	for _, member := range n.Members {
		for key := range member.Resolve().Required {
			requiring[key]++
		}
	}
	for _, member := range n.Members {
		member = unwrap(member)
		if tag, ok := member.Tag(); ok {
			all = append(all, step{tag, member})
			continue
		}
		for _, key := range member.PropKeys() {
			if member.Required[key] && requiring[key] == 1 {
				all = append(all, step{key, member})
			}
		}
	}
	return all
}

// follow returns the node at a path, or nil.
func (p *placer) follow(path string) *schema.Node {
	root, rest, _ := strings.Cut(path, ".")
	n := cmp.Or(p.roots[root], p.roots[p.renames[root]])
	for n != nil && rest != "" {
		var next step
		for _, s := range steps(unwrap(n)) { // a key may hold dots, so the longest label wins
			if strings.HasPrefix(rest+".", s.label+".") && len(s.label) > len(next.label) {
				next = s
			}
		}
		n, rest = next.to, strings.TrimPrefix(rest[len(next.label):], ".")
	}
	return n
}

// pathTo returns the shortest path to a copy of n, or "".
func (p *placer) pathTo(n *schema.Node) string {
	var queue []step
	for _, name := range slices.Sorted(maps.Keys(p.roots)) {
		queue = append(queue, step{name, unwrap(p.roots[name])})
	}
	for seen := map[*schema.Node]bool{}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if p.shapes.of(at.to) == p.shapes.of(n) {
			return at.label
		}
		if !seen[at.to] {
			seen[at.to] = true
			for _, s := range steps(at.to) {
				queue = append(queue, step{at.label + "." + s.label, s.to})
			}
		}
	}
	return ""
}
