package rebundle

import (
	"crypto/sha256"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/render"
)

type digest = [sha256.Size]byte

// A fingerprint recognizes one bundle, with any data baked in. It keeps no text, since each save adds one.
type fingerprint struct {
	sum       digest
	size      int
	markers   []int // the offsets of the places for data
	ownClient bool
}

func fingerprintOf(bundle string) *fingerprint {
	f := &fingerprint{sum: sha256.Sum256([]byte(bundle)), size: len(bundle), ownClient: render.DeclinesClient(bundle)}
	parts, offset := strings.Split(bundle, render.DataMarker), 0
	for _, part := range parts[:len(parts)-1] {
		f.markers = append(f.markers, offset+len(part))
		offset += len(part) + len(render.DataMarker)
	}
	return f
}

// fingerprintsOf allows for a bundle from an earlier release, which may lack the <head> that Render
// now adds, and that an earlier Render does not.
func fingerprintsOf(bundle string) []*fingerprint {
	all := []*fingerprint{fingerprintOf(bundle)}
	if opening, rest := render.CutAtHead(bundle); !strings.HasPrefix(bundle, opening) {
		all = append(all, fingerprintOf(opening+rest))
	}
	return all
}

func (p *page) remember(bundle string) {
	for _, f := range fingerprintsOf(bundle) {
		p.versions[f.sum] = f
	}
}

// dataIn reports whether html is this bundle, and returns the JSON in the place of its markers.
func (f *fingerprint) dataIn(html string) (data string, ok bool) {
	growth := (len(html) - f.size) / max(len(f.markers), 1)
	width := len(render.DataMarker) + growth
	if width < 0 || f.size+growth*len(f.markers) != len(html) {
		return "", false
	}
	var bundle []byte
	data, end := "null", 0
	for i, marker := range f.markers {
		start := marker + i*growth
		bundle = append(append(bundle, html[end:start]...), render.DataMarker...)
		data, end = html[start:start+width], start+width
	}
	return data, sha256.Sum256(append(bundle, html[end:]...)) == f.sum
}
