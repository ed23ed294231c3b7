package bundle

import (
	"strings"

	"github.com/synapsegen/synapsegen/templates/go/render"
)

// ensureHead gives the page the opening that Render would, since a server may send it without Render.
func (b *build) ensureHead() {
	page := joinPieces(b.pieces)
	opening, rest := render.CutAtHead(page)
	if strings.HasPrefix(page, opening) {
		return
	}
	pieces := b.pieces
	for length := len(page) - len(rest); length > 0; {
		p := pieces[0]
		if length < len(p.text) { // the white space at the start of a text
			p.text, p.start = p.text[length:], min(p.start+length, p.end)
			break
		}
		length, pieces = length-len(p.text), pieces[1:]
	}
	b.pieces = append([]*piece{{text: opening}}, pieces...)
}

func joinPieces(pieces []*piece) string {
	var text strings.Builder
	for _, p := range pieces {
		text.WriteString(p.text)
	}
	return text.String()
}
