package bundle

import (
	"path/filepath"
	"regexp"
	"strings"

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

// stylesForScript bundles a stylesheet that a script takes as a value. It returns the styles as a string
// literal, and the statements that load their fonts, which no URL in that string could.
func (b *build) stylesForScript(path string, at Position) (literal, fonts string) {
	var text string
	options := api.BuildOptions{EntryPoints: []string{modulePrefix + path}, Bundle: true, Tsconfig: b.config}
	if built := b.esbuild(options, at); built != nil {
		text, fonts = b.extractFonts(built.css, at)
	}
	return jsString(text), fonts
}

// loadInlineStyles returns a module whose default export is the text of a stylesheet, which is not applied to the page.
func (b *build) loadInlineStyles(path string) api.OnLoadResult {
	literal, fonts := b.stylesForScript(path, Position{File: b.name(path)})
	code := fonts + "export default " + literal
	return api.OnLoadResult{Contents: &code, Loader: api.LoaderJS}
}

// loadSheet is loadInlineStyles for a CSSStyleSheet.
func (b *build) loadSheet(path string) (api.OnLoadResult, error) {
	f, err := b.readText(path)
	if err != nil {
		return api.OnLoadResult{}, err
	}
	for _, t := range splitCSS(f.text) {
		if strings.EqualFold(t.text, "@import") {
			b.fail(f.at(t.offset), `a browser ignores @import in a stylesheet that is imported with the type "css"`,
				"Import each stylesheet from the script.")
		}
	}
	literal, fonts := b.stylesForScript(path, f.at(0))
	code := fonts + "const sheet = new CSSStyleSheet(); sheet.replaceSync(" + literal + "); export default sheet"
	return api.OnLoadResult{Contents: &code, Loader: api.LoaderJS}, nil
}
