package bundle

import (
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/templates/go/render"
)

func TestProblems(t *testing.T) {
	page := func(html string) project { return project{"view.html": html} }
	for want, p := range map[string]project{
		`view.html: the page is empty`:                          page("\n"),
		`view.html: this page is already bundled`:               page(headerStart + "a.html. DO NOT EDIT.-->"),
		`view.html:2:13: cannot find "gone.png"`:                page("<p>\né <IMG SRC='gone.png'>"),
		`view.html:1:14: cannot find "gone.js"`:                 page(`<script src="gone.js"></script>`),
		`view.html:1:1: this <script> is never closed`:          page(`<script src="a.js"/><p>`),
		`view.html:2:19: Unexpected ";"`:                        page("<p>é\né <script>let a = ;</script>"),
		`view.html:3:8: Could not resolve "lodash"`:             page("<p>\n<script type=module>\nimport 'lodash'</script>"),
		`view.html:1:23: cannot find "gone.png"`:                page(`<style>p { background:url(gone.png) }</style>`),
		`view.html:1:5: this tag is never closed`:               page(`<p>a<p class="b>c</p>`),
		`view.html:2:3: Unexpected ";"`:                         page("<script type=module lang=jsx>show(<p>a</p>)\n1+;</script>"),
		`view.html:1:14: cannot bundle the frame`:               page(`<iframe src="a.html"></iframe>`),
		`view.html:1:17: <use> in a view`:                       page(`<svg><use href="a.svg#b"/></svg>`),
		`view.html:1:27: data cannot be baked into a module`:    page(`<script type=module>show( ` + render.DataMarker + `)</script>`),
		`view.html:1:24: this import map is not valid`:          page(`<script type=importmap>{</script>`),
		`view.html:1:1: this script has imports or exports`:     page(`<script src="a.ts"></script>`).with("a.ts", `import { a } from "./b"; a()`),
		`view.html:1:27: a stylesheet must be a .css file`:      page(`<link rel=stylesheet href=a.txt>`).with("a.txt", ""),
		`js/a.js:2:5: Expected identifier`:                      page(`<script src="js/a.js"></script>`).with("js/a.js", "\nvar 1"),
		`a.css:2:19: cannot find "gone.woff2"`:                  moduleView(`import "./a.css"`).with("a.css", "\n@font-face { src: url(gone.woff2) }"),
		`a.css:1:16: `:                                          moduleView(`import "./a.css"`).with("a.css", "p { color: var(--color-text-main) }"),
		`a.ts:1:4: not UTF-8 text`:                              moduleView(`import "./a"`).with("a.ts", "// \xe9"),
		`view.ts:1:10: No matching export`:                      moduleView(`import { gone } from "./mcpapps/ts/index.js"; gone()`),
		`view.ts:1:15: a view cannot start a worker`:            moduleView(`import W from "./a?worker"; new W()`).with("a.ts", ""),
		`view.ts:1:8: No loader is configured for ".toml"`:      moduleView(`import "./a.toml"`).with("a.toml", "a"),
		`warning: view.ts:2:1: a view cannot start a worker`:    moduleView("// new Worker('a.js')\nnew Worker(new URL('./a.ts', import.meta.url))"),
		`warning: view.ts:1:6: "a.png" is not bundled`:          moduleView(`show(new URL("a.png", import.meta.url))`),
		`warning: view.ts:1:6: "a.svg" is named in a string`:    moduleView(`show('<img alt="" src="a.svg"><img src="' + url + '">')`),
		`warning: view.ts:1:7: the files of this import`:        moduleView(`await import(name)`),
		`warning: view.ts:1:1: a view has no server to ask`:     moduleView(`fetch("data.json")`),
		`warning: view.html:1:9: "./a.js" is not bundled`:       page(`<script>import("./a.js")</script>`),
		`warning: view.html:1:10: the link to "b.html"`:         page(`<a href="b.html">`),
		`warning: view.ts:2:8: the page imports the client and`: moduleView("import { connect } from './mcpapps/ts/index.js'; connect({})\nwindow.SynapseUI.connect()"),
	} {
		t.Run("", func(t *testing.T) {
			built := p.build(t)
			got := built.Errors.Error()
			if len(built.Warnings) > 0 {
				got += "warning: " + built.Warnings.Error()
			}
			if !strings.HasPrefix(got, want) || len(built.Errors)+len(built.Warnings) != 1 {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}

func TestOnlyMediaAreAdvisedAsURLs(t *testing.T) {
	for file, want := range map[string]string{
		"a.svg": "?url", "a.mp3?v=1": "?url", "a.mjs": "itself", "a.css": "itself", "a.json": "itself", "a.woff2": "@font-face", "a.csv": "?raw",
	} {
		got := moduleView(`show(new URL("./` + file + `", import.meta.url))`).build(t).Warnings.Error()
		if !strings.Contains(got, want) || want != "?url" && strings.Contains(got, "?url") {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestRemedies(t *testing.T) {
	const inPackage = `Start the path of a file with "./".`
	const inMap = " A package must be in node_modules, or in the page's import map.\n"
	inline := func(code string) project { return project{"view.html": "<script type=module>" + code + "</script>"} }
	for name, c := range map[string]struct {
		project
		want string
	}{
		"a missing package":           {inline(`import "lodash"`), inPackage},
		"a missing package in styles": {project{"view.html": `<style>@import url(reset);</style>`}, inPackage},
		"a missing file":              {inline(`import "./gone.js"`), ""},
		"a file of an unknown kind":   {inline(`import "./a.toml"`).with("a.toml", "a"), "Compile it"},
		"a missing export":            {inline(`import { lib } from "lib"; lib()`).with("node_modules/lib/index.js", "export const libs = 1"), "Did you mean libs?"},
		"a path with no tsconfig":     {inline(`import "@/a"`), inPackage + inMap + "No tsconfig.json was found"},
		"a path that its tsconfig lacks": {
			inline(`import "@/a"`).with("tsconfig.json", `{"references":[{"path":"./tsconfig.app.json"}]}`).with("tsconfig.app.json", "{}"),
			inPackage + inMap + `The "paths" of tsconfig.app.json`,
		},
		"TypeScript without lang": {inline(`let a: number`), languageRemedy},
	} {
		t.Run(name, func(t *testing.T) {
			errors := c.build(t).Errors
			if len(errors) != 1 || !strings.HasPrefix(errors[0].Remedy, c.want) || c.want == "" && errors[0].Remedy != "" {
				t.Errorf("got  %v\nwant %s", errors, c.want)
			}
		})
	}
}
