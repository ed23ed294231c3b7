package bundle

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/templates/go/render"
)

const (
	png    = "\x89PNG"
	pngURL = "data:image/png;base64,iVBORw=="
)

func TestOutput(t *testing.T) {
	for name, c := range map[string]struct {
		project
		want, not []string
	}{
		"comments lose their text, and indentation stays": {
			project: project{"view.html": "<p>a\n    <!-- b -->\n    c &amp<!-- -->; <pre>\n  d</pre>"},
			want:    []string{"<p>a\n    <!---->\n    c &amp<!---->; <pre>\n  d</pre>"},
		},
		"the place for data stays": {
			project: project{"view.html": `<script type="application/json" id="d">` + render.DataMarker + `</script><script>var d = ` + render.DataMarker + `;</script>`},
			want:    []string{`id="d">` + render.DataMarker + "</script>", "var d = " + render.DataMarker},
		},
		"images": {
			project: project{"a b.png": png, "public/c.svg": `<svg fill="#f00"/>`, "view.html": `<link rel="shortcut icon" href="/c.svg#x">` +
				`<img src="a%20b.png?v=1" srcset="a%20b.png, https://cdn.test/a,b.png 2x,a%20b.png 3x" alt='"&amp;'>` +
				`<p style="background:URL('a b.png');mask:url(#m)"><svg><style>a{cursor:url(a\ b.png)}</style><image href="a b.png"/></svg>`},
			want: []string{
				`href="data:image/svg+xml,%3Csvg%20fill=%22%23f00%22/%3E#x"`,
				fmt.Sprintf(`<img src="%[1]s" srcset="%[1]s, https://cdn.test/a,b.png 2x,%[1]s 3x" alt="&quot;&amp;">`, pngURL),
				`url(&quot;` + pngURL + `&quot;);mask:url(#m)`, `cursor:url("` + pngURL, `<image href="` + pngURL + `"/>`,
			},
		},
		"stylesheets": {
			project: project{
				"view.html": `<link rel="preload" as="image" href="css/i/a.png"><link rel=stylesheet href="css/a.css?v=2" media="print" integrity="x">`,
				"css/a.css": `@import "b c.css" screen; @import url(/root.css?x);`, "css/b c.css": `p { background: url(i/a.png) }`, "css/i/a.png": png, "root.css": "b { top: 0 }",
			},
			want: []string{`<style media="print">@media screen{p{background:url(` + pngURL + `)}}b{top:0}</style>`}, not: []string{"<link"},
		},
		"fonts": {
			project: project{"a.ttf": "ttf", "a.woff2": "woff2", "view.html": `<style>
				@font-face { font-family: "A B"; font-weight: 100 900; unicode-range: U+0-FF; src: url(a.eot?#iefix), local(A), url(a.ttf), url("a.woff2?v=1") format("woff2") }
				@font-face { font-family: "</script>"; src: url(data:font/woff;base64,QUJD) }
				@font-face { font-family: Far; src: url(https://fonts.test/a.woff2) }</style>`},
			want: []string{
				`<style>@font-face{font-family:Far;src:url(https://fonts.test/a.woff2)}</style>`,
				`FontFace("A B",Uint8Array.from(atob("d29mZjI=")`, `{"unicodeRange":"U+0-FF","weight":"100 900"}`, `FontFace("\u003c/script\u003e",Uint8Array.from(atob("QUJD")`,
			},
			not: []string{"dHRm"},
		},
		"classic scripts keep their globals and stay sloppy": {
			project: project{
				"view.html": `<script>var first = 1; function unused() {}</script><script src="b.ts"></script><script defer src="c.js"></script>`,
				"b.ts":      "const second: number = first", "c.js": "third = second", "tsconfig.json": `{"compilerOptions":{"strict":true}}`, "package.json": `{"type":"module"}`,
			},
			want: []string{"<script>var first = 1; function unused() {}</script>", `"use strict";const second=first`, `<script type="text/deferred">third = second</script>` + runDeferred},
		},
		"a NUL in a classic script is escaped": {
			project: project{"view.html": `<script src="a.js"></script>`, "a.js": "show('\x00')"},
			want:    []string{`show('\x00')`},
		},
		"helpers take no short global name": {
			project: project{"view.html": `<script lang="ts">class A { @tracked x }</script><script>var f = (parameter) => parameter</script>`},
			want:    []string{"<script>var __"}, not: []string{"@tracked"},
		},
		"a Vite project": {
			project: project{
				"view.html": `<head><title>t</title></head><script type="module" src="/src/main.tsx"></script>`, "package.json": `{"sideEffects":false}`,
				"tsconfig.json":     `{"files":[],"references":[{"path":"./tsconfig.app.json"}]}`,
				"tsconfig.app.json": `{"compilerOptions":{"jsx":"react-jsx","jsxImportSource":"lib","paths":{"@/*":["./src/*"]}}}`,
				"src/main.tsx": `import "./a.css"; import logo from "/logo.png"; import { n } from "@/n.json"; import text from "./n.json?raw";
					show(<img src={logo} />, n, text, import.meta.env.DEV, await import("./lazy.js"))`,
				"src/a.css": "p { top: 0 }", "public/logo.png": png, "src/n.json": `{"n": 42}`, "src/lazy.ts": `export const lazy = "late"`,
				"node_modules/lib/jsx-runtime.js": `export const jsx = () => "from lib"`,
			},
			want: []string{"<style>p{top:0}</style></head>", pngURL, "from lib", `'{"n": 42}'`, `"late"`}, not: []string{"import"},
		},
		"an import map": {
			project: project{"lib/a.js": `export default "local"`, "view.html": `<script type="importmap">{"imports":{"lib/":"./lib/","far":"https://cdn.test/far.js"}}</script>` +
				`<script type="module" lang="ts">import a from "lib/a.js"; import far from "far"; far<string>(a)</script>`},
			want: []string{`"local"`, `from"https://cdn.test/far.js"`}, not: []string{"string"},
		},
		"inline TypeScript that also parses as JavaScript": {
			project: project{"t.ts": "export type T = 1; export const n = 1", "view.html": `<script lang="ts">show(document.querySelector<HTMLElement>("p"))</script>` +
				`<script type="module" lang="ts">import { T, n } from "./t.ts"; show(n)</script>`},
			want: []string{`querySelector("p")`},
		},
		"CommonJS that is imported by name, or only to run it": {
			project: moduleView(`import umd from "./umd.js"; import "./cjs.js"; show(umd)`).with("cjs.js", `module.exports = require("./umd.js")`).
				with("umd.js", `if (typeof module === "object") module.exports = "exported"`),
			want: []string{`.exports="exported"`},
		},
		"JSON by src": {
			project: project{"view.html": `<script type="application/json" src="a.json"></script>`, "a.json": `["</script>"]`},
			want:    []string{`<script type="application/json">["\u003c/script>"]</script>`},
		},
		"the user's properties keep their names": {
			project: moduleView(`import { connectUI } from "./mcpapps/ts/index.js"; connectUI().callTool("t", { post: 1, args: 2, context: 3 })`),
			want:    []string{"{post:1,args:2,context:3}"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			page := c.clean(t)
			testkit.WantAll(t, page.HTML, c.want...)
			for _, not := range c.not {
				if strings.Contains(page.HTML, not) {
					t.Errorf("found %q in:\n%s", not, page.HTML)
				}
			}
		})
	}
}

