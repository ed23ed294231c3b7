package rebundle

import (
	"path/filepath"
	"time"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/shared/render"
)

// freshFor lets a burst of errors share one build.
const freshFor = 2 * time.Second

// Locate maps a position in a page, from which any inserted client has been removed, to the author's
// file. It answers only if the sources still give that page, since their lines may have moved otherwise.
func (s *Set) Locate(html string, line, column int) (file string, fileLine int, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	html = asBundled(html)
	for _, p := range s.namedBy(html) {
		if time.Since(p.builtAt) > freshFor && s.build(p) != nil {
			continue
		}
		f := fingerprintOf(p.built.HTML)
		data, same := f.dataIn(html)
		if !same {
			continue
		}
		offset, found := bundle.OffsetOf(html, line, column)
		if !found {
			break
		}
		for _, marker := range f.markers {
			if offset > marker {
				offset = max(offset-len(data)+len(render.DataMarker), marker)
			}
		}
		at, ok := p.built.Locate(bundle.PositionAfter(p.built.HTML[:offset]))
		return filepath.ToSlash(at.File), at.Line, ok
	}
	return "", 0, false
}
