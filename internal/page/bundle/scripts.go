package bundle

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/synapsegen/synapsegen/templates/go/render"
)

var classicType = regexp.MustCompile(`^((text|application)/(x-)?(java|ecma|type)script)?$`)

// fetchAttributes mean nothing once a file is inline.
var fetchAttributes = []string{"src", "href", "integrity", "crossorigin", "referrerpolicy", "fetchpriority", "charset"}

// runDeferred runs the script that comes before it as a classic one. An inline script cannot be
// deferred, but a module waits in the same queue. By its turn the element may have left the page,
// so it is noted while the page is parsed.
const runDeferred = `<script>(self.__synapseDeferred??=[]).push(document.currentScript.previousSibling)</script>` +
	`<script type="module">{const held=__synapseDeferred.shift(),script=document.createElement("script");` +
	`held.removeAttribute("type");for(const a of held.attributes)script.setAttributeNode(a.cloneNode());` +
	`script.text=held.text;held.isConnected?held.replaceWith(script):document.documentElement.append(script)}</script>`

func (r *reader) script(e *element, content *piece) {
	kind, ref := e.keyword("type"), e.get("src")
	isCode := kind == "module" || classicType.MatchString(kind)
	switch {
	case e.has("src") && !isLocal(ref):
		if !r.needResource(ref) {
			r.warn(e.at("src"), "a view's CSP blocks this script", "Name a file, or an https: URL.")
		}
		r.addElement(e, content)
		return
	case kind == "importmap":
		r.importMap(content)
	case strings.HasSuffix(kind, "babel"), kind == "text/jsx":
		r.warn(e.at("type"), "a script of this type is not compiled", `Use type="module", which may hold JSX.`)
	}
	var path string
	if e.has("src") {
		var err error
		if path, err = r.find(filepath.Dir(r.page.path), ref); err != nil {
			r.report(e.at("src"), err)
			return
		}
		if e.has("onload") {
			r.warn(e.at("onload"), "onload does not fire for a script that is now inline", "Move the code into a script that follows this one.")
		}
	}
	switch {
	case !isCode:
		r.dataBlock(e, path, content)
	case kind == "module" && r.open["template"] > 0:
		r.fail(e.at(""), "cannot bundle a module script inside <template>", "Move it out, and load it on demand with import().")
	case kind == "module":
		r.module(e, path, content)
	default:
		r.classic(e, path, content)
	}
}

func (b *build) addElement(e *element, content *piece) {
	b.pieces = append(b.pieces, e.tag(), content, &piece{text: "</" + e.Data + ">"})
}

// dataBlock keeps a script element that holds no code, such as the one for baked data.
func (b *build) dataBlock(e *element, path string, content *piece) {
	if path != "" {
		f, err := b.readText(path)
		if err != nil {
			b.report(e.at("src"), err)
			return
		}
		content = &piece{text: f.text}
		if strings.Contains(e.keyword("type"), "json") {
			content.text = strings.ReplaceAll(f.text, "<", `\u003c`)
		} else if at := scriptMarkup.FindStringIndex(f.text); at != nil {
			b.fail(f.at(at[0]), "this text cannot stand inside a <script> element", "Import the file from a module, with ?raw after its path.")
		}
		e.remove(fetchAttributes...)
	}
	b.addElement(e, content)
}

// classic leaves a script on its own, which keeps the globals that it shares with others.
func (b *build) classic(e *element, path string, content *piece) {
	options, generated := api.BuildOptions{TsconfigRaw: "{}"}, false
	switch {
	case path == "" && strings.Contains(content.text, render.DataMarker): // it is not a program until the data is baked in
		b.client.scan(content.text, func(offset int) Position { return b.page.at(content.start + offset) })
		b.addElement(e, content)
		return
	case path == "":
		options.Stdin = stdin(b.page.path, b.inPlace(content), b.inlineLoader(e, content))
	default:
		f, err := b.readText(path)
		if err != nil {
			b.report(e.at("src"), err)
			return
		}
		if generated = b.noteGenerated(f); !generated {
			b.addSource(f, inScript)
		}
		content = &piece{text: insideScript(f.text), script: &sourceMap{asWritten: f}}
		options.Stdin = stdin(path, f.text, api.LoaderJS)
		if loader := loaders[extension(path)]; loader == api.LoaderTS || loader == api.LoaderTSX || extension(path) == ".jsx" {
			b.config = b.tsconfig(filepath.Dir(path))
			options.Stdin.Loader, options.TsconfigRaw, options.Tsconfig = loader, "", b.config
		}
	}
	options.Supported = map[string]bool{"decorators": false}
	options.Platform = api.PlatformNeutral // for a browser, esbuild would replace process.env.NODE_ENV
	built := b.esbuild(options, e.at(""))
	if built == nil {
		return
	}
	if built.isModule {
		b.fail(e.at(""), "this script has imports or exports, which only a module may have", `Add type="module".`)
		return
	}
	b.finishScript(built.code, generated, e.at(""))
	// Even without minifying, esbuild renames what shadows another name. So the author's JavaScript is only checked.
	if options.Stdin.Loader != api.LoaderJS || generated {
		content = built.code
	}
	// An async script may run at any time, but pages count on its being late.
	deferred := path != "" && (e.has("defer") || e.has("async")) && !e.has("nomodule")
	e.remove(append([]string{"type", "lang", "defer", "async"}, fetchAttributes...)...)
	if deferred {
		e.set("type", "text/deferred")
	}
	b.addElement(e, content)
	if deferred {
		b.add(&piece{text: runDeferred})
	}
}

var (
	scriptMarkup = regexp.MustCompile(`(?i)</script|<!--`)
	scriptEnd    = regexp.MustCompile(`(?i)<(/script)`)
)

// insideScript returns code in a form that HTML leaves as it is, and that cannot end its element or hide the element's end.
func insideScript(code string) string {
	code = scriptEnd.ReplaceAllString(code, `<\$1`)
	code = strings.ReplaceAll(code, "\x00", `\x00`) // HTML would read another character
	if strings.Contains(code, "<!--") {
		// After "<!--" and "<script", HTML skips the next end tag unless "-->" comes first. Escaping
		// them instead would change raw strings and lookbehinds.
		code += "\n//-->"
	}
	return code
}

// finishScript checks compiled code, and makes it safe inside its element. hasGenerated says
// whether it holds code that synapsegen wrote.
func (b *build) finishScript(code *piece, hasGenerated bool, fallback Position) {
	code.text = insideScript(code.text) // esbuild misses an end tag in a regular expression's character class
	locate := func(offset int) Position {
		if at, ok := code.script.locate(code.text[:offset]); ok {
			return at
		}
		return fallback
	}
	b.client.scan(code.text, locate)
	b.client.bundled = b.client.bundled || (hasGenerated && strings.Contains(code.text, "jsonrpc"))
	b.checkRequests(code.text, locate)
}
