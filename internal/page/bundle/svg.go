package bundle

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"
	"golang.org/x/net/html"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
)

// embedInSVG puts into an SVG image the files that it names in turn, since an image can load none.
// What cannot go there gets only a warning, because a browser shows the image without it. around
// lists the images that hold this one, and then itself.
func (b *build) embedInSVG(f *file, around []string) string {
	var out strings.Builder
	var e *element
	input := parse.NewInputString(f.text)
	lexer, start, copied := xml.NewLexer(input), 0, 0
	leftOut := func(ref, reason string) {
		b.warn(f.at(start), fmt.Sprintf("%q is left out of this image, since %s", ref, reason), "")
	}
	size := len(f.text)
	embed := func(ref string) string {
		if !isLocal(ref) {
			return ref
		}
		path, err := b.find(filepath.Dir(f.path), ref)
		switch {
		case err != nil:
			leftOut(ref, "there is no such file")
		case slices.Contains(around, path):
			leftOut(ref, "it holds this image")
		case size > jsonfile.MaxSize:
			leftOut(ref, "the image would be too large")
		default:
			embedded, err := b.dataURLWithin(path, around)
			if err != nil {
				b.report(f.at(start), err)
			}
			size += len(embedded)
			return embedded + fragment(ref)
		}
		return ref
	}
	replace := func(from int, text string) {
		out.WriteString(f.text[copied:from] + text)
		copied = input.Offset()
	}
	for kind, _ := lexer.Next(); kind != xml.ErrorToken; kind, _ = lexer.Next() {
		switch raw := f.text[start:input.Offset()]; {
		case kind == xml.StartTagToken, kind == xml.StartTagPIToken:
			e = &element{Token: html.Token{Data: strings.ToLower(string(lexer.Text()))}}
		case kind == xml.EndTagToken, kind == xml.StartTagCloseVoidToken:
			e = nil
		case e == nil:
		case kind == xml.AttributeToken && len(lexer.AttrVal()) >= 2:
			key, quoted := strings.ToLower(string(lexer.Text())), string(lexer.AttrVal())
			value := html.UnescapeString(quoted[1 : len(quoted)-1])
			e.set(key, value)
			if embedded, isMedia := embedIn(e, key, embed); embedded != value {
				replace(input.Offset()-len(quoted), `"`+inXML.Replace(embedded)+`"`)
			} else if !isMedia && (key == "href" || key == "xlink:href") && e.Data != "a" && isLocal(value) {
				leftOut(value, "an image can hold only other images")
			}
		case e.Data == "style" && (kind == xml.TextToken || kind == xml.CDATAToken):
			if embedded := replaceURLsInMarkup(raw, embed); embedded != raw {
				replace(start, embedded)
			}
		}
		start = input.Offset()
	}
	return out.String() + f.text[copied:]
}

var inXML = strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;")

// replaceURLsInMarkup is replaceURLs for the text of a <style> in SVG, which is markup and not plain CSS.
func replaceURLsInMarkup(text string, replace func(string) string) string {
	if strings.HasPrefix(text, "<![CDATA[") {
		return replaceURLs(text, replace)
	}
	css := html.UnescapeString(text)
	if replaced := replaceURLs(css, replace); replaced != css {
		return strings.NewReplacer("&", "&amp;", "<", "&lt;").Replace(replaced)
	}
	return text
}

// svgStyle embeds the images in a <style> of the page's own SVG. The CSP lets nothing else be a data: URL.
func (b *build) svgStyle(text *piece) {
	at := func() Position { return b.page.at(text.start) }
	text.text = replaceURLsInMarkup(text.text, func(ref string) string {
		if path := urlPath(ref); isLocal(ref) && (isFont(path) || extension(path) == ".css") {
			b.fail(at(), fmt.Sprintf("cannot bundle %q from a <style> inside <svg>", ref), "Move the rule out of the <svg> element.")
			return ref
		}
		return b.embedAt(at, ref)
	})
}
