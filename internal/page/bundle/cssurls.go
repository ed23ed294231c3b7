package bundle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"
)

// A cssURL is a token that names a file.
type cssURL struct {
	cssToken
	ref string
	in  string // for a string, the function or the rule that makes it a URL
}

// urlsIn finds every URL in some CSS, except those that only name a namespace or test a browser.
func urlsIn(text string) (urls []cssURL) {
	open, rule := []string{""}, ""
	var previous cssToken
	for _, t := range splitCSS(text) {
		ref, isURL := t.url()
		switch in := strings.TrimPrefix(open[len(open)-1], "-webkit-"); {
		case t.isBlank():
			continue
		case t.kind == css.AtKeywordToken:
			rule = strings.ToLower(t.text)
		case t.kind == css.LeftBraceToken, t.kind == css.RightBraceToken, t.kind == css.SemicolonToken:
			rule = ""
		case t.kind == css.FunctionToken, t.kind == css.LeftParenthesisToken:
			open = append(open, t.function())
		case t.kind == css.RightParenthesisToken && len(open) > 1:
			open = open[:len(open)-1]
		case rule != "" && rule != "@import":
		case isURL:
			urls = append(urls, cssURL{t, ref, ""})
		case t.kind == css.StringToken && slices.Contains([]string{"image-set", "image", "src"}, in):
			urls = append(urls, cssURL{t, t.value(), in + "()"})
		case t.kind == css.StringToken && strings.EqualFold(previous.text, "@import"):
			urls = append(urls, cssURL{t, t.value(), "@import"})
		}
		previous = t
	}
	return urls
}

func rewriteURLs(text string, rewrite func(cssURL) string) string {
	var out strings.Builder
	copied := 0
	for _, u := range urlsIn(text) {
		out.WriteString(text[copied:u.offset] + rewrite(u))
		copied = u.offset + len(u.text)
	}
	return out.String() + text[copied:]
}

var quoteInCSS = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// replaceURLs passes each URL of some CSS through replace.
func replaceURLs(text string, replace func(string) string) string {
	return rewriteURLs(text, func(u cssURL) string {
		switch replaced := replace(u.ref); {
		case replaced == u.ref:
			return u.text
		case u.in != "":
			return `"` + quoteInCSS.Replace(replaced) + `"`
		default:
			return `url("` + quoteInCSS.Replace(replaced) + `")`
		}
	})
}

// spellOutURLs puts the bare strings of image-set() in url(), which means the same, so that esbuild resolves them.
func spellOutURLs(text string) string {
	if !strings.Contains(strings.ToLower(text), "image-set(") {
		return text
	}
	return rewriteURLs(text, func(u cssURL) string {
		if u.in == "image-set()" {
			return "url(" + u.text + ")"
		}
		return u.text
	})
}

// refuseLocalURLs reports the files that bundled CSS still names.
func (b *build) refuseLocalURLs(text string, at Position) {
	for _, u := range urlsIn(text) {
		if isLocal(u.ref) && u.in != "@import" { // those have had their message
			b.fail(at, fmt.Sprintf("cannot bundle %q in the form that these styles name it", u.ref), "Put it in a plain url().")
		}
	}
}
