// Package share undoes the inlining in a repaired schema, so that each shape is one type.
package share

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/synapsegen/synapsegen/internal/generator/naming"
	"github.com/synapsegen/synapsegen/internal/generator/rename"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/generator/supplement"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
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

// A Result is a schema in which each shape is one type.
type Result struct {
	Definitions []*schema.Node
	// Repeats maps an inline type to the first of the same shape.
	Repeats map[*schema.Node]*schema.Node
	// UsedRenames are the old names of the flags that placed a type.
	UsedRenames []string
	// Guesses report the noted shapes that were not found. A likely one stands in for each.
	Guesses problem.List
}

// Undo undoes inlining. A copy of a definition becomes a reference to it, and a shape that the notes
// name becomes a definition. notes may be nil.
func Undo(definitions []*schema.Node, notes *supplement.Supplement, renames rename.Flags) Result {
	s := shapes{map[*schema.Node]int{}, map[string]int{}}
	defined := map[int][]*schema.Node{}
	for _, d := range definitions {
		defined[s.of(d)] = append(defined[s.of(d)], d)
	}
	r := Result{Definitions: slices.Clone(definitions)}
	hoisted := map[int]*schema.Node{}
	if notes != nil {
		p := newPlacer(definitions, s, notes, renames)
		p.run()
		r.UsedRenames, r.Guesses = p.usedRenames, p.guesses
		for _, note := range p.notes {
			n := p.roots[note.Name]
			if n == nil {
				continue
			}
			d := &schema.Node{Place: n.Place, Kind: schema.Ref, Name: note.Name, Doc: note.Doc, Target: n}
			if n.Name == "" { // else the schema has a name of its own for it, and ours is an alias
				d = makeDefinition(note, p.copies[s.of(n)])
				hoisted[s.of(n)] = d
			}
			r.Definitions = append(r.Definitions, d)
		}
	}
	schema.SortByName(r.Definitions)
	r.Repeats = replaceCopies(r.Definitions, s, hoisted, defined)
	return r
}

// replaceCopies replaces each copy of a definition with a reference. It returns each other repeat with the
// first of its shape.
func replaceCopies(
	all []*schema.Node, s shapes, hoisted map[int]*schema.Node, defined map[int][]*schema.Node,
) map[*schema.Node]*schema.Node {
	repeats := map[*schema.Node]*schema.Node{}
	first := map[int]*schema.Node{}
	seen := map[*schema.Node]bool{}
	var rewrite func(n *schema.Node, position string)
	rewrite = func(n *schema.Node, position string) {
		_, isMessage := n.Method()
		n.Edit(func(key string, part *schema.Node) *schema.Node {
			id, position := s.of(part), cmp.Or(key, position)
			if distinctive(part) && !part.Referenced {
				if d := cmp.Or(hoisted[id], original(part, position, defined[id])); d != nil {
					return &schema.Node{
						Place: part.Place, Kind: schema.Ref, Target: d, Inlined: true,
						Doc: part.Doc, Default: part.Default, Deprecated: part.Deprecated,
					}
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
	return repeats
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

// makeDefinition makes a definition of the first copy. It keeps a field's description only if all agree.
func makeDefinition(note supplement.ShapeNote, copies []*schema.Node) *schema.Node {
	d := *copies[0]
	d.Name, d.Doc, d.Default, d.Deprecated = note.Name, note.Doc, "", false
	for key, prop := range d.Props {
		if slices.ContainsFunc(copies, func(c *schema.Node) bool { return c.Props[key].Doc != prop.Doc }) {
			prop.Doc = ""
		}
	}
	return &d
}
