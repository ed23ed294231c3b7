package cssvars

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

var (
	// attribute finds the values in a tag, since the tokenizer does not say where they are.
	attribute = regexp.MustCompile(`([^\s=/]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))`)
	reference = regexp.MustCompile(`&#?\w+;`)
	// styling matches the attributes whose value is CSS: style, and SVG's presentation attributes.
	styling = regexp.MustCompile(`^(?:style|(?:fill|stroke|font|stop|flood|marker|text|transform)(?:-.+)?|(?:lighting-)?color|opacity|filter|mask|clip-path|[cr]?[xy]|r|width|height)$`)
)

// markup scans the attributes, styles and scripts of HTML or SVG. Its prose and comments use nothing.
func (s *scan) markup(text span) {
	if !text.mayHaveNames() {
		return
	}
	tokens := html.NewTokenizer(strings.NewReader(text.text))
	var content func(span) // reads the text that follows the last tag
	for at, kind := 0, tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		raw := text.slice(at, at+len(tokens.Raw()))
		at += len(raw.text)
		if kind == html.TextToken && content != nil {
			content(raw)
		}
		if content = nil; kind == html.StartTagToken || kind == html.SelfClosingTagToken {
			tag := tokens.Token()
			if kind == html.SelfClosingTagToken { // in SVG
				tokens.NextIsNotRawText()
			}
			s.attributes(raw)
			content = s.readerOf(tag)
		}
	}
}

// readerOf returns what reads an element's text, or nil if that is prose.
func (s *scan) readerOf(tag html.Token) func(span) {
	var kind string
	for _, a := range tag.Attr {
		if a.Key == "type" {
			kind = strings.ToLower(a.Val)
		}
	}
	switch {
	case tag.Data == "style":
		return func(text span) {
			text.text = strings.Replace(text.text, "<![CDATA[", "         ", 1)
			s.css(text)
		}
	case tag.Data != "script", kind == "text/plain", strings.HasSuffix(kind, "markdown"):
		return nil
	case strings.Contains(kind, "html"), strings.Contains(kind, "template"):
		return s.markup
	}
	return s.script
}

func (s *scan) attributes(tag span) {
	if !tag.mayHaveNames() {
		return
	}
	for _, m := range attribute.FindAllStringSubmatchIndex(tag.text, -1) {
		value := spanBuilder{from: tag}
		value.decode(max(m[4], m[6], m[8]), max(m[5], m[7], m[9]), reference, html.UnescapeString)
		switch name := strings.ToLower(tag.text[m[2]:m[3]]); {
		case styling.MatchString(name), name == "class" && strings.Contains(value.span().text, "["): // Tailwind's arbitrary values
			s.css(value.span())
		case strings.HasPrefix(name, "on"), strings.HasPrefix(name, "@"), strings.HasSuffix(name, ":style"): // a handler, or a binding of Alpine or Vue
			s.script(value.span())
		}
	}
}
