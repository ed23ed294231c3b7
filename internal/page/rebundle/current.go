package rebundle

import (
	"regexp"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/render"
)

// OnUnknown sets what hears of a rewritten page that is served in a shape which Current cannot
// account for: the server has edited it, or holds a bundle from before our time. If swap returns
// true, the page is replaced all the same, and such edits are lost. It must not use the Set.
func (s *Set) OnUnknown(swap func() bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.onUnknown = swap
}

// Current returns the newest bundle that Rebuild made of a served page, with the client and the data
// that the server added. Any other page is returned as it is.
func (s *Set) Current(served string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pages == nil { // nothing was rebuilt
		return served
	}
	text := asBundled(served)
	named := s.namedBy(text)
	for _, p := range named {
		old, added := p.recognize(text)
		switch {
		case old == nil:
			continue
		case p.newest == "":
			return served
		}
		// If the page has just begun to need a client or data, only the server knows what it would add.
		needsMore := old.ownClient && !render.DeclinesClient(p.newest) || len(old.markers) == 0 && strings.Contains(p.newest, render.DataMarker)
		if needsMore && !s.swapsUnknown() {
			return served
		}
		return added.To(p.newest)
	}
	if len(named) > 0 && named[0].rewritten && s.swapsUnknown() && len(named) == 1 {
		return guessAdditions(text).To(named[0].newest)
	}
	return served
}

func (s *Set) swapsUnknown() bool { return s.onUnknown != nil && s.onUnknown() }

// recognize returns the version of the page that was served, or nil.
func (p *page) recognize(served string) (*fingerprint, render.Additions) {
	bare, client := render.CutClient(served)
	for _, f := range p.versions {
		if data, ok := f.dataIn(bare); ok {
			return f, render.Additions{Client: client, Data: data}
		}
		if data, ok := f.dataIn(served); ok { // what looked like a client is the author's script
			return f, render.Additions{Data: data}
		}
	}
	return nil, render.Additions{}
}

var dataElement = regexp.MustCompile(`(?s)<script[^>]*\bid=["']?synapse-ui-data\b[^>]*>(.*?)</script>`)

// guessAdditions is for a page that the server has edited after Render.
func guessAdditions(served string) render.Additions {
	a := render.Additions{Data: "null"}
	bare, client := render.CutClient(served)
	if strings.Contains(client, "jsonrpc") {
		a.Client = client
	}
	if match := dataElement.FindStringSubmatch(bare); match != nil {
		a.Data = match[1]
	}
	return a
}
