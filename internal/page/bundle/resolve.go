package bundle

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// delegated marks a path that resolve has handed back to esbuild.
type delegated struct{}

func delegate(plugin api.PluginBuild, kind api.ResolveKind, dir, path string) api.ResolveResult {
	return plugin.Resolve(path, api.ResolveOptions{ResolveDir: dir, Kind: kind, PluginData: delegated{}})
}

// inMarkup marks a file that the page's own markup names.
type inMarkup struct{}

// resolve treats imports as the URLs that they are to a browser. An empty result leaves one to esbuild.
func (b *build) resolve(plugin api.PluginBuild, args api.OnResolveArgs) (api.OnResolveResult, error) {
	ref, dir := args.Path, args.ResolveDir
	switch {
	case args.PluginData == delegated{}:
		return api.OnResolveResult{}, nil
	case strings.HasPrefix(ref, inlineNamespace+":"):
		return api.OnResolveResult{Path: strings.TrimPrefix(ref, inlineNamespace+":"), Namespace: inlineNamespace}, nil
	case strings.HasPrefix(ref, modulePrefix):
		return api.OnResolveResult{Path: strings.TrimPrefix(ref, modulePrefix), PluginData: inMarkup{}}, nil
	case args.Kind == api.ResolveCSSURLToken:
		return b.resolveURL(plugin, args)
	}
	isCSS := args.Kind == api.ResolveCSSImportRule || args.Kind == api.ResolveCSSComposesFrom
	if mapped, ok := b.mapImport(ref); ok && !isCSS {
		ref, dir = mapped, filepath.Dir(b.page.path)
	}
	if b.needResource(ref) || (isCSS && ref == tailwindPackage) { // checkTailwind refuses that one
		return api.OnResolveResult{Path: ref, External: true}, nil
	}
	if !strings.HasPrefix(ref, "/") && !strings.HasPrefix(ref, ".") {
		if isCSS && disk.IsFile(filepath.Join(dir, urlPath(ref))) {
			return api.OnResolveResult{Path: disk.Real(filepath.Join(dir, urlPath(ref)))}, nil
		}
		return api.OnResolveResult{}, b.checkSolid(args)
	}
	if ref == args.Path && !strings.HasPrefix(ref, "/") && (ref == urlPath(ref) || disk.IsFile(filepath.Join(dir, ref))) {
		if path := filepath.Join(dir, ref); imported(path, isCSS) == "" {
			b.watch(path)
		}
		return api.OnResolveResult{}, nil // esbuild then keeps what package.json says about the file
	}
	for _, root := range b.roots(dir, ref) {
		path := filepath.Join(root, urlPath(ref))
		if file := imported(path, isCSS); file != "" && !disk.IsFile(filepath.Join(path, "package.json")) {
			return api.OnResolveResult{Path: disk.Real(file), Suffix: query(ref)}, nil
		}
		if _, err := os.Stat(path); err != nil {
			continue
		}
		if found := delegate(plugin, args.Kind, root, "./"+urlPath(ref)); len(found.Errors) == 0 {
			return api.OnResolveResult{Path: found.Path, Namespace: found.Namespace, Suffix: query(ref)}, nil
		}
	}
	b.watch(filepath.Join(b.roots(dir, ref)[0], urlPath(ref)))
	return api.OnResolveResult{}, nil
}

// compiledFrom holds the endings that an import of TypeScript may be written with.
var compiledFrom = map[string][]string{".js": {".ts", ".tsx"}, ".jsx": {".ts", ".tsx"}, ".mjs": {".mts"}, ".cjs": {".cts"}}

// imported returns the file that an import of a path means, in esbuild's order, or "". Asking esbuild
// would list the whole folder again for each import.
func imported(path string, isCSS bool) string {
	endings := []string{".tsx", ".ts", ".jsx", ".js", ".css", ".json"}
	if isCSS {
		endings = []string{".css"}
	}
	withEnding := func(stem string, endings ...string) string {
		for _, ending := range endings {
			if disk.IsFile(stem + ending) {
				return stem + ending
			}
		}
		return ""
	}
	if file := withEnding(path, append([]string{""}, endings...)...); file != "" {
		return file
	}
	written := filepath.Ext(path)
	typeScript := withEnding(strings.TrimSuffix(path, written), compiledFrom[written]...)
	return cmp.Or(typeScript, withEnding(filepath.Join(path, "index"), endings...))
}