func TestSharedModuleIsBundledOnce(t *testing.T) {
	page := project{
		"view.html": `<script type="module" src="a.js"></script><script defer src="b.js"></script><script type="module">import "./shared.js"</script>`,
		"a.js":      `import "./shared.js"`, "b.js": "between()", "shared.js": "once()",
	}.clean(t)
	at := func(text string) int { return strings.Index(page.HTML, text) }
	if strings.Count(page.HTML, "once()") != 1 || !slices.IsSorted([]int{0, at("[0]()"), at("between()"), at("[1]()")}) {
		t.Error(page.HTML)
	}
}

func TestTextCannotEndItsElement(t *testing.T) {
	const code = "show('</ScRiPt>', /[</script>]/, /(?<!--)a/, String.raw`<!--<script>`) /*! </script> */"
	page := project{
		"view.html": `<script src="a.js"></script><script type="module" src="a.js"></script><link rel="stylesheet" href="a.css"><hr>`,
		"a.js":      code, "a.css": `/*! </style> */ p::after { content: "</STYLE>"; --a: </style> }`,
	}.clean(t)
	var tags []string
	for z := html.NewTokenizer(strings.NewReader(page.HTML)); z.Next() != html.ErrorToken; {
		if token := z.Token(); token.Type == html.StartTagToken || token.Type == html.EndTagToken {
			tags = append(tags, token.Data)
		}
	}
	if got := strings.Join(tags, " "); got != "head script script script script style style hr" {
		t.Errorf("tags %s in:\n%s", got, page.HTML)
	}
	testkit.WantAll(t, page.HTML, "/(?<!--)a/", "String.raw`<!--<script>`")
}

