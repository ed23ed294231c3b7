package tools

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// A digest is the same for shapes that would be written alike, whichever tool they belong to.
type digest [sha256.Size]byte

// A digester finds digests. Declarations that refer to each other are digested as one group, which
// it finds as Tarjan's algorithm does.
type digester struct {
	shapes       map[*shape]digest
	declarations map[*declaration]digest
	order        map[*declaration]int // from 1, as they are entered
	open         []*declaration       // entered, and not yet digested
}

func newDigester(all []*declaration) *digester {
	g := &digester{shapes: map[*shape]digest{}, declarations: map[*declaration]digest{}, order: map[*declaration]int{}}
	for _, d := range all {
		if g.order[d] == 0 {
			g.enter(d)
		}
	}
	return g
}

// enter returns the order of the earliest open declaration that d leads to.
func (g *digester) enter(d *declaration) int {
	start, earliest, recursive := len(g.open), len(g.order)+1, false
	g.order[d], g.open = earliest, append(g.open, d)
	seen := map[*shape]bool{}
	var visit func(string, *shape)
	visit = func(_ string, s *shape) {
		if seen[s] {
			return
		}
		seen[s] = true
		if s.each(visit); s.form != reference {
			return
		}
		if g.order[s.target] == 0 {
			earliest = min(earliest, g.enter(s.target))
		}
		if _, done := g.declarations[s.target]; !done {
			earliest, recursive = min(earliest, g.order[s.target]), true
		}
	}
	if visit("", d.shape); earliest < g.order[d] {
		return earliest
	}
	if recursive {
		g.group(g.open[start:])
	} else {
		g.declarations[d] = g.of(d.shape)
	}
	g.open = g.open[:start]
	return earliest
}

// group digests declarations that lead to each other. Within it, a pointer stands for each.
func (g *digester) group(group []*declaration) {
	slices.SortFunc(group, func(a, b *declaration) int { return strings.Compare(a.pointer, b.pointer) })
	for _, d := range group {
		g.declarations[d] = sha256.Sum256([]byte(d.pointer))
	}
	whole, provisional := sha256.New(), &digester{shapes: map[*shape]digest{}, declarations: g.declarations}
	for _, d := range group {
		_, _ = fmt.Fprintf(whole, "%q%x", d.pointer, provisional.of(d.shape))
	}
	for _, d := range group {
		g.declarations[d] = sha256.Sum256(append(whole.Sum(nil), d.pointer...))
	}
}

func (g *digester) of(s *shape) digest {
	if s.form == reference {
		return g.declarations[s.target]
	}
	if sum, ok := g.shapes[s]; ok {
		return sum
	}
	content := fmt.Appendf(nil, "%d %q %d %d", s.form, s.text, len(s.parts), s.least)
	for _, f := range s.fields {
		content = fmt.Appendf(content, "%q%t%t", f.doc, f.required, f.deprecated)
	}
	s.each(func(step string, part *shape) { content = fmt.Appendf(content, "%q%x", step, g.of(part)) })
	g.shapes[s] = sha256.Sum256(content)
	return g.shapes[s]
}
