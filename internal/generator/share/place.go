package share

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/rename"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/generator/supplement"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// A placer finds the inlined shapes that the supplement names, by where they are used.
type placer struct {
	file    string
	shapes  shapes
	renames rename.Flags
	notes   []supplement.ShapeNote // but those that the schema defines itself
	// roots holds the definitions and the placed shapes, by the names that paths start with.
	roots   map[string]*schema.Node
	copies  map[int][]*schema.Node // of each inlined shape
	inlined []*schema.Node         // the first copy of each
	claimed map[int]bool
	// unknown holds the messages that the supplement does not recognize, which are new or renamed throughout.
	unknown []*schema.Node

	usedRenames []string
	guesses     problem.List
}

func newPlacer(definitions []*schema.Node, s shapes, notes *supplement.Supplement, renames rename.Flags) *placer {
	p := &placer{shapes: s, renames: renames, roots: map[string]*schema.Node{}, copies: map[int][]*schema.Node{}, claimed: map[int]bool{}}
	byMethod := map[string]*schema.Node{}
	for _, d := range definitions {
		p.file, p.roots[d.Name] = d.File, d
		if method, ok := d.Method(); ok {
			byMethod[method] = d
		}
	}
	p.notes = slices.DeleteFunc(slices.Clone(notes.Shapes), func(note supplement.ShapeNote) bool { return p.roots[note.Name] != nil })
	recognized := supplement.Recognize(notes.Messages, definitions, renames)
	for i, method := range recognized {
		if method != "" {
			p.roots[notes.Messages[i].Definition] = byMethod[method]
		}
	}
	for _, d := range definitions {
		if method, ok := d.Method(); ok && !slices.Contains(recognized, method) {
			p.unknown = append(p.unknown, d)
		}
	}
	schema.Walk(definitions, func(n *schema.Node) {
		if id := s.of(n); distinctive(n) && n.Name == "" {
			if p.copies[id] == nil {
				p.inlined = append(p.inlined, n)
			}
			p.copies[id] = append(p.copies[id], n)
		}
	})
	return p
}

// A rule returns the shape of a note, or nil.
type rule func(supplement.ShapeNote) *schema.Node

// run applies the surest rule that places anything, and starts over, since a placed shape is the
// start of other paths.
func (p *placer) run() {
	rules := []rule{p.byFlag, p.byUse, p.asMember, p.unchanged, p.byGuess}
	for more := true; more; {
		more = slices.ContainsFunc(rules, p.apply)
	}
	for _, note := range p.notes {
		switch {
		case p.roots[note.Name] != nil:
		case p.renames[note.Name] == rename.Gone:
			p.usedRenames = append(p.usedRenames, note.Name)
		case note.At != nil && !note.Optional:
			p.reportGuess(note, schema.Place{File: p.file, Pointer: "#"}, rename.Gone, func(t rename.Terms) string {
				return fmt.Sprintf("Nothing looks like it. If it has moved, give its path with %s.\n"+
					"If the spec dropped it, go without it and the core messages that need it %s",
					t.Pattern(note.Name, "DEFINITION.KEY"), t.With(note.Name, rename.Gone))
			})
		}
	}
}

func (p *placer) apply(find rule) (placed bool) {
	for _, note := range p.notes {
		if p.roots[note.Name] != nil || p.renames[note.Name] == rename.Gone {
			continue
		}
		if n := find(note); n != nil {
			p.roots[note.Name], p.claimed[p.shapes.of(n)] = n, true
			return true
		}
	}
	return false
}

func (p *placer) byFlag(note supplement.ShapeNote) *schema.Node {
	n := p.follow(p.renames[note.Name])
	if n == nil || !distinctive(n) || p.claimed[p.shapes.of(n)] {
		return nil
	}
	p.usedRenames = append(p.usedRenames, note.Name)
	return n
}

// byUse takes what stands at the note's places, however it has changed. Likeness only settles
// copies that disagree.
func (p *placer) byUse(note supplement.ShapeNote) *schema.Node {
	if p.renames[note.Name] != "" { // its flag may start at a shape that is not placed yet
		return nil
	}
	var found []*schema.Node
	for _, path := range note.At {
		found = append(found, p.follow(path))
	}
	return first(p.nearest(note, found))
}

// asMember takes the one member of the note's union that is a single rename away. A member's place
// is its tag or its own key, so renaming that loses it.
func (p *placer) asMember(note supplement.ShapeNote) *schema.Node {
	members := p.nearest(note, p.siblingsOfKind(note, schema.AnyOf))
	near := slices.DeleteFunc(members, func(n *schema.Node) bool { return traitsOf(n).distance(note) > 2 })
	if len(near) != 1 || p.renames[note.Name] != "" {
		return nil
	}
	return near[0]
}

