package bundle

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// A result is what one run of esbuild made.
type result struct {
	code     *piece
	css      string
	isModule bool     // whether an input has imports or exports
	used     []string // the files that left code in the output
}

// esbuild runs a build with the options that all share. What has no position of its own is reported
// at fallback. The result is nil after an error.
func (b *build) esbuild(options api.BuildOptions, fallback Position) *result {
	dir := filepath.Dir(b.page.path)
	options.AbsWorkingDir, options.Outdir = dir, dir // nothing is written
	options.EntryNames = "[hash]"
	// MinifySyntax stays off: it merges and reorders CSS, so that another rule wins, and rounds its values.
	options.MinifyWhitespace = true
	if in := options.Stdin; in != nil && in.Loader == api.LoaderCSS {
		in.Contents = shieldCSS(in.Contents)
	}
	options.Sourcemap, options.SourcesContent = api.SourceMapExternal, api.SourcesContentExclude
	options.Metafile, options.LogLevel = true, api.LogLevelSilent
	options.AbsPaths = api.LogAbsPath | api.MetafileAbsPath
	options.Plugins = []api.Plugin{{Name: "pages", Setup: func(plugin api.PluginBuild) {
		plugin.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			b.importPaths.Store(args.Path, true)
			return b.resolveImport(plugin, args)
		})
		plugin.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: "file"}, b.loadImport)
		plugin.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: inlineNamespace}, b.loadInline)
	}}}
	built := api.Build(options)
	for _, m := range built.Warnings {
		b.warn(b.position(m.Location, fallback), m.Text, suggestion(m))
	}
	for _, m := range built.Errors {
		at := b.position(m.Location, fallback)
		var p problem.Problem
		if err, ok := m.Detail.(error); ok && errors.As(err, &p) {
			b.report(at, p)
			continue
		}
		remedy, isImport := b.importRemedy(m.Location)
		if !isImport {
			remedy = suggestion(m)
		}
		isScript := options.Stdin == nil || options.Stdin.Loader != api.LoaderCSS
		if !isImport && remedy == "" && isScript && b.hasPlainScript && at.File == b.page.name {
			remedy = languageRemedy
		}
		b.fail(at, m.Text, remedy)
	}
	if len(built.Errors) > 0 {
		return nil
	}
	r, err := b.collect(built)
	if err != nil {
		b.fail(fallback, "synapsegen has a bug: reading esbuild's output: "+err.Error(), "")
	}
	return r
}

// A metafile is esbuild's account of a build.
type metafile struct {
	Inputs  map[string]struct{ Format string }
	Outputs map[string]struct {
		Inputs map[string]struct{ BytesInOutput int }
	}
}

func (m metafile) hasInput(format string) bool {
	for _, input := range m.Inputs {
		if input.Format == format {
			return true
		}
	}
	return false
}

func (b *build) collect(built api.BuildResult) (*result, error) {
	r := &result{code: &piece{script: &sourceMap{}}}
	for _, out := range built.OutputFiles {
		switch text := strings.TrimSuffix(string(out.Contents), "\n"); {
		case strings.HasSuffix(out.Path, ".js"):
			r.code.text = text
		case strings.HasSuffix(out.Path, ".css"):
			r.css = showCustomValues(text)
		case strings.HasSuffix(out.Path, ".js.map"):
			if err := json.Unmarshal(out.Contents, r.code.script); err != nil {
				return nil, err
			}
		}
	}
	for i, source := range r.code.script.Sources {
		r.code.script.Sources[i] = b.sourceName(urlPath(source))
	}
	var meta metafile
	if err := json.Unmarshal([]byte(built.Metafile), &meta); err != nil {
		return nil, err
	}
	r.isModule = meta.hasInput("esm")
	for _, out := range meta.Outputs {
		for path, input := range out.Inputs {
			if input.BytesInOutput > 0 {
				r.used = append(r.used, filepath.FromSlash(path))
			}
		}
	}
	return r, nil
}

// sourceName turns esbuild's name for an input into the one for messages. It is empty for our own code.
func (b *build) sourceName(name string) string {
	switch {
	case strings.HasSuffix(name, "<stdin>"):
		return ""
	case strings.HasPrefix(name, inlineNamespace+":"):
		return b.page.name
	case filepath.IsAbs(name):
		return b.name(filepath.FromSlash(name))
	}
	return b.name(filepath.Join(filepath.Dir(b.page.path), name))
}

func (b *build) position(l *api.Location, fallback Position) Position {
	if l == nil || b.sourceName(l.File) == "" {
		return fallback
	}
	return Position{b.sourceName(l.File), l.Line, utf8.RuneCountInString(l.LineText[:min(l.Column, len(l.LineText))]) + 1}
}

// suggestion is all that we pass on of esbuild's advice. The rest is about its own options, which our users cannot set.
func suggestion(m api.Message) string {
	if m.Location == nil || len(m.Location.Suggestion) <= 1 {
		return ""
	}
	return "Did you mean " + m.Location.Suggestion + "?"
}

// importRemedy reports whether an error is at the path of an import, and says what may mend it.
// esbuild's errors have no ids, so this goes by what the plugin has seen.
func (b *build) importRemedy(l *api.Location) (remedy string, isImport bool) {
	if l == nil || l.Column+l.Length > len(l.LineText) {
		return "", false
	}
	marked := l.LineText[l.Column : l.Column+l.Length]
	ref := strings.Trim(strings.TrimPrefix(marked, "url("), "\"'` )")
	if _, ok := b.importPaths.Load(ref); !ok || ref == marked { // without quotes, it is a name in the code
		return "", false
	}
	if _, ok := b.unknownExtensions.Load(extension(urlPath(ref))); ok {
		return "Compile it to JavaScript or CSS first. To import a file as text, add ?raw to its path.", true
	}
	if strings.HasPrefix(ref, ".") {
		return "", true
	}
	paths := "No tsconfig.json was found to give it a path."
	if b.config != "" {
		paths = `The "paths" of ` + b.name(b.config) + " lead to no file for it."
	}
	return `Start the path of a file with "./". A package must be in node_modules, or in the page's import map.` + "\n" + paths, true
}

// inPlace returns a part of the page after as much blank space as puts it at its own line and column.
func (b *build) inPlace(content *piece) string {
	at := b.page.at(content.start)
	return strings.Repeat("\n", at.Line-1) + strings.Repeat(" ", at.Column-1) + content.text
}

// stdin makes a text the input of a build, under the name of the file that it comes from.
func stdin(path, text string, loader api.Loader) *api.StdinOptions {
	return &api.StdinOptions{Contents: text, Sourcefile: filepath.Base(path), ResolveDir: filepath.Dir(path), Loader: loader}
}
