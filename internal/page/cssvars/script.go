package cssvars

import (
	"regexp"
	"strings"
)

var (
	// token matches the next comment, string on one line, or character that can change what follows.
	// A quote that its line does not close, as in the text of JSX, is passed over.
	token        = regexp.MustCompile(`//.*|` + cssComment + `|"(?:[^"\\\n]|\\\r?(?s:.))*"|'(?:[^'\\\n]|\\\r?(?s:.))*'|[{}/` + "`]")
	templatePart = regexp.MustCompile(`^((?s:\\.|.)*?)(\$\{|` + "`|$)")
	regexLiteral = regexp.MustCompile(`^/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\[\n])+/`)
	// beforeValue matches code after which a slash starts a regular expression.
	beforeValue = regexp.MustCompile(`(?:^|[(,=:\[!&|?;{]|=>|\breturn)\s*$`)
	// beforeRead matches code after which a name is only looked up.
	beforeRead   = regexp.MustCompile(`(?:getPropertyValue|removeProperty)\(\s*$`)
	comment      = regexp.MustCompile(cssComment)
	wholeName    = regexp.MustCompile(`^` + variable + `$`)
	trailingName = regexp.MustCompile(`(?:^|[\s;{"'])(` + variable + `)$`)
)

// script scans the strings of a script. It does not parse, so that one rule serves every dialect
// and positions are those of the user's file.
func (s *scan) script(text string, offset int) {
	if !strings.Contains(text, "--") {
		return
	}
	var braces []bool // for each one that is open, whether it is that of a template's ${
	for at := 0; ; {
		m := token.FindStringIndex(text[at:])
		if m == nil {
			return
		}
		start := at + m[0]
		at += m[1]
		before := text[max(0, start-lookBehind):start]
		inTemplate := text[start] == '`'
		switch text[start] {
		case '"', '\'':
			if isApostrophe(text[:start+1]) {
				at = start + 1
				continue
			}
			continued := strings.HasPrefix(strings.TrimSpace(text[at:]), "+")
			s.literal(text[start+1:at-1], offset+start+1, before, continued)
		case '/':
			if at == start+1 && beforeValue.MatchString(before) {
				at = max(at, start+len(regexLiteral.FindString(text[start:])))
			} else if strings.HasSuffix(before, "http:") || strings.HasSuffix(before, "https:") {
				at = min(at, start+2) // a URL in the text of JSX
			}
		case '{':
			braces = append(braces, false)
		case '}':
			if last := len(braces) - 1; last >= 0 {
				inTemplate, braces = braces[last], braces[:last]
			}
		}
		if inTemplate {
			part := templatePart.FindStringSubmatch(text[at:])
			continued := part[2] == "${"
			if text[start] == '}' {
				before = "+" // the text is joined to the value before it
			}
			s.literal(part[1], offset+at, before, continued)
			if at += len(part[0]); continued {
				braces = append(braces, true)
			}
		}
	}
}

// lookBehind is how many bytes before a token are enough to judge it.
const lookBehind = 64

var (
	inWord       = regexp.MustCompile(`\pL'$`)
	keywordQuote = regexp.MustCompile(`\b(?:return|case|from|import|in|of|typeof|else|default|throw|yield|await)'$`)
)

// isApostrophe reports whether code ends in a quote that belongs to a word in the text of JSX.
func isApostrophe(code string) bool {
	code = code[max(0, len(code)-lookBehind):]
	return inWord.MatchString(code) && !keywordQuote.MatchString(code)
}

// literal scans the content of a string. A string that is just a name counts as a definition, since
// it may reach setProperty or a style object by any path. One that is continued is joined to a value.
func (s *scan) literal(text string, offset int, before string, continued bool) {
	if !strings.Contains(text, "--") || beforeRead.MatchString(before) {
		return
	}
	// The end of a class name, as in block + "--" + modifier, starts no variable.
	suffix := wholeName.MatchString(text) && strings.HasSuffix(strings.TrimSpace(before), "+")
	if m := trailingName.FindStringSubmatch(text); continued && m != nil && !suffix {
		s.prefixes = append(s.prefixes, unescape(m[1]))
	} else if wholeName.MatchString(text) {
		s.definitions = append(s.definitions, unescape(text))
	}
	// Quotes stay, because the string may be markup with attributes.
	s.rules(comment.ReplaceAllStringFunc(text, blank), offset)
}
