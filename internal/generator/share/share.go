// Package share undoes the inlining in a repaired schema, so that each shape is one type.
package share

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/synapsegen/synapsegen/internal/generator/naming"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/generator/supplement"
)

// shapes numbers nodes so that two have the same number if they admit the same kind of value.
// Descriptions, limits and the order of lists play no part.
type shapes struct {
	ofNode map[*schema.Node]int
	ofText map[string]int
}

func (s shapes) of(n *schema.Node) int {
	if n == nil {
		return 0
	}
	if id, ok := s.ofNode[n]; ok {
		return id
	}
	var parts []string
	for key, prop := range n.Props {
		parts = append(parts, fmt.Sprintf("%q%t%t%d", key, n.Required[key], n.Required[key] && prop.Default != "", s.of(prop)))
	}
	for _, member := range n.Members {
		parts = append(parts, strconv.Itoa(s.of(member)))
	}
	for _, value := range n.Values {
		parts = append(parts, strconv.Quote(value.Text))
	}
	slices.Sort(parts)
	text := fmt.Sprintf("%s %p %d %d %d %s", n.Kind, n.Target, s.of(n.Items), s.of(n.Rest), s.of(n.Keys), parts)
	if s.ofText[text] == 0 {
		s.ofText[text] = len(s.ofText) + 1
	}
	s.ofNode[n] = s.ofText[text]
	return s.ofNode[n]
}

// distinctive reports whether a shape says enough that two of them are one type. A string, a free
// map or an empty object does not.
func distinctive(n *schema.Node) bool {
	return len(n.Props) > 0 || n.Keys != nil || n.Kind == schema.String && len(n.Values) > 1 ||
		n.Kind == schema.AnyOf && !n.Nullable()
}

// Definitions undoes inlining. A copy of a definition becomes a reference to it, and a shape that notes
// name becomes a definition. Each other repeat is returned with the first of its shape.
func Definitions(definitions []*schema.Node, notes []supplement.ShapeNote) (all []*schema.Node, repeats map[*schema.Node]*schema.Node) {
	s := shapes{map[*schema.Node]int{}, map[string]int{}}
	defined := map[int][]*schema.Node{}
	taken := map[string]bool{}
	for _, d := range definitions {
		defined[s.of(d)], taken[d.Name] = append(defined[s.of(d)], d), true
	}
	copies := map[int][]*schema.Node{}
	var order []int
	schema.Walk(definitions, func(n *schema.Node) {
		if id := s.of(n); distinctive(n) && defined[id] == nil {
			if copies[id] == nil {
				order = append(order, id)
			}
			copies[id] = append(copies[id], n)
		}
	})

	all = definitions
	hoisted := map[int]*schema.Node{}
	notes = slices.DeleteFunc(slices.Clone(notes), func(note supplement.ShapeNote) bool { return taken[note.Name] })
	for id, note := range match(notes, order, copies) {
		hoisted[id] = hoist(note, copies[id])
		all = append(all, hoisted[id])
	}
	schema.SortByName(all)

	repeats = map[*schema.Node]*schema.Node{}
	first := map[int]*schema.Node{}
	seen := map[*schema.Node]bool{}
	var rewrite func(n *schema.Node, position string)
	rewrite = func(n *schema.Node, position string) {
		_, isMessage := n.Method()
		n.Edit(func(key string, part *schema.Node) *schema.Node {
			id, position := s.of(part), cmp.Or(key, position)
			if distinctive(part) && !part.Referenced {
				if d := cmp.Or(hoisted[id], original(part, position, defined[id])); d != nil {
					return &schema.Node{Place: part.Place, Kind: schema.Ref, Target: d, Inlined: true, Doc: part.Doc, Default: part.Default, Deprecated: part.Deprecated}
				}
				// Params keep a type of their own, as definitions do.
				if first[id] == nil && !isMessage {
					first[id] = part
				} else if first[id] != part && !isMessage {
					repeats[part] = first[id]
				}
			}
			if !seen[part] {
				seen[part] = true
				rewrite(part, position)
			}
			return part
		})
	}
	for _, d := range all {
		rewrite(d, d.Name)
	}
	return all, repeats
}

// original picks the definition that n is a copy of. To tell a copy from a coincidence, it must
// describe its fields in the same words, or stand under a key that echoes the definition's name.
func original(n *schema.Node, position string, candidates []*schema.Node) *schema.Node {
	var best *schema.Node
	bestScore := 0
	for _, d := range candidates {
		score := 4 * naming.SharedWords(d.Name, position)
		if maps.EqualFunc(n.Props, d.Props, func(a, b *schema.Node) bool { return a.Doc == b.Doc }) {
			score += 2
			if n.Doc != "" && n.Doc == d.Doc {
				score++
			}
		}
		if score > bestScore || score == bestScore && best != nil && len(d.Name) < len(best.Name) {
			best, bestScore = d, score
		}
	}
	return best
}

// hoist makes a definition of the first copy. It keeps a field's description only if all agree.
func hoist(note supplement.ShapeNote, copies []*schema.Node) *schema.Node {
	d := *copies[0]
	d.Name, d.Doc, d.Default, d.Deprecated = note.Name, note.Doc, "", false
	for key, prop := range d.Props {
		if slices.ContainsFunc(copies, func(c *schema.Node) bool { return c.Props[key].Doc != prop.Doc }) {
			prop.Doc = ""
		}
	}
	return &d
}

// match gives each note to the shape whose traits are nearest, if at least half agree. Being
// inexact lets a type keep its name when a release adds, drops or renames a field.
func match(notes []supplement.ShapeNote, order []int, copies map[int][]*schema.Node) map[int]supplement.ShapeNote {
	type pair struct {
		id    int
		note  supplement.ShapeNote
		score float64
	}
	var pairs []pair
	for _, id := range order {
		have := traits(copies[id][0])
		for _, note := range notes {
			shared := 0
			for _, trait := range note.Traits {
				if have[trait] {
					shared++
				}
			}
			// One trait of two proves nothing; one of one does.
			score := float64(shared) / float64(len(have)+len(note.Traits)-shared)
			if score == 1 || score >= 0.5 && shared > 1 {
				pairs = append(pairs, pair{id, note, score})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int {
		return cmp.Or(cmp.Compare(b.score, a.score), len(copies[b.id])-len(copies[a.id]))
	})
	matched, used := map[int]supplement.ShapeNote{}, map[string]bool{}
	for _, p := range pairs {
		if _, named := matched[p.id]; !named && !used[p.note.Name] {
			matched[p.id], used[p.note.Name] = p.note, true
		}
	}
	return matched
}

// traits describes a shape: "key" or "key=constant" for an object, "=value" for an enum, and for a
// union "|tag" of each member, or "|key" for the keys that a member without a tag requires.
func traits(n *schema.Node) map[string]bool {
	set := map[string]bool{}
	for key, prop := range n.Props {
		if value, ok := prop.Constant(); ok {
			key += "=" + value
		}
		set[key] = true
	}
	for _, value := range n.Values {
		set["="+value.Text] = true
	}
	for _, member := range n.Members {
		if tag, ok := member.Resolve().Tag(); ok {
			set["|"+tag] = true
			continue
		}
		for key := range member.Resolve().Required {
			set["|"+key] = true
		}
	}
	return set
}
