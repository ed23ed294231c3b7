package bundle

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"
	"golang.org/x/net/html"
)

// A language says how a source is scanned for CSS variables.
type language int

const (
	inCSS    language = iota
	inScript          // JavaScript, TypeScript, JSX or JSON
	inHTML            // or SVG, with the styles and scripts that it holds
)

// A scan holds what one source says about variables. Its methods take a text, and its offset in that source.
type scan struct {
	uses        []use
	definitions []string
	prefixes    []string // of names that a script puts together
}

// A use is a var().
type use struct {
	name               string // empty if a script computes it
	offset             int
	fallback, inScript bool
	behind             *use // the var() in whose fallback it stands, if any
}

func scanSource(from source) (s scan) {
	switch {
	case !strings.Contains(from.text, "--"):
	case from.language == inCSS:
		s.css(from.text, 0)
	case from.language == inScript:
		s.script(from.text, 0)
	default:
		s.markup(from.text, 0)
	}
	return s
}

// beforeDeclaration lists what a declaration or an at-rule follows. A bracket opens one in Tailwind's classes.
var beforeDeclaration = []css.TokenType{css.SemicolonToken, css.LeftBraceToken, css.RightBraceToken, css.LeftBracketToken}

// css scans a stylesheet, some declarations or a value.
func (s *scan) css(text string, offset int) {
	tokens := slices.DeleteFunc(splitCSS(text), cssToken.isBlank)
	peek := func(i int) cssToken {
		if i < 0 || i >= len(tokens) {
			return cssToken{kind: css.SemicolonToken}
		}
		return tokens[i]
	}
	within := []*use{nil} // for each open parenthesis, the nearest var() around it
	for i := 0; i < len(tokens); i++ {
		t, around := tokens[i], within[len(within)-1]
		switch isFirst := slices.Contains(beforeDeclaration, peek(i-1).kind); {
		case isFirst && t.kind == css.AtKeywordToken:
			i += s.atRule(tokens[i:])
		case isFirst && t.variable() != "" && peek(i+1).kind == css.ColonToken:
			s.definitions = append(s.definitions, t.variable())
		case t.isVar():
			name, next := peek(i+1), peek(i+2).kind
			u := use{offset: offset + name.offset, fallback: next == css.CommaToken, behind: around}
			if name.variable() != "" && (u.fallback || next == css.RightParenthesisToken) {
				u.name = name.variable()
				s.uses = append(s.uses, u)
			}
			within = append(within, &u)
		case t.kind == css.FunctionToken, t.kind == css.LeftParenthesisToken:
			within = append(within, around)
		case t.kind == css.RightParenthesisToken && len(within) > 1:
			within = within[:len(within)-1]
		case t.kind == css.RightBraceToken:
			within = within[:1]
		}
	}
}

// atRule reads the start of an at-rule, and returns the index of its last token that gives no element a
// style: a condition only asks about a variable, and @property only describes one.
func (s *scan) atRule(tokens []cssToken) int {
	rule := strings.ToLower(tokens[0].text)
	for i, t := range tokens {
		switch name := t.variable(); {
		case rule == "@property" && t.kind != css.RightBraceToken:
			if i == 1 && name != "" {
				s.definitions = append(s.definitions, name)
			}
		case t.kind == css.LeftBraceToken, t.kind == css.RightBraceToken, t.kind == css.SemicolonToken:
			return i
		case (rule == "@function" || rule == "@mixin") && i > 1 && name != "" && !tokens[i-1].isVar(): // a parameter
			s.definitions = append(s.definitions, name)
		}
	}
	return len(tokens)
}

const scriptQuote = "[\"'`]"

var (
	// valueInScript matches from a var() to the end of its value or of its string.
	valueInScript = regexp.MustCompile("var\\((?:,\\s*|[^;\"'`\\n])*")
	// nameInScript matches a name, and any sign that the script adds to it.
	nameInScript = regexp.MustCompile(`(--(?:[\pL\w.-]|\\+\.)*)(\$\{|` + scriptQuote + `\s*\+)?`)

	// These match the text before a value or a name.
	commentLine = regexp.MustCompile(`(?:^|\n)[ \t]*(?://|/?\*).*$`)
	readingCall = regexp.MustCompile(`(?:var|getPropertyValue|removeProperty)\(\s*` + scriptQuote + `?$`)
	longerWord  = regexp.MustCompile(`(?:[\w}]|\+\s*` + scriptQuote + `)$`) // such as the class name block--modifier
)

