package bundle

import (
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/synapsegen/synapsegen/internal/page/csstoken"
)

type cssToken struct {
	kind css.TokenType
	text string
}

// cssTokens splits CSS into tokens that join to the same text.
func cssTokens(text string) (tokens []cssToken) {
	for _, t := range csstoken.Split(text) {
		tokens = append(tokens, cssToken{t.Kind, t.Text})
	}
	return tokens
}

func (t cssToken) url() (string, bool) { return csstoken.Token{Kind: t.kind, Text: t.text}.URL() }

// cssText returns what a string, or a run of identifiers, stands for.
func cssText(text string) string { return csstoken.Unquote(text) }

func joinTokens(tokens []cssToken) string {
	var text strings.Builder
	for _, t := range tokens {
		text.WriteString(t.text)
	}
	return text.String()
}
