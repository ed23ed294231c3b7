package bundle

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// mediaAttributes lists, by attribute, the elements on which its URL may be a data: URL under the default CSP.
var mediaAttributes = map[string][]string{
	"src": {"img", "image", "source", "input", "audio", "video", "track"}, "poster": {"video"},
	"href": {"image", "feimage"}, "xlink:href": {"image", "feimage"},
	"background": {"body", "table", "thead", "tbody", "tfoot", "tr", "td", "th", "col", "colgroup"},
}

// cssAttributes are those whose value is CSS that can hold a URL: style, and some of SVG's.
var cssAttributes = strings.Fields("style fill stroke filter mask clip-path cursor marker marker-start marker-mid marker-end")

// srcsetCandidate matches a URL, which may hold commas, and then its descriptors.
var srcsetCandidate = regexp.MustCompile(`([^\s,](?:\S*[^\s,])?)(,+|[^,]*)`)

// embedIn returns the value of an attribute with each URL of an image or of other media passed through embed.
// It reports false if the attribute holds no such URLs.
func embedIn(e *element, key string, embed func(ref string) string) (string, bool) {
	value, animated := e.get(key), ""
	if (e.Data == "set" || e.Data == "animate") && slices.Contains([]string{"from", "to", "values"}, key) {
		animated = e.get("attributename")
	}
	switch {
	case slices.Contains(mediaAttributes[key], e.Data):
		return embed(value), true
	case key == "srcset":
		return srcsetCandidate.ReplaceAllStringFunc(value, func(candidate string) string {
			parts := srcsetCandidate.FindStringSubmatch(candidate)
			return embed(parts[1]) + parts[2]
		}), true
	case slices.Contains(cssAttributes, key), slices.Contains(cssAttributes, animated):
		return replaceURLs(value, embed), true
	case strings.HasSuffix(animated, "href") && !strings.HasPrefix(strings.TrimSpace(value), "data:"):
		refs := strings.Split(value, ";")
		for i, ref := range refs {
			refs[i] = withoutSemicolon(embed(ref))
		}
		return strings.Join(refs, ";"), true
	}
	return value, false
}

// withoutSemicolon respells a data: URL for a list that semicolons divide.
func withoutSemicolon(ref string) string {
	start, rest, _ := strings.Cut(ref, ";base64,")
	encoded, _, _ := strings.Cut(rest, "#")
	if data, err := base64.StdEncoding.DecodeString(encoded); err == nil && rest != "" {
		return start + "," + url.PathEscape(string(data)) + rest[len(encoded):]
	}
	return strings.ReplaceAll(ref, ";", "%3B")
}

// embedAttributes puts the files that an element names into it, and reports those that cannot go there.
func (b *build) embedAttributes(e *element) {
	for _, a := range slices.Clone(e.Attr) {
		if a.Val != e.get(a.Key) { // a repeated attribute, which browsers ignore
			continue
		}
		at := func() Position { return e.at(a.Key) }
		switch value, isMedia := embedIn(e, a.Key, func(ref string) string { return b.embedAt(at, ref) }); {
		case isMedia:
			e.set(a.Key, value)
		case a.Key == "href" && (e.Data == "a" || e.Data == "area") && e.has("download") && isLocal(a.Val):
			// A data: URL has no name to save the file under.
			e.set("download", cmp.Or(e.get("download"), path.Base(urlPath(a.Val))))
			e.set(a.Key, b.embedAt(at, a.Val))
		case a.Key == "srcdoc" && e.Data == "iframe":
			b.embedFrame(e)
		case a.Key == "http-equiv" && e.keyword(a.Key) == "content-security-policy" && !strings.Contains(e.get("content"), "'unsafe-inline'"):
			b.warn(e.at("content"), "this policy may block the page's scripts and styles, which are now inline",
				"Remove it, since the host sets the policy, or allow 'unsafe-inline'.")
		case strings.HasPrefix(a.Key, "on"):
			b.client.scan(a.Val, func(int) Position { return at() })
		default:
			b.checkReference(e, a.Key, a.Val)
		}
	}
}

// embedAt embeds a URL of the page. It asks for the position only after an error, since finding one takes time.
func (b *build) embedAt(at func() Position, ref string) string {
	embedded, err := b.embed(filepath.Dir(b.page.path), ref)
	if err != nil {
		b.report(at(), err)
	}
	return embedded
}

// link handles a <link>, and reports whether it has replaced or dropped the element.
func (b *build) link(e *element) bool {
	ref, relations := e.get("href"), strings.Fields(e.keyword("rel"))
	is := func(names ...string) bool {
		return slices.ContainsFunc(relations, func(relation string) bool { return slices.Contains(names, relation) })
	}
	switch {
	case is("icon", "apple-touch-icon", "apple-touch-icon-precomposed", "apple-touch-startup-image", "mask-icon"):
		e.set("href", b.embedAt(func() Position { return e.at("href") }, ref))
	case is("preload") && slices.ContainsFunc(srcsetCandidate.FindAllString(e.get("imagesrcset"), -1), isLocal):
		return true
	case !isLocal(ref):
		if is("stylesheet", "preload", "modulepreload") {
			b.needResource(ref)
		}
	case is("stylesheet") && (is("alternate") || e.has("disabled")):
		b.fail(e.at("href"), "cannot bundle a stylesheet that starts out disabled",
			`Give it media="not all", and change that attribute to switch it on.`)
	case is("stylesheet"), is("preload") && e.keyword("as") == "style" && e.has("onload"):
		b.linkedStyle(e)
		return true
	case is("preload", "modulepreload", "prefetch", "manifest"): // nothing is left to fetch
		return true
	}
	return false
}
