// Package ownscript turns our own TypeScript, in memory, into one minified script, with esbuild.
package ownscript

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/tdewolff/minify/v2/js"

	"github.com/synapsegen/synapsegen/internal/shared/invisible"
)

// Script bundles entry. sources holds every module by its path. The result is safe
// inside a <script> element.
func Script(entry string, sources map[string][]byte) ([]byte, error) {
	script, err := build(entry, sources, "")
	return inert(script), err
}

// privateMembers matches the members that only the clients' own modules use.
const privateMembers = "^(post|shakeHands|sift|track|outputs|echoed|ended|endedAt|send|args|update|themeState|context)$"

// Client is [Script] for the inline clients, which have a size budget. It shortens private members,
// and then renames locals so that nested functions share a few names, which gzip packs better.
func Client(entry string, sources map[string][]byte) ([]byte, error) {
	script, err := build(entry, sources, privateMembers)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	if err := (&js.Minifier{Version: 2022}).Minify(nil, &packed, bytes.NewReader(script), nil); err != nil {
		return nil, fmt.Errorf("synapsegen has a bug: minifying %s: %w", entry, err)
	}
	// The minifier turns escapes back into raw characters. Without the semicolon, a script joined to
	// this one would be read as a call of it.
	return inert([]byte(invisible.Escape(packed.String()) + ";\n")), nil
}

var markup = regexp.MustCompile(`(?i)<(!--|/script)`)

// inert escapes what would change where the HTML parser ends a script element.
func inert(script []byte) []byte { return markup.ReplaceAll(script, []byte(`\x3C$1`)) }

func build(entry string, sources map[string][]byte, shortenMembers string) ([]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{entry},
		Bundle:            true,
		Format:            api.FormatIIFE,
		Target:            api.ES2022,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		MangleProps:       shortenMembers,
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
	return result.OutputFiles[0].Contents, nil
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
			name := path.Join(path.Dir(args.Importer), args.Path)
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
