package bundle

import "github.com/evanw/esbuild/pkg/api"

// loadInlineStyles gives a stylesheet as a string, with its imports and images, and does not apply it.
// Its fonts are loaded on import, since no URL in the string could load them.
func (b *build) loadInlineStyles(path string) api.OnLoadResult {
	at, code := Position{File: b.name(path)}, `export default ""`
	if built := b.esbuild(api.BuildOptions{EntryPoints: []string{modulePrefix + path}, Bundle: true, Tsconfig: b.config}, at); built != nil {
		css, fonts := b.extractFonts(built.css, at)
		code = fonts + "export default " + jsString(css)
	}
	return api.OnLoadResult{Contents: &code, Loader: api.LoaderJS}
}
