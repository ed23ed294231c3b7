package bundle

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

type cssToken struct {
	kind css.TokenType
	text string
}

// cssTokens splits CSS into tokens that join to the same text.
func cssTokens(text string) (tokens []cssToken) {
	lexer := css.NewLexer(parse.NewInputString(text))
	for kind, data := lexer.Next(); kind != css.ErrorToken; kind, data = lexer.Next() {
		tokens = append(tokens, cssToken{kind, string(data)})
	}
	return tokens
}

func (t cssToken) url() (string, bool) {
	if t.kind != css.URLToken {
		return "", false
	}
	_, inner, _ := strings.Cut(strings.TrimSuffix(t.text, ")"), "(")
	return cssText(strings.TrimSpace(inner)), true
}

var cssEscape = regexp.MustCompile(`\\(?:([0-9A-Fa-f]{1,6})\s?|(.))`)

// cssText returns what a string, or a run of identifiers, stands for.
func cssText(text string) string {
	if len(text) >= 2 && (text[0] == '"' || text[0] == '\'') {
		text = text[1 : len(text)-1]
	}
	return cssEscape.ReplaceAllStringFunc(text, func(escape string) string {
		parts := cssEscape.FindStringSubmatch(escape)
		if code, err := strconv.ParseInt(parts[1], 16, 32); err == nil {
			return string(rune(code))
		}
		return parts[2]
	})
}

func joinTokens(tokens []cssToken) string {
	var text strings.Builder
	for _, t := range tokens {
		text.WriteString(t.text)
	}
	return text.String()
}