func TestBOMAndCRLFChangeNothing(t *testing.T) {
	plain := project{
		"view.html": "<!doctype html>\n<link rel=stylesheet href=a.css>\n<img src=a.svg>\n<pre>\na\n</pre>\n<script type=module src=a.ts></script>\n",
		"a.css":     "p {\ntop: 0 }\n", "a.svg": "<svg>\n</svg>\n", "a.txt": "a\nb\n", "a.json": "[\n1]\n",
		"a.ts": "import a from './a.txt'\nimport b from './a.json'\nshow(a, b, `\n`)\n",
	}
	saved := project{}
	for name, text := range plain {
		saved[name] = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
	}
	if got, want := saved.clean(t).HTML, plain.clean(t).HTML; got != want {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestNeeds(t *testing.T) {
	page := project{"view.html": `<script src="https://A.test/a.js"></script><link rel="preconnect" href="https://no.test"><a href="https://no.test"></a>
		<iframe src="https://b.test:8443/x"></iframe><style>@import "//c.test/a.css"; p { background: url(https://d.test/a.png) }</style>
		<script>fetch("https://e.test/" + id); new WebSocket("wss://f.test"); fetch(` + "`https://${host}/`" + `); import("https://g.test/a.js")</script>`}.clean(t)
	const want = "[{connect https://e.test} {connect wss://f.test} {frame https://b.test:8443} " +
		"{resource https://a.test} {resource https://c.test} {resource https://d.test} {resource https://g.test}]"
	if got := fmt.Sprint(page.Needs); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestFilesOfAFailedBuild(t *testing.T) {
	page := moduleView(`import "./a.css"; import "./gone.ts"`).with("a.css", "p { background: url(a.png) }").with("a.png", png).with("unused.ts", "").build(t)
	var names []string
	for _, path := range page.Files {
		names = append(names, filepath.Base(path))
	}
	if got := strings.Join(names, " "); got != "a.css a.png gone.ts view.html view.ts" || page.HTML != "" {
		t.Errorf("files %s, HTML %q", got, page.HTML)
	}
}

func TestHeader(t *testing.T) {
	dir := disk.Real(t.TempDir())
	for _, name := range []string{"view.html", "my é view.html", "a-->b--!>.html", "100%\n\u202e.html", "a. DO NOT EDIT.-->", "a, stamp b"} {
		line := header(filepath.Join(dir, "ui", name), filepath.Join(dir, "dist", "view.html"), "body")
		if strings.Count(line, ">") != 1 || strings.Count(line, "\n") != 1 {
			t.Errorf("%q is not one comment on one line", line)
		}
		if got, _ := HeaderIn("\ufeff" + line + "<head><script></script>"); got.Source != filepath.Join("..", "ui", name) {
			t.Errorf("%q gives %q", line, got)
		}
	}
	if got, ok := HeaderIn("<!doctype html>"); ok {
		t.Errorf("a plain page has the source %q", got)
	}
}
