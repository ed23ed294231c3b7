package watch

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/templates/go/render"
)

// Pages shows the newest bundle of a page in the place of the one that the server holds.
type Pages struct {
	remote bool
	// unswappable hears of a served page that only a restart brings up to date.
	unswappable chan struct{}

	mu       sync.Mutex
	newest   map[string]*bundle.Page // by the real path of the output; nil for one that is not built yet
	versions map[bundle.Header]version
}

// A version is a bundle that a server may hold.
type version struct{ out, html string }

func newPages(remote bool) *Pages {
	return &Pages{
		remote:      remote,
		unswappable: make(chan struct{}, 1),
		newest:      map[string]*bundle.Page{},
		versions:    map[bundle.Header]version{},
	}
}

// read takes note of a file if it is a bundled page, and reports whether it was known as one.
func (p *Pages) read(path string) bool {
	_, html, ok := bundle.ReadOutput(path)
	if !ok {
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	page, known := p.newest[path]
	header, _ := bundle.HeaderIn(html)
	p.newest[path], p.versions[header] = page, version{path, html}
	return known
}

// outputsBeside returns the bundled pages on disk that are not among the listed ones.
func (p *Pages) outputsBeside(listed []*bundle.Page) (entries []bundle.Entry) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, out := range slices.Sorted(maps.Keys(p.newest)) {
		if !slices.ContainsFunc(listed, func(page *bundle.Page) bool { return disk.Real(page.Out) == out }) {
			if entry, _, ok := bundle.ReadOutput(out); ok {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// replace reports whether one of the pages differs from its last bundle, and whether one is new.
func (p *Pages) replace(pages []*bundle.Page) (differs, added bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, page := range pages {
		out := disk.Real(page.Out)
		header, _ := bundle.HeaderIn(page.HTML)
		last, known := p.newest[out]
		if last != nil {
			differs = differs || last.HTML != page.HTML
		} else if _, isOnDisk := p.versions[header]; !isOnDisk {
			differs, added = true, added || !known
		}
		p.newest[out], p.versions[header] = page, version{out, page.HTML}
	}
	return differs, added
}

// Built returns the newest bundle of a served page, or nil.
func (p *Pages) Built(served string) *bundle.Page {
	p.mu.Lock()
	defer p.mu.Unlock()
	header, _ := bundle.HeaderIn(served)
	held, known := p.versions[header]
	for other, v := range p.versions {
		if !known && other.Source == header.Source { // the server has held it since before we began
			held = v
		}
	}
	return p.newest[held.out]
}

// Current returns the newest bundle of a served page, with the client and the data that the server added.
func (p *Pages) Current(served string) string {
	page := p.Built(served)
	if page == nil {
		return served
	}
	header, _ := bundle.HeaderIn(served)
	newest, _ := bundle.HeaderIn(page.HTML)
	if header == newest {
		return served
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	held := p.versions[header]
	// Each save adds a version, and this server will hold none of those in between.
	maps.DeleteFunc(p.versions, func(h bundle.Header, v version) bool { return v.out == held.out && h != header && h != newest })

	added, exact := render.AdditionsTo(held.html, disk.PlainText(served))
	// If the page has just begun to need a client or data, only the server knows what it would add.
	needsMore := render.DeclinesClient(held.html) && !render.DeclinesClient(page.HTML) ||
		!strings.Contains(held.html, render.DataMarker) && strings.Contains(page.HTML, render.DataMarker)
	if exact && !needsMore || p.remote { // no restart would bring a remote server's page
		return added.To(page.HTML)
	}
	select {
	case p.unswappable <- struct{}{}:
	default:
	}
	return served
}