func query(ref string) string {
	if i := strings.IndexByte(ref, '?'); i >= 0 {
		return ref[i:]
	}
	return ""
}

// resolveURL handles a url() in a stylesheet.
func (b *build) resolveURL(plugin api.PluginBuild, args api.OnResolveArgs) (api.OnResolveResult, error) {
	ref, dir := args.Path, args.ResolveDir
	if isLocal(ref) && !disk.IsFile(filepath.Join(dir, urlPath(ref))) && !strings.HasPrefix(ref, "/") {
		// It may be in a package, or behind a path of tsconfig.json.
		if found := delegate(plugin, args.Kind, dir, urlPath(ref)); len(found.Errors) == 0 {
			ref, dir = "./"+filepath.Base(found.Path), filepath.Dir(found.Path)
		}
	}
	if isLocal(ref) && isFont(urlPath(ref)) {
		path, err := b.find(dir, ref)
		if extension(urlPath(ref)) == ".eot" { // no browser reads these any more, so it need not exist
			path, err = urlPath(ref), nil
		}
		return api.OnResolveResult{Path: fontURL(path), External: true}, err
	}
	embedded, err := b.embed(dir, ref)
	return api.OnResolveResult{Path: embedded, External: true}, err
}

// load reads every file for esbuild, so that the build knows them all.
func (b *build) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	asks, _, _ := strings.Cut(strings.TrimPrefix(args.Suffix, "?"), "&")
	_, isMedia := mediaTypes[extension(args.Path)]
	switch {
	case asks == "worker", asks == "sharedworker":
		return api.OnLoadResult{}, problem.Problem{Text: workerText, Remedy: workerRemedy}
	case asks != "raw" && asks != "url" && isCompiled(args.Path):
		b.watch(args.Path)
		return api.OnLoadResult{}, languageError(args.Path)
	case asks == "inline" && extension(args.Path) == ".css":
		return b.loadInlineStyles(args.Path), nil
	case asks == "inline" && !isMedia, asks == "react", asks == "init":
		return api.OnLoadResult{}, problem.Problem{Text: "cannot import a file with ?" + asks, Remedy: howToImport(args.Path)}
	case asks == "url", isMedia && asks != "raw":
		embedded, err := b.dataURL(args.Path)
		return api.OnLoadResult{Contents: &embedded, Loader: api.LoaderText}, err
	}
	loader, known := loaders[extension(args.Path)]
	if asks == "raw" {
		loader = api.LoaderText
	} else if !known {
		if ending := extension(args.Path); ending != "" { // esbuild reads a file without one as JavaScript
			b.unknownExtensions.Store(ending, true)
		}
		b.watch(args.Path)
		return api.OnLoadResult{}, nil
	}
	f, err := b.readText(args.Path)
	if err != nil {
		return api.OnLoadResult{}, err
	}
	switch {
	case b.noteGenerated(f):
	case strings.HasPrefix(f.text, generator.ToolsMarker):
		f.text = "export {}" // it has only types, but its letters would sway esbuild's choice of short names
	case extension(f.path) == ".css":
		b.addSource(f, inCSS)
	case loader == api.LoaderText:
		b.addSource(f, inHTML)
	default:
		b.addSource(f, inScript)
	}
	code := f.text
	if extension(f.path) == ".css" && loader != api.LoaderText {
		b.noteTailwind(f, 0, code)
		code = spellOutURLs(code)
	}
	if b.isModuleScript(args.Path) {
		code = asModule(code)
	} else if args.PluginData == (inMarkup{}) {
		loader = api.LoaderCSS // nothing could learn the local names of a linked CSS module
	}
	return api.OnLoadResult{Contents: &code, Loader: loader}, nil
}

// loaders holds the kinds of text that can be imported. By default, esbuild tells CSS modules from
// other CSS, and reads JSON as the import's attributes say.
var loaders = map[string]api.Loader{
	".js": api.LoaderJSX, ".mjs": api.LoaderJS, ".cjs": api.LoaderJS, ".jsx": api.LoaderJSX,
	".ts": api.LoaderTS, ".mts": api.LoaderDefault, ".cts": api.LoaderDefault, ".tsx": api.LoaderTSX,
	".css": api.LoaderDefault, ".json": api.LoaderDefault, ".txt": api.LoaderText,
}
