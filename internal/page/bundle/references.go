package bundle

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// refreshURL matches the URL in the content of <meta http-equiv="refresh">.
var refreshURL = regexp.MustCompile(`(?i)^\s*[\d.]+[\s;,]+(?:url\s*=\s*)?["']?([^"']*)`)

// referringSVG lists the elements of SVG whose href names another element.
var referringSVG = strings.Fields("use textpath mpath pattern lineargradient radialgradient filter " +
	"animate animatemotion animatetransform set")

// checkReference handles an attribute that may hold a URL which cannot be embedded.
func (b *build) checkReference(e *element, key, ref string) {
	is := func(attribute string, elements ...string) bool {
		return strings.TrimPrefix(key, "xlink:") == attribute && slices.Contains(elements, e.Data)
	}
	switch {
	case is("src", "iframe", "frame"):
		if b.need(b.spec.Policy.FrameDomains, ref); isLocal(ref) {
			b.fail(e.at(key), fmt.Sprintf("cannot bundle the frame %q", ref), "Put its content into the page, or give it a remote URL.")
		}
	case is("href", "use") && !strings.HasPrefix(strings.TrimSpace(ref), "#"), is("href", referringSVG...) && isLocal(ref):
		b.fail(e.at(key), fmt.Sprintf("<%s> in a view cannot refer to another file, as %q does", e.Data, ref),
			`Put the element into the page, and refer to it as "#id".`)
	case is("href", "script"), is("src", "script"): // in SVG
		if b.needResource(ref); isLocal(ref) {
			b.fail(e.at(key), fmt.Sprintf("cannot bundle the script %q inside <svg>", ref), "Move it out of the <svg> element.")
		}
	case is("data", "object"), is("src", "embed"):
		const remedy = "Use <img>, <video> or <audio>."
		if isLocal(ref) {
			b.fail(e.at(key), fmt.Sprintf("cannot bundle %q, since a view's CSP blocks <%s>", ref, e.Data), remedy)
		} else {
			b.warn(e.at(key), "a view's CSP blocks <"+e.Data+">", remedy)
		}
	case is("href", "base"):
		if folder, _ := filepath.Split(urlPath(ref)); isLocal(ref) && !slices.Contains([]string{"", "/", "./"}, folder) {
			b.fail(e.at(key), fmt.Sprintf("cannot bundle a page whose <base> is %q", ref), "Remove it, and start each URL from the page's folder.")
			return
		}
		b.need(b.spec.Policy.BaseURIDomains, ref)
		b.warn(e.at(key), "<base> plays no part in bundling, so relative URLs name files beside the page", "Write remote URLs in full.")
	case is("content", "meta") && e.keyword("http-equiv") == "refresh":
		if match := refreshURL.FindStringSubmatch(ref); match != nil && isLocal(match[1]) {
			b.fail(e.at(key), fmt.Sprintf("the refresh to %q leads nowhere, since a view is a single page", match[1]), "Bundle that page instead.")
		}
	case is("href", "a", "area", "link"), is("action", "form"), is("formaction", "button", "input"),
		is("cite", "blockquote", "q", "ins", "del"), is("longdesc", "img", "iframe"):
		b.checkLink(e, key, ref)
	}
}

// checkLink refuses a link to another file. Any other local URL may be a route that a script handles.
func (b *build) checkLink(e *element, key, ref string) {
	if !isLocal(ref) {
		return
	}
	text := fmt.Sprintf("the link to %q leads nowhere, since a view is a single page", ref)
	if path := b.existing(filepath.Dir(b.page.path), ref); path != "" && path != b.page.path {
		b.fail(e.at(key), text, "Put its content into the page, or give it a remote URL. With the attribute download, <a> embeds the file.")
	} else if e.Data != "form" && key != "formaction" {
		b.warn(e.at(key), text, "")
	}
}
