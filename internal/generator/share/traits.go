package share

import (
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/generator/supplement"
)

// traits describe a shape, as [supplement.ShapeNote] does.
type traits map[string]bool

func traitsOf(n *schema.Node) traits {
	set := traits{}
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

func (t traits) shared(note supplement.ShapeNote) (n int) {
	for _, trait := range note.Traits {
		if t[trait] {
			n++
		}
	}
	return n
}

// distance counts the traits that only one side has, so one rename makes 2.
func (t traits) distance(note supplement.ShapeNote) int {
	return len(t) + len(note.Traits) - 2*t.shared(note)
}

// likeness runs from 0 to 1. One trait of two proves nothing; one of one does.
func (t traits) likeness(note supplement.ShapeNote) float64 {
	shared, distance := t.shared(note), t.distance(note)
	if shared < 2 && distance > 0 {
		return 0
	}
	return float64(shared) / float64(shared+distance)
}

// hasKeysOf reports whether n is an object with just the keys of a note, whatever its tag.
func hasKeysOf(n *schema.Node, note supplement.ShapeNote) bool {
	return len(n.Props) == len(note.Traits) && !slices.ContainsFunc(note.Traits, func(trait string) bool {
		key, _, _ := strings.Cut(trait, "=")
		return n.Props[key] == nil
	})
}

// kindOf returns the kind of node that a note describes.
func kindOf(note supplement.ShapeNote) schema.Kind {
	switch first := strings.Join(note.Traits, ""); {
	case strings.HasPrefix(first, "|"):
		return schema.AnyOf
	case strings.HasPrefix(first, "="):
		return schema.String
	}
	return schema.Object
}