// unchanged takes a shape that has only moved. For a note of the user's that gives no place, half
// of the traits will do.
func (p *placer) unchanged(note supplement.ShapeNote) *schema.Node {
	floor := 1.0
	if note.At == nil {
		floor = 0.5
	}
	if n := first(p.nearest(note, p.inlined)); n != nil && traitsOf(n).likeness(note) >= floor && p.renames[note.Name] == "" {
		return n
	}
	return nil
}

// byGuess suggests a shape that has both moved and changed.
func (p *placer) byGuess(note supplement.ShapeNote) *schema.Node {
	if note.At == nil || note.Optional {
		return nil
	}
	n := first(p.nearest(note, p.inlined))
	if n != nil && traitsOf(n).likeness(note) <= 0.5 {
		// An object has many objects beside it, so one needs a key in common too.
		neighbours := slices.DeleteFunc(p.siblingsOfKind(note, schema.Object), func(n *schema.Node) bool {
			return n.Kind == schema.Object && traitsOf(n).shared(note) == 0
		})
		n = first(p.nearest(note, slices.Concat(p.siblingsOfKind(note, schema.AnyOf), neighbours, p.inUnknownMessages(note))))
	}
	if n == nil || p.pathTo(n) == "" {
		return nil
	}
	p.reportGuess(note, n.Place, p.pathTo(n), func(t rename.Terms) string {
		return fmt.Sprintf("If the spec dropped it, give %s as its new name.\nIt is likely this one. Accept that %s",
			rename.Gone, t.With(note.Name, p.pathTo(n)))
	})
	return n
}

func (p *placer) reportGuess(note supplement.ShapeNote, at schema.Place, successor string, remedy func(rename.Terms) string) {
	p.guesses = append(p.guesses, rename.Problem(rename.Change{Old: note.Name, New: successor}, func(t rename.Terms) problem.Problem {
		where := note.At[0]
		if path := p.renames[note.Name]; path != "" {
			where = path + ", where " + t.Either("--rename", "its rename") + " puts it"
		}
		text := fmt.Sprintf("the MCP type %s is not at %s", note.Name, where)
		return problem.Problem{File: at.File, Place: at.Pointer, Text: text, Remedy: remedy(t)}
	}))
}

// inUnknownMessages returns what stands at the note's places, if the message that they start at is gone
// and an unknown one is taken for it.
func (p *placer) inUnknownMessages(note supplement.ShapeNote) []*schema.Node {
	var found []*schema.Node
	for _, path := range note.At {
		if root, rest, _ := strings.Cut(path, "."); p.follow(root) == nil {
			for _, message := range p.unknown {
				found = append(found, p.follow(message.Name+"."+rest))
			}
		}
	}
	return found
}

// siblingsOfKind returns the parts of the types that the note's paths end in, if they are of a kind.
func (p *placer) siblingsOfKind(note supplement.ShapeNote, kind schema.Kind) []*schema.Node {
	var parts []*schema.Node
	for _, path := range note.At {
		if owner := p.follow(path[:max(0, strings.LastIndex(path, "."))]); owner != nil && unwrap(owner).Kind == kind {
			for _, s := range steps(unwrap(owner)) {
				parts = append(parts, s.to)
			}
		}
	}
	return parts
}

// nearest returns the shapes among nodes that could be the note's, the most alike first.
func (p *placer) nearest(note supplement.ShapeNote, nodes []*schema.Node) []*schema.Node {
	var free []*schema.Node
	distances := map[int]int{}
	for _, n := range nodes {
		id := p.shapes.of(n)
		if _, seen := distances[id]; n == nil || seen || p.claimed[id] || !distinctive(n) || n.Kind != kindOf(note) {
			continue
		}
		// Two types that traded places keep their names.
		if !hasKeysOf(n, note) && slices.ContainsFunc(p.notes, func(other supplement.ShapeNote) bool { return hasKeysOf(n, other) }) {
			continue
		}
		free, distances[id] = append(free, n), traitsOf(n).distance(note)
	}
	slices.SortStableFunc(free, func(a, b *schema.Node) int {
		x, y := p.shapes.of(a), p.shapes.of(b)
		return cmp.Or(distances[x]-distances[y], len(p.copies[y])-len(p.copies[x]))
	})
	return free
}

func first(nodes []*schema.Node) *schema.Node {
	if len(nodes) == 0 {
		return nil
	}
	return nodes[0]
}
