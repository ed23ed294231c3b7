package bundle

import (
	"encoding/hex"
	"regexp"
	"strings"

	"github.com/tdewolff/parse/v2/css"
)

// A script reads a custom property as it was written, but esbuild respells quotes, escapes, comments
// and space, even when it does not minify. So such a value passes through esbuild inside a string.

const hiddenPrefix = "as-written:"

var (
	hiddenValue = regexp.MustCompile(`"` + hiddenPrefix + `([0-9a-f]*)"`)
	plainValue  = regexp.MustCompile(`^[\w#%.-]*(([(]|[)]*,? ?)[\w#%.-]+)*[)]*$`)
)

func hideCustomValues(text string) string {
	if !strings.Contains(text, "--") {
		return text
	}
	var out strings.Builder
	var before, last cssToken // the two latest tokens that are neither space nor comment
	for tokens := splitCSS(text); len(tokens) > 0; {
		t := tokens[0]
		out.WriteString(t.text)
		tokens = tokens[1:]
		if t.isBlank() {
			continue
		}
		startsDeclaration := before.text != "" && strings.ContainsAny(before.text[len(before.text)-1:], "{};(")
		if t.kind == css.ColonToken && strings.HasPrefix(last.text, "--") && startsDeclaration {
			value := tokens[:valueLength(tokens)]
			out.WriteString(hide(value))
			tokens = tokens[len(value):]
		}
		before, last = last, t
	}
	return out.String()
}

// valueLength counts the tokens of a declaration's value, up to its !important. It gives 0 for a broken one.
func valueLength(tokens []cssToken) int {
	depth := 0
	for i, t := range tokens {
		switch t.kind {
		case css.BadStringToken, css.BadURLToken:
			return 0
		case css.FunctionToken, css.LeftParenthesisToken, css.LeftBracketToken, css.LeftBraceToken:
			depth++
		case css.RightParenthesisToken, css.RightBracketToken, css.RightBraceToken:
			depth--
		}
		if depth < 0 || (depth == 0 && (t.text == ";" || t.text == "!")) {
			return i
		}
	}
	return 0
}

// hide leaves each url() for esbuild to resolve, and keeps the number of lines.
func hide(value []cssToken) string {
	text := joinCSS(value)
	if plainValue.MatchString(strings.TrimSpace(text)) && !strings.Contains(strings.ToLower(text), "url(") {
		return text
	}
	var out, run strings.Builder
	flush := func() {
		if run.Len() > 0 {
			out.WriteString(`"` + hiddenPrefix + hex.EncodeToString([]byte(run.String())) + `"`)
		}
		run.Reset()
	}
	for _, t := range value {
		if t.kind == css.URLToken {
			flush()
			out.WriteString(t.text)
		} else {
			run.WriteString(t.text)
		}
	}
	flush()
	return out.String() + strings.Repeat("\n", strings.Count(text, "\n")-strings.Count(out.String(), "\n"))
}

func showCustomValues(text string) string {
	return hiddenValue.ReplaceAllStringFunc(text, func(hidden string) string {
		value, err := hex.DecodeString(hiddenValue.FindStringSubmatch(hidden)[1])
		if err != nil {
			return hidden
		}
		return string(value)
	})
}
