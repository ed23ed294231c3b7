package cssvars

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/synapsegen/synapsegen/internal/page/csstoken"
)

var scriptEscape = regexp.MustCompile(`\\(?:x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|\r\n|(?s:.))`)

func unescapeScript(escape string) string {
	if char, _, _, err := strconv.UnquoteChar(escape, 0); err == nil {
		return string(char)
	}
	return strings.TrimLeft(escape[1:], "\r\n")
}

var (
	// opensTag matches markup. In CSS, a "<" comes only after a brace or a parenthesis.
	opensTag = regexp.MustCompile(`^(?:[^{(]|var\()*<[a-zA-Z!]|</[a-zA-Z][\w-]*>[^)]*$`)
	// insideTag matches a string that goes on with a tag which another has opened.
	insideTag = regexp.MustCompile(`^[^<{(]*\b(?:style|fill|stroke)=["']`)
)

// literal scans the value of a script's string, which may be CSS, markup, a name or a sentence.
func (s *scan) literal(text span) {
	if !text.mayHaveNames() {
		return
	}
	s.names(text.text)
	switch inside := insideTag.MatchString(text.text); {
	case inside || opensTag.MatchString(text.text):
		// The string may start or end in the middle of a tag.
		opening := ""
		if inside {
			opening = "<a "
		}
		s.markup(span{opening + text.text + `"'>`, func(i int) int { return text.offset(i - len(opening)) }})
	case !isSentence(meaningful(text.text)):
		s.css(text)
	}
}

// isSentence reports whether a text has more words in a row than a value with a variable has, or a full stop.
func isSentence(tokens []csstoken.Token) bool {
	words, most := 0, 0
	for _, t := range tokens {
		switch {
		case t.Kind == css.LeftBraceToken, t.Kind == css.SemicolonToken, t.Kind == css.LeftBracketToken:
			return false
		case t.Kind == css.IdentToken && !strings.Contains(t.Text, hole):
			words++
		default:
			words = 0
		}
		most = max(most, words)
	}
	return most >= 4 || len(tokens) > 0 && slices.Contains([]string{".", "?", "!"}, tokens[len(tokens)-1].Text)
}

// mayBeSet matches a name that is a whole string, that a colon follows, or that a script completes.
var mayBeSet = regexp.MustCompile(`^(` + looseName + `)$|(?:^|[\s;{"'\[])(` + looseName + `)(?:["']?\s*:|` + hole + `)|^` + hole + `(` + looseName + `)\s*:`)

const looseName = `--(?:[\w.-]|\\.|[^\x00-\x7f` + hole + `])*`

// names finds what a string may define. It is generous, since a name may reach setProperty or a style by any path.
func (s *scan) names(text string) {
	for _, m := range mayBeSet.FindAllStringSubmatch(text, -1) {
		name := csstoken.Unquote(m[1] + m[2] + m[3])
		if strings.HasSuffix(m[0], hole) {
			name += hole
		}
		s.define(name)
	}
}
