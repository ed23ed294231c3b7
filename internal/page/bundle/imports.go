package bundle

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// This file holds what an import means to a browser, where esbuild would follow the customs of packages.

// asInBrowser is the suffix of a file that esbuild would take for CommonJS, but that is to run as a module.
const asInBrowser = "?as-in-browser"

func isInstalled(path string) bool {
	return slices.Contains(strings.Split(filepath.ToSlash(path), "/"), "node_modules")
}

// resolveImport is resolve, with a browser's rules for the files that the author imports by their paths.
func (b *build) resolveImport(plugin api.PluginBuild, args api.OnResolveArgs) (api.OnResolveResult, error) {
	result, err := b.resolve(plugin, args)
	isImport := args.Kind == api.ResolveJSImportStatement || args.Kind == api.ResolveJSDynamicImport
	isAuthors := args.PluginData != (delegated{}) && !isInstalled(args.Importer)
	isSettled := result.External || result.Suffix != "" || result.PluginData != nil
	if err != nil || !isImport || !isAuthors || isSettled {
		return result, err
	}
	found := result
	if found.Path == "" {
		path := filepath.Join(args.ResolveDir, args.Path)
		file := imported(path, false)
		if !strings.HasPrefix(args.Path, ".") || file == "" || disk.IsFile(filepath.Join(path, "package.json")) {
			return result, nil
		}
		found.Path = disk.Real(file)
	}
	isPlainScript := extension(found.Path) == ".js" && len(args.With) == 0 && !b.isModuleScript(found.Path)
	switch {
	case isPlainScript && importsNothing(b.importerText(args), args.Path) && b.isBrowserLibrary(found.Path):
		found.Suffix = asInBrowser
		return found, nil
	case b.dropsFiles:
		return found, nil // esbuild asks no package.json about a path from a plugin
	}
	return result, nil
}

func (b *build) isModuleScript(path string) bool {
	return slices.ContainsFunc(b.modules, func(m module) bool { return m.path == path })
}

// ownPackageDropsFiles reports whether the author's package.json has "sideEffects", which lets esbuild skip imports.
func (b *build) ownPackageDropsFiles() bool {
	path := nearest(filepath.Dir(b.page.path), "package.json")
	if path == "" {
		return false
	}
	data, err := jsonfile.Read(path) // esbuild reports one that it cannot read
	return err == nil && strings.Contains(string(data), `"sideEffects"`)
}

func (b *build) importerText(args api.OnResolveArgs) string {
	if args.Namespace == inlineNamespace {
		return b.page.text
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if s, ok := b.sources[args.Importer]; ok {
		return s.text
	}
	return ""
}

var (
	staticImport  = regexp.MustCompile(`\bimport\s*$`)
	dynamicImport = regexp.MustCompile(`\bimport\(\s*$`)
	ownStatement  = regexp.MustCompile(`([;{}>\n]|^)\s*(await\s+)?import\(\s*$`)
	statementEnd  = regexp.MustCompile(`^\s*\)[ \t]*([;}<]|\n\s*[^\s.]|\s*$)`)
	ignoresResult = regexp.MustCompile(`^\s*\)\s*\.then\(\s*(async\s*)?(function\s*)?\(\)`)
)

// importsNothing reports whether code imports ref only to run it.
func importsNothing(code, ref string) bool {
	for _, quote := range []string{`"`, `'`} {
		for rest := code; ; {
			before, after, ok := strings.Cut(rest, quote+ref+quote)
			if !ok {
				break
			}
			before, rest = before[max(len(before)-80, 0):], after
			isStatement := ownStatement.MatchString(before) && !strings.Contains(before[strings.LastIndexAny(before, ";{}\n")+1:], "=>")
			isOnlyAwaited := dynamicImport.MatchString(before) && ignoresResult.MatchString(after)
			if staticImport.MatchString(before) || isOnlyAwaited || (isStatement && statementEnd.MatchString(after)) {
				return true
			}
		}
	}
	return false
}

var (
	usesCommonJS     = regexp.MustCompile(`\bmodule\.exports\b|\bexports[.\[]|\brequire\(`)
	looksForCommonJS = regexp.MustCompile(`\btypeof\s*\(?\s*(module|exports|require)\b`)
)

// isBrowserLibrary reports whether a file that a browser can run would pass for CommonJS with esbuild, as UMD does.
func (b *build) isBrowserLibrary(path string) bool {
	f, err := b.readText(path)
	if err != nil || !commonJSName.MatchString(f.text) || (usesCommonJS.MatchString(f.text) && !looksForCommonJS.MatchString(f.text)) {
		return false
	}
	built := api.Build(api.BuildOptions{
		Stdin: stdin(path, f.text, api.LoaderJS), Bundle: true, External: []string{"*"}, Metafile: true, LogLevel: api.LogLevelSilent,
	})
	var meta metafile
	_ = json.Unmarshal([]byte(built.Metafile), &meta) // there is none after an error, which the real build reports
	return meta.hasInput("cjs")
}

var commonJSName = regexp.MustCompile(`\b(this|module|exports)\b`)

// asModule keeps esbuild from taking a module that has no imports for CommonJS. One that looks for
// CommonJS finds none, and its require() calls name no file of the bundle.
func asModule(code string) string {
	if !commonJSName.MatchString(code) {
		return code
	}
	end := "\n;export {}"
	if looksForCommonJS.MatchString(code) {
		for _, name := range []string{"module", "exports", "require"} {
			if !regexp.MustCompile(`\b(let|const|import)\s+` + name + `\b`).MatchString(code) {
				end += ";var " + name
			}
		}
	}
	return code + end
}

// loadImport is load, except that an import's type attribute goes before the file's name.
func (b *build) loadImport(args api.OnLoadArgs) (api.OnLoadResult, error) {
	switch kind := args.With["type"]; kind {
	case "":
	case "css":
		return b.loadSheet(args.Path)
	case "bytes":
		data, err := b.read(args.Path)
		text := string(data)
		return api.OnLoadResult{Contents: &text, Loader: api.LoaderBinary}, err
	case "json", "text":
		f, err := b.readText(args.Path)
		if err != nil {
			return api.OnLoadResult{}, err
		}
		if kind == "text" {
			b.addSource(f, inHTML)
			return api.OnLoadResult{Contents: &f.text, Loader: api.LoaderText}, nil
		}
		b.addSource(f, inScript)
		return api.OnLoadResult{Contents: &f.text, Loader: api.LoaderJSON}, nil
	default:
		const remedy = `Use "css", "json", "text" or "bytes".`
		return api.OnLoadResult{}, problem.Problem{Text: "cannot import a file with the type " + jsString(kind), Remedy: remedy}
	}
	result, err := b.load(args)
	switch {
	case err != nil || result.Contents == nil:
	case args.Suffix == asInBrowser:
		*result.Contents = asModule(*result.Contents)
	case extension(args.Path) == ".css" && (result.Loader == api.LoaderCSS || result.Loader == api.LoaderDefault):
		*result.Contents = shieldCSS(*result.Contents)
	}
	return result, err
}
