package bundle

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// An element is a start tag of the page.
type element struct {
	html.Token
	page       *file
	start, end int
	changed    bool
}

func (e *element) index(key string) int {
	return slices.IndexFunc(e.Attr, func(a html.Attribute) bool { return a.Key == key })
}

func (e *element) has(key string) bool { return e.index(key) >= 0 }

func (e *element) get(key string) string {
	if i := e.index(key); i >= 0 {
		return e.Attr[i].Val
	}
	return ""
}

// keyword returns a value in which case and surrounding space mean nothing.
func (e *element) keyword(key string) string { return strings.ToLower(strings.TrimSpace(e.get(key))) }

func (e *element) set(key, value string) {
	switch i := e.index(key); {
	case i < 0:
		e.Attr, e.changed = append(e.Attr, html.Attribute{Key: key, Val: value}), true
	case e.Attr[i].Val != value:
		e.Attr[i].Val, e.changed = value, true
	}
}

func (e *element) remove(keys ...string) {
	count := len(e.Attr)
	e.Attr = slices.DeleteFunc(e.Attr, func(a html.Attribute) bool { return slices.Contains(keys, a.Key) })
	e.changed = e.changed || len(e.Attr) < count
}

// at returns the position of an attribute's value, or of the tag if there is no such value.
func (e *element) at(key string) Position {
	value := regexp.MustCompile(`(?i)[\s"'/]` + regexp.QuoteMeta(key) + `\s*=\s*["']?`)
	if match := value.FindStringIndex(e.page.text[e.start:e.end]); match != nil && key != "" {
		return e.page.at(e.start + match[1])
	}
	return e.page.at(e.start)
}

var inAttribute = strings.NewReplacer("&", "&amp;", `"`, "&quot;", "\r", "&#13;")

// tag returns the start tag, as it was written if nothing has changed.
func (e *element) tag() *piece {
	p := &piece{text: e.page.text[e.start:e.end], start: e.start, end: e.end}
	if !e.changed {
		return p
	}
	p.text = "<" + e.Data
	for _, a := range e.Attr {
		p.text += " " + a.Key
		if a.Val != "" {
			p.text += `="` + inAttribute.Replace(a.Val) + `"`
		}
	}
	if e.Type == html.SelfClosingTagToken {
		p.text += "/"
	}
	p.text += ">"
	return p
}
