package bundle

import (
	"path/filepath"
	"regexp"

	"github.com/evanw/esbuild/pkg/api"
	"golang.org/x/net/html"
)

func (b *build) style(e *element, content *piece) {
	if kind := e.keyword("type"); kind != "" && kind != "text/css" {
		b.addElement(e, content)
		return
	}
	b.noteTailwind(b.page, content.start, content.text)
	b.bundleStyles(e, api.BuildOptions{Stdin: stdin(b.page.path, spellOutURLs(b.inPlace(content)), api.LoaderCSS)})
}

// linkedStyle turns a <link> into a <style>, which keeps attributes such as media and id.
func (b *build) linkedStyle(e *element) {
	path, err := b.find(filepath.Dir(b.page.path), e.get("href"))
	if err != nil {
		b.report(e.at("href"), err)
		return
	}
	if isCompiled(path) {
		b.report(e.at("href"), languageError(path))
		return
	}
	if extension(path) != ".css" {
		b.fail(e.at("href"), "a stylesheet must be a .css file", "Compile it to CSS first.")
		return
	}
	e.Data, e.Type = "style", html.StartTagToken
	e.remove(append([]string{"rel", "type", "as"}, fetchAttributes...)...)
	b.bundleStyles(e, api.BuildOptions{EntryPoints: []string{modulePrefix + path}})
}

func (b *build) bundleStyles(e *element, options api.BuildOptions) {
	options.Bundle, options.MinifyIdentifiers = true, true
	if built := b.esbuild(options, e.at("")); built != nil {
		b.pieces = append(b.pieces, b.finishStyles(e.tag(), built.css, e.at(""))...)
	}
}

var styleEnd = regexp.MustCompile(`(?i)<(/style)`)

// finishStyles returns a style element, followed by the script for its fonts if it has any.
func (b *build) finishStyles(tag *piece, css string, at Position) []*piece {
	b.refuseLocalURLs(css, at)
	css, fonts := b.extractFonts(css, at)
	pieces := []*piece{tag, {text: styleEnd.ReplaceAllString(css, `<\$1`) + "</style>"}}
	if fonts != "" {
		pieces = append(pieces, &piece{text: "<script>" + fonts + "</script>"})
	}
	return pieces
}
