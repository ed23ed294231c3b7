package supplement

import (
	"encoding/json"
	"slices"
	"sync"

	"github.com/synapsegen/synapsegen/spec"
)

// placedShapes are those of the first supplement that says where shapes are used.
var placedShapes = sync.OnceValue(func() []ShapeNote {
	var s Supplement
	data, _ := spec.FS.ReadFile("2026-01-26/supplement.json")
	if err := json.Unmarshal(data, &s); err != nil {
		panic(err) // it is part of the program
	}
	return s.Shapes
})

// migrate gives the shapes of a format 1 folder their places. One that the user added has none.
func (s *Supplement) migrate() {
	for i, note := range s.Shapes {
		if note.At != nil {
			continue
		}
		if j := slices.IndexFunc(placedShapes(), func(ours ShapeNote) bool { return ours.Name == note.Name }); j >= 0 {
			s.Shapes[i].At, s.Shapes[i].Optional = placedShapes()[j].At, placedShapes()[j].Optional
		}
	}
}
