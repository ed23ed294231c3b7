package bundle

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// mediaAttributes lists, by element, the attributes whose URL may be a data: URL under the default CSP.
var mediaAttributes = map[string][]string{
	"img": {"src"}, "source": {"src"}, "input": {"src"}, "audio": {"src"}, "video": {"src", "poster"}, "track": {"src"},
	"image": {"href", "xlink:href"}, "feimage": {"href", "xlink:href"}, "body": {"background"},
}

// srcsetCandidate matches a URL, which may hold commas, and then its descriptors.
var srcsetCandidate = regexp.MustCompile(`([^\s,](?:\S*[^\s,])?)(,+|[^,]*)`)

// embedAttributes puts the files that an element names into it, and reports those that cannot go there.
func (b *build) embedAttributes(e *element) {
	for _, a := range slices.Clone(e.Attr) {
		switch {
		case a.Val != e.get(a.Key): // a repeated attribute, which browsers ignore
		case slices.Contains(mediaAttributes[e.Data], a.Key):
			e.set(a.Key, b.embedAt(e.at(a.Key), a.Val))
		case a.Key == "srcset":
			e.set(a.Key, srcsetCandidate.ReplaceAllStringFunc(a.Val, func(candidate string) string {
				parts := srcsetCandidate.FindStringSubmatch(candidate)
				return b.embedAt(e.at(a.Key), parts[1]) + parts[2]
			}))
		case a.Key == "style":
			e.set(a.Key, replaceURLs(a.Val, func(ref string) string { return b.embedAt(e.at(a.Key), ref) }))
		case a.Key == "src", a.Key == "href", a.Key == "xlink:href", a.Key == "data":
			b.checkReference(e, a.Key, a.Val)
		case a.Key == "http-equiv" && e.keyword(a.Key) == "content-security-policy" && !strings.Contains(e.get("content"), "'unsafe-inline'"):
			b.warn(e.at("content"), "this policy may block the page's scripts and styles, which are now inline", "Remove it, since the host sets the policy, or allow 'unsafe-inline'.")
		case strings.HasPrefix(a.Key, "on"):
			b.client.scan(a.Val, func(int) Position { return e.at(a.Key) })
		}
	}
}

func (b *build) embedAt(at Position, ref string) string {
	embedded, err := b.embed(filepath.Dir(b.page.path), ref)
	if err != nil {
		b.report(at, err)
	}
	return embedded
}

// checkReference handles a URL that cannot be embedded.
func (b *build) checkReference(e *element, key, ref string) {
	switch e.Data {
	case "iframe":
		if b.need(b.spec.Policy.FrameDomains, ref); isLocal(ref) {
			b.fail(e.at(key), fmt.Sprintf("cannot bundle the frame %q", ref), "Put its content into the page, or give it a remote URL.")
		}
	case "use":
		if !strings.HasPrefix(strings.TrimSpace(ref), "#") {
			b.fail(e.at(key), "<use> in a view cannot refer to another file", `Put the symbol into the page, and refer to it as "#id".`)
		}
	case "script": // in SVG
		if b.needResource(ref); isLocal(ref) {
			b.fail(e.at(key), "cannot bundle a script inside <svg>", "Move it out of the <svg> element.")
		}
	case "object", "embed":
		b.warn(e.at(key), "a view's CSP blocks <"+e.Data+">", "Use <img>, <video> or <audio>.")
	case "base":
		b.need(b.spec.Policy.BaseURIDomains, ref)
		b.warn(e.at(key), "<base> plays no part in bundling, so relative URLs name files beside the page", "Write remote URLs in full.")
	case "a", "area":
		if isLocal(ref) {
			b.warn(e.at(key), fmt.Sprintf("the link to %q leads nowhere, since a view is a single page", ref), "")
		}
	}
}

// link handles a <link>, and reports whether it has replaced or dropped the element.
func (b *build) link(e *element) bool {
	ref, relations := e.get("href"), strings.Fields(e.keyword("rel"))
	is := func(names ...string) bool {
		return slices.ContainsFunc(relations, func(relation string) bool { return slices.Contains(names, relation) })
	}
	switch {
	case is("icon", "apple-touch-icon", "mask-icon"):
		e.set("href", b.embedAt(e.at("href"), ref))
	case !isLocal(ref):
		if is("stylesheet", "preload", "modulepreload") {
			b.needResource(ref)
		}
	case is("stylesheet") && (is("alternate") || e.has("disabled")):
		b.fail(e.at("href"), "cannot bundle a stylesheet that starts out disabled", `Give it media="not all", and change that attribute to switch it on.`)
	case is("stylesheet"), is("preload") && e.keyword("as") == "style" && e.has("onload"):
		b.linkedStyle(e)
		return true
	case is("preload", "modulepreload", "prefetch", "manifest"): // nothing is left to fetch
		return true
	}
	return false
}
