package bundle

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// inlineLoader picks the language of an inline script. JavaScript goes first, because TypeScript gives
// some of it another meaning.
func inlineLoader(e *element, code string) api.Loader {
	if loader, ok := loaders["."+e.keyword("lang")]; ok {
		if e.keyword("lang") == "js" && len(compact(code, api.LoaderJS).Errors) == 0 {
			return api.LoaderJS
		}
		return loader
	}
	// If none fits, the one that reads furthest has the error that the author needs to see.
	best, furthest := api.LoaderTS, api.Location{}
	for _, loader := range []api.Loader{api.LoaderJS, api.LoaderJSX, api.LoaderTS, api.LoaderTSX} {
		read := compact(code, loader)
		if len(read.Errors) > 0 {
			if at := read.Errors[0].Location; at != nil && cmp.Or(at.Line-furthest.Line, at.Column-furthest.Column) > 0 {
				best, furthest = loader, *at
			}
			continue
		}
		if isTyped := loader == api.LoaderTS || loader == api.LoaderTSX; isTyped || !hasTypeArguments(code, string(read.Code)) {
			return loader
		}
	}
	return best
}

func compact(code string, loader api.Loader) api.TransformResult {
	return api.Transform(code, api.TransformOptions{Loader: loader, MinifyWhitespace: true, LogLevel: api.LogLevelSilent})
}

var (
	comparisons = regexp.MustCompile(`[\w$]<([^<>();=]+(?:<[^();=]+)?)>`)
	typeName    = regexp.MustCompile(`(?:^|[^\w$.])(string|number|boolean|bigint|symbol|object|any|unknown|never|[A-Z]+[a-z][\w$]*)\b`)
)

// hasTypeArguments reports whether code that parses as JavaScript has a call such as f<string>(x). To
// JavaScript that compares with a type, which is no value, or with a class, which nobody intends.
func hasTypeArguments(code, asJavaScript string) bool {
	for _, m := range comparisons.FindAllStringSubmatch(asJavaScript, -1) {
		name := typeName.FindStringSubmatch(m[1])
		if name == nil || regexp.MustCompile(`(\b(var|let|const) |[,;{(]|^)`+regexp.QuoteMeta(name[1])+`[=,;)]`).MatchString(asJavaScript) {
			continue // it is a variable
		}
		for _, loader := range []api.Loader{api.LoaderTS, api.LoaderTSX} {
			if typed := compact(code, loader); len(typed.Errors) == 0 && !strings.Contains(string(typed.Code), m[0]) {
				return true
			}
		}
	}
	return false
}