// script scans code as plain text. Any name that is not just read counts as defined, since it may reach
// setProperty or a style by any path.
func (s *scan) script(text string, offset int) {
	const lookBehind = 200
	follows := func(at int, pattern *regexp.Regexp) bool { return pattern.MatchString(text[max(at-lookBehind, 0):at]) }
	for _, m := range valueInScript.FindAllStringIndex(text, -1) {
		var value scan
		if !follows(m[0], commentLine) {
			value.css(text[m[0]:m[1]], offset+m[0])
		}
		for _, u := range value.uses {
			u.inScript = true
			s.uses = append(s.uses, u)
		}
	}
	for _, m := range nameInScript.FindAllStringSubmatchIndex(text, -1) {
		switch name, isComputed := strings.ReplaceAll(text[m[2]:m[3]], `\`, ""), m[4] >= 0; {
		case follows(m[0], readingCall):
		case !isComputed && name != "--":
			s.definitions = append(s.definitions, name)
		case isComputed && !follows(m[0], longerWord):
			s.prefixes = append(s.prefixes, name)
		}
	}
}

// markup scans the attributes, styles and scripts of HTML or SVG. Its prose and comments use nothing.
func (s *scan) markup(text string, offset int) {
	tokens := html.NewTokenizer(strings.NewReader(text))
	var tag element // the start tag that came last, if nothing has followed it
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		raw := string(tokens.Raw())
		if kind == html.TextToken {
			s.content(&tag, raw, offset)
		}
		if tag = (element{}); kind == html.StartTagToken || kind == html.SelfClosingTagToken {
			tag.Token = tokens.Token()
			s.attributes(raw, offset)
		}
		if kind == html.SelfClosingTagToken { // in SVG
			tokens.NextIsNotRawText()
		}
		offset += len(raw)
	}
}

func (s *scan) content(of *element, text string, offset int) {
	switch kind := of.keyword("type"); {
	case of.Data == "style":
		s.css(strings.Replace(text, "<![CDATA[", "         ", 1), offset)
	case of.Data != "script", kind == "text/plain", strings.HasSuffix(kind, "markdown"):
	case strings.Contains(kind, "html"), strings.Contains(kind, "template"):
		s.markup(text, offset)
	default:
		s.script(text, offset)
	}
}

var (
	// attributeInTag finds the values in a tag, since the tokenizer does not say where they are.
	attributeInTag = regexp.MustCompile(`([^\s=/]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))`)
	// stylingAttribute matches those whose value is CSS: style, and SVG's presentation attributes.
	stylingAttribute = regexp.MustCompile(`^(?:style|(?:fill|stroke|font|stop|flood|marker|text|transform)(?:-.+)?|` +
		`(?:lighting-)?color|opacity|filter|mask|clip-path|[cr]?[xy]|r|width|height)$`)
	// scriptAttribute matches a handler, or a binding of Alpine or Vue.
	scriptAttribute    = regexp.MustCompile(`^on|^@|:style$`)
	characterReference = regexp.MustCompile(`&#?\w+;`)
)

func (s *scan) attributes(tag string, offset int) {
	if !strings.Contains(tag, "--") {
		return
	}
	for _, m := range attributeInTag.FindAllStringSubmatchIndex(tag, -1) {
		start, end := max(m[4], m[6], m[8]), max(m[5], m[7], m[9])
		value := characterReference.ReplaceAllStringFunc(tag[start:end], unescapeInPlace)
		switch name := strings.ToLower(tag[m[2]:m[3]]); {
		case stylingAttribute.MatchString(name), name == "class" && strings.Contains(value, "["): // Tailwind's arbitrary values
			s.css(value, offset+start)
		case scriptAttribute.MatchString(name):
			s.script(value, offset+start)
		}
	}
}

// unescapeInPlace pads what a character reference stands for, so that the text after it keeps its offset.
func unescapeInPlace(reference string) string {
	return (html.UnescapeString(reference) + strings.Repeat(" ", len(reference)))[:len(reference)]
}
