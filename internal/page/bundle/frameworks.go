package bundle

import (
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// viteRoute is the remedy for sources that only their own compiler can read.
const viteRoute = `Build the view with Vite, and bundle what it writes. In synapsegen.yaml:
    before: [[npx, vite, build]]
    pages: [dist/index.html]
docs/bundle.md#vue-svelte-and-solid has the settings for Vite.`

var compiledLanguages = map[string]string{
	".vue": "Vue", ".svelte": "Svelte", ".scss": "Sass", ".sass": "Sass", ".less": "Less", ".styl": "Stylus",
}

func needsCompiler(what string) error {
	return problem.Problem{Text: what + " needs its own compiler, which bundle does not run", Remedy: viteRoute}
}

func isCompiled(path string) bool { return compiledLanguages[extension(path)] != "" }

func languageError(path string) error {
	return needsCompiler("a " + compiledLanguages[extension(path)] + " file")
}

// checkSolid refuses an import which shows that a file's JSX is Solid's. Compiled as React's, it
// throws or shows nothing. Only Solid's own "h" takes such calls.
func (b *build) checkSolid(args api.OnResolveArgs) error {
	if args.Path != "solid-js/jsx-runtime" && (args.Path != "solid-js/web" || !b.hasReactJSX(args.Importer)) {
		return nil
	}
	return needsCompiler("Solid's JSX")
}

func (b *build) hasReactJSX(path string) bool {
	const factory, solidH = "__synapseJSX", "solid-js/h"
	if loader := loaders[extension(path)]; loader != api.LoaderJSX && loader != api.LoaderTSX {
		return false
	}
	f, err := b.readText(path)
	if err != nil || strings.Contains(f.text, solidH) {
		return false
	}
	if b.config != "" {
		if config, err := b.readText(b.config); err != nil || strings.Contains(config.text, solidH) {
			return false
		}
	}
	options := api.TransformOptions{Loader: loaders[extension(path)], JSXFactory: factory, LogLevel: api.LogLevelSilent}
	return strings.Contains(string(api.Transform(f.text, options).Code), factory)
}

// Minifying renames an imported React, so one that keeps its name is a global.
var (
	globalReactCall = regexp.MustCompile(`(?:^|[^\w$.])(React)\.createElement\(`)
	definesReact    = regexp.MustCompile(`\bReact\b["'\]]*\s*[=:,}]`)
)

// checkReact warns of JSX that was compiled for a global React, in a page where nothing could define one.
func (b *build) checkReact() {
	if len(b.needs) > 0 { // a remote script may
		return
	}
	for _, p := range b.pieces {
		if p.script == nil || !strings.Contains(p.text, "React.createElement(") {
			continue
		}
		call := globalReactCall.FindStringSubmatchIndex(p.text)
		if call == nil || slices.ContainsFunc(b.pieces, func(p *piece) bool { return definesReact.MatchString(p.text) }) {
			continue
		}
		if at, ok := p.script.locate(p.text[:call[2]]); ok && !isInstalled(at.File) {
			b.warn(at, "this JSX is compiled as React's, but the page has no React",
				`Install React, or set "jsx": "react-jsx" and "jsxImportSource" in tsconfig.json. If it needs another compiler:`+"\n"+viteRoute)
		}
	}
}
