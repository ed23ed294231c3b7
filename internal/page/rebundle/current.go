package rebundle

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// additions are what Render put into a bundle.
type additions struct {
	client string // with its tags
	data   string
}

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
	text := plain(served)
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
		needsMore := old.ownClient && !hasOwnClient(p.newest) || len(old.markers) == 0 && strings.Contains(p.newest, dataMarker)
		if needsMore && !s.swapsUnknown() {
			return served
		}
		return added.to(p.newest)
	}
	if len(named) > 0 && named[0].rewritten && s.swapsUnknown() && len(named) == 1 {
		return guessAdditions(text).to(named[0].newest)
	}
	return served
}

func (s *Set) swapsUnknown() bool { return s.onUnknown != nil && s.onUnknown() }

// recognize returns the version of the page that was served, or nil.
func (p *page) recognize(served string) (*form, additions) {
	bare, client := cutClient(served)
	for _, f := range p.versions {
		if data, ok := f.dataIn(bare); ok {
			return f, additions{client, data}
		}
		if data, ok := f.dataIn(served); ok { // what looked like a client is the author's script
			return f, additions{"", data}
		}
	}
	return nil, additions{}
}

var dataElement = regexp.MustCompile(`(?s)<script[^>]*\bid=["']?synapse-ui-data\b[^>]*>(.*?)</script>`)

func guessAdditions(served string) (a additions) {
	bare, client := cutClient(served)
	if strings.Contains(client, "jsonrpc") {
		a.client = client
	}
	if match := dataElement.FindStringSubmatch(bare); match != nil {
		a.data = match[1]
	}
	return a
}

// to adds to a bundle as Render does.
func (a additions) to(bundle string) string {
	bundle = strings.ReplaceAll(bundle, dataMarker, cmp.Or(a.data, "null"))
	if hasOwnClient(bundle) {
		return bundle
	}
	at := headStart(bundle)
	return bundle[:at] + a.client + bundle[at:]
}

// cutClient removes the script that stands where Render puts the client.
func cutClient(served string) (bare, client string) {
	const opening, closing = `<meta charset="utf-8"><script>`, "</script>"
	at := headStart(served)
	script, rest, ok := strings.Cut(served[at:], closing)
	if !ok || !strings.HasPrefix(script, opening) {
		return served, ""
	}
	return served[:at] + rest, script + closing
}

// headStart returns the offset after a page's <head> tag, or after as much of what leads to it as there is.
func headStart(page string) (offset int) {
	for tokens := html.NewTokenizer(strings.NewReader(page)); ; {
		kind, raw := tokens.Next(), string(tokens.Raw())
		switch name, _ := tokens.TagName(); {
		case kind == html.CommentToken, kind == html.DoctypeToken, kind == html.StartTagToken && string(name) == "html":
			offset += len(raw)
		case kind == html.StartTagToken && string(name) == "head":
			return offset + len(raw)
		case kind == html.TextToken:
			text := strings.TrimLeft(raw, " \t\n\f\r")
			if offset += len(raw) - len(text); text != "" {
				return offset
			}
		default:
			return offset
		}
	}
}
