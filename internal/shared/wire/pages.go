package wire

import (
	"encoding/json"
	"maps"
)

// Pages gathers the items of any paginated listing. The zero value is ready to use.
type Pages struct {
	Items   []any
	cursors map[string]bool
	earlier map[string]bool // the items so far, as JSON
}

// Add takes one page as parsed JSON, and reports whether another follows. An empty cursor is a cursor
// like any other. One that repeats ends the listing, which has then come full circle, so the items
// of earlier pages are not added again.
func (p *Pages) Add(items []any, nextCursor any) (more bool) {
	if p.cursors == nil {
		p.cursors, p.earlier = map[string]bool{}, map[string]bool{}
	}
	added := map[string]bool{}
	for _, item := range items {
		data, _ := json.Marshal(item) // it came from JSON
		if !p.earlier[string(data)] {
			p.Items, added[string(data)] = append(p.Items, item), true
		}
	}
	maps.Copy(p.earlier, added)
	cursor, ok := nextCursor.(string)
	if !ok || p.cursors[cursor] {
		return false
	}
	p.cursors[cursor] = true
	return true
}
