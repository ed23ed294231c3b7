package bundle

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/synapsegen/synapsegen/templates/go/render"
)

const (
	inlineNamespace = "inline-script"
	modulePrefix    = "module-script:"

	// moduleList is the global through which each of several script elements starts its module.
	moduleList = "__synapseModules"
)

// A module is a local module script.
type module struct {
	element *element
	path    string // empty for an inline script
	content *piece
	loader  api.Loader // for an inline script
	place   *piece     // stands for the element until it is built
}

func (b *build) module(e *element, path string, content *piece) {
	if i := strings.Index(content.text, render.DataMarker); i >= 0 && path == "" {
		b.fail(b.page.at(content.start+i), "data cannot be baked into a module",
			"Put the marker in "+render.DataElement+", which the client reads.")
		return
	}
	m := module{element: e, path: path, content: content, place: b.add(&piece{})}
	if path == "" {
		m.loader = b.inlineLoader(e, content)
	}
	b.modules = append(b.modules, m)
}

func (b *build) loadInline(args api.OnLoadArgs) (api.OnLoadResult, error) {
	i, err := strconv.Atoi(args.Path)
	if err != nil || i < 0 || i >= len(b.modules) {
		return api.OnLoadResult{}, fmt.Errorf("cannot find %q", inlineNamespace+":"+args.Path)
	}
	m := b.modules[i]
	code := asModule(b.inPlace(m.content))
	return api.OnLoadResult{Contents: &code, Loader: m.loader, ResolveDir: filepath.Dir(b.page.path)}, nil
}

// bundleModules builds all module scripts at once, so that a module which several import runs only
// once. Each still starts from its own element, and so keeps its place among the page's other scripts.
func (b *build) bundleModules() {
	if len(b.modules) == 0 {
		return
	}
	first := b.modules[0]
	b.dropsFiles = b.ownPackageDropsFiles()
	built := b.esbuild(b.moduleOptions(), first.element.at(""))
	if built == nil {
		return
	}
	b.detachNaming(built.code)
	hasGenerated := slices.ContainsFunc(built.used, func(path string) bool { return b.generated[path] != nil })
	b.finishScript(built.code, hasGenerated, first.element.at(""))
	styles := b.finishStyles(&piece{text: "<style>"}, built.css, first.element.at(""))
	if built.css == "" {
		styles = nil
	}
	if b.headEnd != nil {
		b.replace(b.headEnd, styles...)
		styles = nil
	}
	end := &piece{text: "</script>"}
	for i, m := range b.modules {
		// An async script must wait for the list of modules, and may run as late as the others.
		m.element.remove(append([]string{"lang", "defer", "async"}, fetchAttributes...)...)
		if len(b.modules) == 1 {
			b.replace(m.place, append(styles, m.element.tag(), built.code, end)...)
			return
		}
		pieces := []*piece{m.element.tag(), {text: fmt.Sprintf("await %s[%d]()", moduleList, i)}, end}
		if i == 0 {
			pieces = slices.Concat(styles, []*piece{{text: `<script type="module">`}, built.code, end}, pieces)
		}
		b.replace(m.place, pieces...)
	}
}

func (b *build) replace(place *piece, with ...*piece) {
	i := slices.Index(b.pieces, place)
	b.pieces = slices.Replace(b.pieces, i, i+1, with...)
}

// production holds what a script finds of its environment, as in a production build of Vite.
var production = map[string]string{
	"import.meta.env":      `{"MODE":"production","PROD":true,"DEV":false,"SSR":false,"BASE_URL":"/"}`,
	"import.meta.env.MODE": `"production"`,
	"import.meta.env.PROD": "true",
	"import.meta.env.DEV":  "false",
	"import.meta.hot":      "undefined",
	"process.env.NODE_ENV": `"production"`,
}

func (b *build) moduleOptions() api.BuildOptions {
	options := api.BuildOptions{
		Bundle: true, MinifyIdentifiers: true, KeepNames: true, Format: api.FormatESModule, Target: api.ES2022, Define: production,
	}
	dir := filepath.Dir(b.page.path)
	var entries, loads []string
	for i, m := range slices.Backward(b.modules) {
		entry := fmt.Sprint(inlineNamespace, ":", i)
		if m.path != "" {
			entry, dir = modulePrefix+m.path, filepath.Dir(m.path)
		}
		entries = slices.Insert(entries, 0, entry)
		loads = slices.Insert(loads, 0, "()=>import("+jsString(entry)+")")
	}
	if len(entries) == 1 {
		options.EntryPoints = entries
	} else {
		options.Stdin = &api.StdinOptions{Contents: "globalThis." + moduleList + "=[" + strings.Join(loads, ",") + "]"}
	}
	b.config = b.tsconfig(dir)
	options.Tsconfig = b.config
	if nearest(dir, filepath.Join("node_modules", "react", "jsx-runtime.js")) != "" {
		options.JSX = api.JSXAutomatic // unless tsconfig.json says otherwise
	}
	return options
}

// appConfig matches a reference in a tsconfig.json that only lists projects, as in Vite's templates.
var appConfig = regexp.MustCompile(`"path"\s*:\s*"([^"]*tsconfig\.app\.json)"`)

// tsconfig returns the configuration for the scripts in dir, or "".
func (b *build) tsconfig(dir string) string {
	path := nearest(dir, "tsconfig.json", "jsconfig.json")
	if path == "" {
		return ""
	}
	if f, err := b.readText(path); err == nil { // esbuild reports one that it cannot read
		if match := appConfig.FindStringSubmatch(f.text); match != nil {
			path = filepath.Join(filepath.Dir(path), match[1])
			b.watch(path)
		}
	}
	return path
}
