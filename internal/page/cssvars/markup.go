package cssvars

import (
	"regexp"
	"strings"
)

var (
	tag       = regexp.MustCompile(`<!--(?s:.*?)-->|<([a-zA-Z][^\s/>]*)((?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*)>`)
	attribute = regexp.MustCompile(`([^\s=/]+)\s*=\s*("[^"]*"|'[^']*'|\S+)`)
	// styling matches the attributes whose value is CSS: style, and SVG's presentation attributes.
	styling = regexp.MustCompile(`^(?:style|(?:fill|stroke|font|stop|flood|marker|text|transform)(?:-.+)?|(?:lighting-)?color|opacity|filter|mask|clip-path|[cr]?[xy]|r|width|height)$`)
	// rawEnd finds the end of each element whose content is not markup.
	rawEnd = map[string]*regexp.Regexp{
		"style":    regexp.MustCompile(`(?i)</style|$`),
		"script":   regexp.MustCompile(`(?i)</script|$`),
		"textarea": regexp.MustCompile(`(?i)</textarea|$`),
	}
)

// markup scans the attributes, styles and scripts of HTML or SVG. Its prose and comments use nothing.
func (s *scan) markup(text string) {
	for at := 0; ; {
		m := tag.FindStringSubmatchIndex(text[at:])
		if m == nil {
			return
		}
		start := at
		if at += m[1]; m[2] < 0 {
			continue
		}
		s.attributes(text[start+m[4]:start+m[5]], start+m[4])
		element := strings.ToLower(text[start+m[2] : start+m[3]])
		if end := rawEnd[element]; end != nil {
			content := text[at : at+end.FindStringIndex(text[at:])[0]]
			switch element {
			case "style":
				s.css(content, at)
			case "script":
				s.script(content, at)
			}
			at += len(content)
		}
	}
}

func (s *scan) attributes(text string, offset int) {
	for _, m := range attribute.FindAllStringSubmatchIndex(text, -1) {
		name, start, end := strings.ToLower(text[m[2]:m[3]]), m[4], m[5]
		if quote := text[start]; end-start > 1 && (quote == '"' || quote == '\'') {
			start, end = start+1, end-1
		}
		switch {
		case styling.MatchString(name):
			s.css(text[start:end], offset+start)
		case strings.HasPrefix(name, "on") || strings.HasSuffix(name, ":style"): // a handler, or a binding of Alpine or Vue
			s.script(text[start:end], offset+start)
		}
	}
}
