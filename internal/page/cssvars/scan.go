package cssvars

import (
	"regexp"
	"strings"
)

// A scan holds what one source says about variables.
type scan struct {
	uses        []use
	definitions []string
	prefixes    []string // of names that a script puts together
}

// A use is a var() with a whole name.
type use struct {
	name     string
	offset   int
	fallback bool
}

func scanSource(source Source) (s scan) {
	switch source.Kind {
	case CSS:
		s.css(source.Text, 0)
	case Script:
		s.script(source.Text, 0)
	case Markup:
		s.markup(source.Text)
	}
	return s
}

const (
	variable   = `--(?:[\w-]|[^\x00-\x7f]|\\+[^\w\s])*`
	cssComment = `/\*(?s:.*?)\*/`
)

var (
	// inert matches what CSS does not read as code. An escape is matched so that it opens no string.
	inert      = regexp.MustCompile(`\\.|` + cssComment + `|"(?:[^"\\\n]|\\\r?(?s:.))*"|'(?:[^'\\\n]|\\\r?(?s:.))*'|(?i:url)\([^"')]*\)`)
	usePattern = regexp.MustCompile(`(?:\b|_)(?i:var)\(\s*(` + variable + `)\s*([,)])`)
	// What precedes a declaration tells it from a selector such as .button--primary:hover.
	declaration = regexp.MustCompile(`(?:^|[\s;{}"'\x{FEFF}]|\\[nt])(` + variable + `)\s*:|(?i:@property)\s+(` + variable + `)`)
)

// css scans a stylesheet that starts at an offset in the source.
func (s *scan) css(text string, offset int) {
	s.rules(inert.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '\\' {
			return match
		}
		return blank(match)
	}), offset)
}

// rules scans CSS that has no comments.
func (s *scan) rules(text string, offset int) {
	if !strings.Contains(text, "--") {
		return
	}
	for _, m := range usePattern.FindAllStringSubmatchIndex(text, -1) {
		s.uses = append(s.uses, use{name: unescape(text[m[2]:m[3]]), offset: offset + m[2], fallback: text[m[4]] == ','})
	}
	for _, m := range declaration.FindAllStringSubmatch(text, -1) {
		s.definitions = append(s.definitions, unescape(m[1]+m[2]))
	}
}

// blank hides text and keeps the offsets of what follows it.
func blank(text string) string { return strings.Repeat(" ", len(text)) }

// unescape gives the name that a script would use for one such as --space-1\.5.
func unescape(name string) string { return strings.ReplaceAll(name, `\`, "") }
