package rebundle

import (
	"crypto/sha256"
	"strings"
)

const (
	dataMarker     = "/*__SYNAPSE_DATA__*/"
	noScriptMarker = "<!--__SYNAPSE_NO_SCRIPT__-->"
)

type digest = [sha256.Size]byte

// A form recognizes one bundle, with any data baked in. It keeps no text, since each save adds one.
type form struct {
	sum       digest
	size      int
	markers   []int // the offsets of the places for data
	ownClient bool
}

func formOf(bundle string) *form {
	f := &form{sum: sha256.Sum256([]byte(bundle)), size: len(bundle), ownClient: hasOwnClient(bundle)}
	parts, offset := strings.Split(bundle, dataMarker), 0
	for _, part := range parts[:len(parts)-1] {
		f.markers = append(f.markers, offset+len(part))
		offset += len(part) + len(dataMarker)
	}
	return f
}

func (p *page) remember(bundle string) {
	f := formOf(bundle)
	p.versions[f.sum] = f
}

// hasOwnClient looks where bundle puts the marker, right after the header.
func hasOwnClient(html string) bool {
	_, rest, _ := strings.Cut(html, "\n")
	return strings.HasPrefix(rest, noScriptMarker)
}

// dataIn reports whether html is this bundle, and returns what stands in the place of its markers.
func (f *form) dataIn(html string) (data string, ok bool) {
	growth := (len(html) - f.size) / max(len(f.markers), 1)
	width := len(dataMarker) + growth
	if width < 0 || f.size+growth*len(f.markers) != len(html) {
		return "", false
	}
	var bundle []byte
	end := 0
	for i, marker := range f.markers {
		start := marker + i*growth
		bundle = append(append(bundle, html[end:start]...), dataMarker...)
		data, end = html[start:start+width], start+width
	}
	return data, sha256.Sum256(append(bundle, html[end:]...)) == f.sum
}
