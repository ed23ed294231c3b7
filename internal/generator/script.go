package generator

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// Script bundles entry. sources holds every module by its path, and importing a stylesheet gives its
// text. The result is safe inside a <script> element.
func Script(entry string, sources map[string][]byte) ([]byte, error) {
	bundled := api.Build(api.BuildOptions{
		EntryPoints: []string{entry},
		Bundle:      true,
		Format:      api.FormatIIFE,
		Target:      api.ES2022,
		TsconfigRaw: "{}",
		Plugins:     []api.Plugin{fromMemory(sources)},
	})
	if len(bundled.Errors) > 0 {
		return nil, fmt.Errorf("synapsegen has a bug: bundling %s: %s", entry, bundled.Errors[0].Text)
	}
	// esbuild picks short names by the letters in all that it reads. Minifying in a step of its own
	// keeps a script the same when only unused code has changed.
	code, constants := cutConstants(string(bundled.OutputFiles[0].Contents))
	minified := api.Transform(code, api.TransformOptions{
		Define:            constants,
		Target:            api.ES2022,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
	})
	if len(minified.Errors) > 0 {
		return nil, fmt.Errorf("synapsegen has a bug: minifying %s: %s", entry, minified.Errors[0].Text)
	}
	return markup.ReplaceAll(minified.Code, []byte(`\x3C$1`)), nil
}

// constant matches a string that is named in capitals, as esbuild prints it at the top level of a bundle.
var constant = regexp.MustCompile(`(?m)^  var ([A-Z][A-Z\d_]*) = ("[^"\\]*");$`)

// cutConstants takes the constants out of a bundle, and returns their values by name. By itself, esbuild
// inlines no string of more than three characters, so each name on the wire would stay a variable.
func cutConstants(bundle string) (rest string, values map[string]string) {
	values = map[string]string{}
	for _, match := range constant.FindAllStringSubmatch(bundle, -1) {
		values[match[1]] = match[2]
	}
	return constant.ReplaceAllString(bundle, ""), values
}

// markup matches what would change where the HTML parser ends a script element.
var markup = regexp.MustCompile(`(?i)<(!--|/script)`)

func fromMemory(sources map[string][]byte) api.Plugin {
	return api.Plugin{Name: "memory", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			name := path.Join(path.Dir(args.Importer), args.Path)
			if stem, ok := strings.CutSuffix(name, ".js"); ok {
				name = stem + ".ts"
			}
			return api.OnResolveResult{Path: name, Namespace: "memory"}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			source, ok := sources[args.Path]
			if !ok {
				return api.OnLoadResult{}, fmt.Errorf("no module %s", args.Path)
			}
			contents := string(source)
			if path.Ext(args.Path) == ".css" {
				css := api.Transform(contents, api.TransformOptions{Loader: api.LoaderCSS, MinifyWhitespace: true, MinifySyntax: true})
				contents = strings.TrimSpace(string(css.Code))
				return api.OnLoadResult{Contents: &contents, Loader: api.LoaderText, Errors: css.Errors}, nil
			}
			return api.OnLoadResult{Contents: &contents, Loader: api.LoaderTS}, nil
		})
	}}
}
