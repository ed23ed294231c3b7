// Package bundle turns TypeScript in memory into one minified script, with esbuild.
package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// Script bundles entry. sources holds every module by its base name, so folders in an import play
// no part. The result is safe inside a <script> element.
func Script(entry string, sources map[string][]byte) ([]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{entry},
		Bundle:            true,
		Format:            api.FormatIIFE,
		Target:            api.ES2022,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		LegalComments:     api.LegalCommentsNone,
		TsconfigRaw:       "{}",
		LogLevel:          api.LogLevelSilent,
		Plugins:           []api.Plugin{fromMemory(sources)},
	})
	var errs []error
	for _, message := range result.Errors {
		errs = append(errs, fmt.Errorf("synapsegen has a bug: bundling %s: %s", entry, message.Text))
	}
	if errs != nil {
		return nil, errors.Join(errs...)
	}
	// esbuild escapes </script. It leaves <!--, which changes where the HTML parser ends the element.
	return bytes.ReplaceAll(result.OutputFiles[0].Contents, []byte("<!--"), []byte(`\x3C!--`)), nil
}

var (
	wireConstant = regexp.MustCompile(`(?m)^export const (\w+) = (".*");$`)
	wireUse      = regexp.MustCompile(`\bwire\.\w+`)
)

// InlineWire puts each string constant of wire.ts where the other modules use it. esbuild does that
// only for a const enum, which TypeScript's erasableSyntaxOnly would forbid in users' builds. Then
// result[wire.TOOL_FAILED] minifies to a plain property access.
func InlineWire(sources map[string][]byte) {
	literals := map[string][]byte{}
	for _, match := range wireConstant.FindAllSubmatch(sources["wire.ts"], -1) {
		literals["wire."+string(match[1])] = match[2]
	}
	for name, source := range sources {
		if !bytes.Contains(source, []byte("import * as wire")) {
			continue
		}
		sources[name] = wireUse.ReplaceAllFunc(source, func(use []byte) []byte {
			if literal, ok := literals[string(use)]; ok {
				return literal
			}
			return use
		})
	}
}

func fromMemory(sources map[string][]byte) api.Plugin {
	return api.Plugin{Name: "memory", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			name := path.Base(args.Path)
			return api.OnResolveResult{Path: strings.TrimSuffix(name, path.Ext(name)) + ".ts", Namespace: "memory"}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			source, ok := sources[args.Path]
			if !ok {
				return api.OnLoadResult{}, fmt.Errorf("no module %s", args.Path)
			}
			contents := string(source)
			return api.OnLoadResult{Contents: &contents, Loader: api.LoaderTS}, nil
		})
	}}
}
