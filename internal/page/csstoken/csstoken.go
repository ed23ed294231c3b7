// Package csstoken splits CSS into tokens.
package csstoken

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// A Token is a part of some CSS, as it is written.
type Token struct {
	Kind   css.TokenType
	Text   string
	Offset int
}

// Split returns tokens that join to the same text.
func Split(text string) (tokens []Token) {
	lexer, offset := css.NewLexer(parse.NewInputString(text)), 0
	for kind, data := lexer.Next(); kind != css.ErrorToken; kind, data = lexer.Next() {
		tokens = append(tokens, Token{kind, text[offset : offset+len(data)], offset})
		offset += len(data)
	}
	return tokens
}

// IsBlank reports whether the token is white space or a comment.
func (t Token) IsBlank() bool { return t.Kind == css.WhitespaceToken || t.Kind == css.CommentToken }

// Function returns the name of the function that the token opens, in lower case, or "".
func (t Token) Function() string {
	if t.Kind != css.FunctionToken {
		return ""
	}
	return strings.ToLower(strings.TrimSuffix(t.Value(), "("))
}

var escape = regexp.MustCompile(`\\(?:([0-9A-Fa-f]{1,6})\s?|(.)|\n)`)

// Value returns what a string or a name stands for.
func (t Token) Value() string { return Unquote(t.Text) }

// Unquote returns what a string, or a run of names, stands for.
func Unquote(text string) string {
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") {
		text = strings.TrimSuffix(text[1:], text[:1])
	}
	if !strings.Contains(text, `\`) {
		return text
	}
	return escape.ReplaceAllStringFunc(text, func(match string) string {
		parts := escape.FindStringSubmatch(match)
		if code, err := strconv.ParseInt(parts[1], 16, 32); err == nil {
			return string(rune(code))
		}
		return parts[2]
	})
}

// URL returns the argument of a url().
func (t Token) URL() (string, bool) {
	if t.Kind != css.URLToken {
		return "", false
	}
	_, inner, _ := strings.Cut(strings.TrimSuffix(t.Text, ")"), "(")
	return Unquote(strings.TrimSpace(inner)), true
}

// Join is the inverse of Split.
func Join(tokens []Token) string {
	var text strings.Builder
	for _, t := range tokens {
		text.WriteString(t.Text)
	}
	return text.String()
}
