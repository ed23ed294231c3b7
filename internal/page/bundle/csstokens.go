package bundle

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// A cssToken is a part of some CSS, as it is written.
type cssToken struct {
	kind   css.TokenType
	text   string
	offset int
}

// splitCSS returns tokens that join to the same text.
func splitCSS(text string) (tokens []cssToken) {
	lexer, offset := css.NewLexer(parse.NewInputString(text)), 0
	for kind, data := lexer.Next(); kind != css.ErrorToken; kind, data = lexer.Next() {
		tokens = append(tokens, cssToken{kind, text[offset : offset+len(data)], offset})
		offset += len(data)
	}
	return tokens
}

// isBlank reports whether the token is white space or a comment.
func (t cssToken) isBlank() bool { return t.kind == css.WhitespaceToken || t.kind == css.CommentToken }

// function returns the name of the function that the token opens, in lower case, or "".
func (t cssToken) function() string {
	if t.kind != css.FunctionToken {
		return ""
	}
	return strings.ToLower(strings.TrimSuffix(t.value(), "("))
}

// isVar allows for Tailwind's classes, in which an underscore stands for a space.
func (t cssToken) isVar() bool {
	return t.function() == "var" || strings.HasSuffix(t.function(), "_var")
}

// variable returns the name of a CSS variable, or "" if the token is none.
func (t cssToken) variable() string {
	if (t.kind == css.CustomPropertyNameToken || t.kind == css.IdentToken) && strings.HasPrefix(t.value(), "--") {
		return t.value()
	}
	return ""
}

var cssEscape = regexp.MustCompile(`\\(?:([0-9A-Fa-f]{1,6})\s?|(.)|\n)`)

// value returns what a string or a name stands for.
func (t cssToken) value() string { return unquoteCSS(t.text) }

// unquoteCSS returns what a string, or a run of names, stands for.
func unquoteCSS(text string) string {
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") {
		text = strings.TrimSuffix(text[1:], text[:1])
	}
	if !strings.Contains(text, `\`) {
		return text
	}
	return cssEscape.ReplaceAllStringFunc(text, func(match string) string {
		parts := cssEscape.FindStringSubmatch(match)
		if code, err := strconv.ParseInt(parts[1], 16, 32); err == nil {
			return string(rune(code))
		}
		return parts[2]
	})
}

// url returns the argument of a url().
func (t cssToken) url() (string, bool) {
	if t.kind != css.URLToken {
		return "", false
	}
	_, inner, _ := strings.Cut(strings.TrimSuffix(t.text, ")"), "(")
	return unquoteCSS(strings.TrimSpace(inner)), true
}

// joinCSS is the inverse of splitCSS.
func joinCSS(tokens []cssToken) string {
	var text strings.Builder
	for _, t := range tokens {
		text.WriteString(t.text)
	}
	return text.String()
}
