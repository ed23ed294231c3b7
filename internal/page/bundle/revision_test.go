package bundle

import (
	"crypto/sha256"
	"fmt"
	"testing"
)

// sums holds what the sample gave under each revision. Add a row, and change none.
var sums = map[int]string{
	1: "b0762308b518f2f6",
}

// The sample imports no client, which belongs to the sources and not to the bundler.
func TestRevisionRisesWithTheOutput(t *testing.T) {
	page := project{
		"view.html": `<!doctype html>
			<html lang="en"><head>
				<!-- a comment -->
				<link rel="stylesheet" href="view.css" media="screen"><link rel="icon" href="a.svg">
				<style>p { margin: 0px 0px }</style>
				<script src="classic.js" defer></script>
				<script type="importmap">{"imports": {"lib": "./lib.ts"}}</script>
			</head><body>
				<p style="background: url(a.svg)">One   two</p><pre>  kept  </pre>
				<img src="a.png" srcset="a.png 2x">
				<script type="application/json" id="synapse-ui-data">/*__SYNAPSE_DATA__*/</script>
				<script>function shared(argument: number) { return "<!--" + argument }</script>
				<script type="module" src="view.tsx"></script>
				<script type="module">import { Counter } from "lib"; await show(new Counter())</script>
			</body></html>`,
		"view.css":     `@import "more.css"; @font-face { font-family: A; font-weight: 700; src: url(a.woff2) } body { color: var(--color-text-primary); & a { color: #ff0000 } }`,
		"more.css":     `h1 { background: url(a.png) }`,
		"a.module.css": `.box { top: 0 }`,
		"classic.js":   `var total = [1, 2].map(function (each) { return each * 2 })`,
		"lib.ts":       `export enum Kind { A, B } export class Counter { #count = Kind.B; next() { return this.#count++ } }`,
		"view.tsx": `import { Counter } from "lib"; import css from "./a.module.css"; import data from "./a.json"; import text from "./a.svg?raw";
			show(<p class={css.box}>{new Counter().next()} é</p>, data, text, import.meta.env.MODE, await import("./lib"))`,
		"a.json": `{"a": [1]}`, "a.svg": `<svg xmlns="http://www.w3.org/2000/svg"/>`, "a.png": "\x89PNG", "a.woff2": "wOF2",
	}.build(t)
	revision, rest := CutHeader(page.HTML)
	if got := fmt.Sprintf("%.8x", sha256.Sum256([]byte(rest))); revision != Revision || got != sums[Revision] {
		t.Errorf("the sample now gives %s under revision %d: raise Revision, and add that to sums", got, revision)
	}
}
