package cssvars

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/synapsegen/synapsegen/internal/page/csstoken"
)

// hole stands for a value that a script joins to a string. CSS reads it as a letter.
const hole = "\uE000"

// meaningful returns the tokens of some CSS, without its white space and comments.
func meaningful(text string) []csstoken.Token {
	return slices.DeleteFunc(csstoken.Split(strings.Replace(text, "\uFEFF", "   ", 1)), csstoken.Token.IsBlank)
}

// nameIn returns the variable that a token names, or "".
func nameIn(t csstoken.Token) string {
	if t.Kind != css.CustomPropertyNameToken && t.Kind != css.IdentToken {
		return ""
	}
	if name := strings.TrimLeft(t.Value(), hole); strings.HasPrefix(name, "--") {
		return name
	}
	return ""
}

// isVar allows for Tailwind's classes, in which an underscore stands for a space.
func isVar(t csstoken.Token) bool {
	name := t.Function()
	return name == "var" || strings.HasSuffix(name, "_var") || strings.HasSuffix(name, hole+"var")
}

// css scans a stylesheet, some declarations or a value.
func (s *scan) css(text span) {
	if !text.mayHaveNames() {
		return
	}
	tokens := meaningful(text.text)
	peek := func(i int) csstoken.Token {
		if i < 0 || i >= len(tokens) {
			return csstoken.Token{Kind: css.SemicolonToken}
		}
		return tokens[i]
	}
	within := []*use{nil} // for each open parenthesis, the nearest var() around it
	for i := 0; i < len(tokens); i++ {
		t, around := tokens[i], within[len(within)-1]
		first := slices.Contains([]css.TokenType{css.SemicolonToken, css.LeftBraceToken, css.RightBraceToken, css.LeftBracketToken}, peek(i-1).Kind) ||
			strings.HasSuffix(peek(i-1).Text, hole)
		switch name := nameIn(t); {
		case t.Kind == css.AtKeywordToken && first:
			i += s.atRule(tokens[i:])
		case name != "" && (first || strings.HasPrefix(t.Text, hole)) && peek(i+1).Kind == css.ColonToken:
			s.define(name)
		case isVar(t):
			u := use{name: nameIn(peek(i + 1)), fallback: peek(i+2).Kind == css.CommaToken, behind: around}
			if u.name == "" || strings.Contains(peek(i+1).Text, hole) {
				u.name = hole // a script picks it
			} else if u.fallback || peek(i+2).Kind == css.RightParenthesisToken {
				u.offset = text.offset(peek(i + 1).Offset)
				s.uses = append(s.uses, u)
			}
			within = append(within, &u)
		case t.Kind == css.FunctionToken, t.Kind == css.LeftParenthesisToken:
			within = append(within, around)
		case t.Kind == css.RightParenthesisToken && len(within) > 1:
			within = within[:len(within)-1]
		case t.Kind == css.RightBraceToken:
			within = within[:1]
		}
	}
}

// atRule reads the start of an at-rule, and returns the index of its last token that gives no element a
// style: a condition only asks about a variable, and @property only describes one.
func (s *scan) atRule(tokens []csstoken.Token) int {
	rule := strings.ToLower(tokens[0].Text)
	for i, t := range tokens {
		switch {
		case rule == "@property" && t.Kind != css.RightBraceToken:
			if i == 1 && nameIn(t) != "" {
				s.define(nameIn(t))
			}
		case t.Kind == css.LeftBraceToken, t.Kind == css.RightBraceToken, t.Kind == css.SemicolonToken:
			return i
		case (rule == "@function" || rule == "@mixin") && i > 1 && nameIn(t) != "" && !isVar(tokens[i-1]): // a parameter
			s.define(nameIn(t))
		}
	}
	return len(tokens)
}

func (s *scan) define(name string) {
	if prefix, _, computed := strings.Cut(name, hole); computed {
		s.prefixes = append(s.prefixes, prefix)
	} else {
		s.definitions = append(s.definitions, name)
	}
}
