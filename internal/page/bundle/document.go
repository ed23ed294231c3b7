package bundle

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/synapsegen/synapsegen/templates/go/render"
)

// A reader walks the page's tokens. It builds no tree, so whatever needs no change stays as written.
type reader struct {
	*build
	tokens *html.Tokenizer
	offset int            // of the next token
	open   map[string]int // how many elements of each name are open
}

func (b *build) readDocument() {
	r := &reader{build: b, tokens: html.NewTokenizer(strings.NewReader(b.page.text)), open: map[string]int{}}
	for {
		kind, p := r.next()
		switch kind {
		case html.ErrorToken:
			if p.text != "" {
				b.fail(b.page.at(p.start), "this tag is never closed", `Look for a missing quote or ">".`)
			}
			return
		case html.CommentToken:
			r.comment(p)
		case html.StartTagToken, html.SelfClosingTagToken:
			r.startTag(&element{Token: r.tokens.Token(), page: b.page, start: p.start, end: p.end})
		case html.EndTagToken:
			name := r.tokens.Token().Data
			r.open[name] = max(r.open[name]-1, 0)
			if name == "head" && b.headEnd == nil {
				b.headEnd = b.add(&piece{})
			}
			b.add(p)
		default:
			if r.open["style"] > 0 {
				b.svgStyle(p)
			}
			b.add(p)
		}
	}
}

func (r *reader) next() (html.TokenType, *piece) {
	r.tokens.AllowCDATA(r.inSVG())
	kind, start := r.tokens.Next(), r.offset
	r.offset += len(r.tokens.Raw())
	return kind, &piece{text: r.page.text[start:r.offset], start: start, end: r.offset}
}

func (r *reader) inSVG() bool { return r.open["svg"] > r.open["foreignobject"] }

func (b *build) add(p *piece) *piece {
	b.pieces = append(b.pieces, p)
	return p
}

// comment drops a comment's text. An empty one stays, so that what stands around it cannot join.
func (r *reader) comment(p *piece) {
	if p.text == render.NoScriptMarker && len(r.open) == 0 { // Render, too, looks only before the first tag
		r.client.declined = true
		return
	}
	r.add(&piece{text: "<!---->"})
}

func (r *reader) startTag(e *element) {
	if r.inSVG() || e.Data == "noscript" { // a script may turn what <noscript> holds into elements
		r.tokens.NextIsNotRawText()
	} else if e.Data == "script" || e.Data == "style" {
		r.rawElement(e)
		return
	}
	if e.Type == html.StartTagToken || (!r.inSVG() && e.Data != "svg") {
		r.open[e.Data]++
	}
	if e.Data == "link" && r.link(e) {
		return
	}
	r.embedAttributes(e)
	r.add(e.tag())
}

// rawElement reads a script or a style up to its end tag.
func (r *reader) rawElement(e *element) {
	kind, content := r.next()
	if kind == html.TextToken {
		kind, _ = r.next()
	} else {
		content = &piece{start: e.end, end: e.end}
	}
	switch {
	case kind != html.EndTagToken:
		r.fail(e.at(""), "this <"+e.Data+"> is never closed",
			"Add </"+e.Data+">. In HTML, a slash at the end of the start tag does not close it.")
	case e.Data == "script" && r.open["noscript"] > 0:
		if !isLocal(e.get("src")) { // it can never run
			r.addElement(e, content)
		}
	case e.Data == "script":
		r.script(e, content)
	default:
		r.style(e, content)
	}
}
