package bundle

import (
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// onlyMessage builds a project that should have one error or one warning.
func (p project) onlyMessage(t *testing.T) string {
	t.Helper()
	page := p.build(t)
	if len(page.Errors)+len(page.Warnings) != 1 {
		t.Fatalf("errors:\n%v\nwarnings:\n%v", page.Errors, page.Warnings)
	}
	if len(page.Warnings) > 0 {
		return "warning: " + page.Warnings.Error()
	}
	return "error: " + page.Errors.Error()
}

func jsxView(code string) project {
	return project{
		"view.html": `<script type="module" src="view.tsx"></script>`, "view.tsx": code,
		"node_modules/solid-js/web.js": "export const render = show", "node_modules/solid-js/h/jsx-runtime.js": "export const jsx = make",
	}
}

const solidView = `import { render } from "solid-js/web"; render(() => <p/>)`

func TestOtherCompilersAreNamed(t *testing.T) {
	for want, p := range map[string]project{
		"error: view.ts:1:8: a Vue file":         moduleView(`import "./a.vue"`).with("a.vue", ""),
		"error: view.ts:1:8: a Svelte file":      moduleView(`import "./a.svelte"`).with("a.svelte", ""),
		"error: view.ts:1:8: a Sass file":        moduleView(`import "./a.scss?inline"`).with("a.scss", ""),
		"error: view.html:1:27: a Less file":     {"view.html": `<link rel=stylesheet href=a.less>`, "a.less": ""},
		"error: view.tsx:1:24: Solid's JSX":      jsxView(solidView),
		"error: view.tsx:1:6: Solid's JSX":       jsxView(`show(<p/>)`).with("tsconfig.json", `{"compilerOptions": {"jsx": "react-jsx", "jsxImportSource": "solid-js"}}`),
		"warning: view.tsx:1:6: this JSX is com": jsxView(`show(<p/>)`),
	} {
		t.Run("", func(t *testing.T) { testkit.WantAll(t, p.onlyMessage(t), want, "before: [[npx, vite, build]]") })
	}
}

func TestTailwindGetsItsRecipe(t *testing.T) {
	linked := func(path, css string) project {
		return project{"view.html": `<link rel=stylesheet href="` + path + `">`, path: css}
	}
	for _, c := range []struct {
		project
		want []string
	}{
		{linked("z.css", `@import "a.css"; @import "tailwindcss" source(none);`).with("a.css", "p { @apply flex; }"),
			[]string{`error: z.css:1:18: @import "tailwindcss"`, "[[npx, tailwindcss, -i, z.css, -o, z.built.css]]", "z.built.css in place of z.css", "@source not"}},
		{linked("css/a, b.css", "@tailwind base;"), []string{"warning: css/a, b.css:1:1: @tailwind", "tailwindcss@3", `-i, "css/a, b.css", -o`}},
		{linked("no_node_modules/a.css", "@tailwind base;"), []string{"-i, no_node_modules/a.css, -o"}},
		{project{"view.html": "<p>\n<style>p { @apply flex; }</style>"}, []string{"warning: view.html:2:12: @apply", "into tailwind.css", "-i, tailwind.css"}},
	} {
		t.Run("", func(t *testing.T) { testkit.WantAll(t, c.onlyMessage(t), c.want...) })
	}
}

func TestWhatRunsGetsNoAdviceOnCompilers(t *testing.T) {
	for name, p := range map[string]project{
		"Solid's h":         jsxView(solidView).with("tsconfig.json", `{"compilerOptions": {"jsx": "react-jsx", "jsxImportSource": "solid-js/h"}}`),
		"Solid without JSX": jsxView(`import { render } from "solid-js/web"; render(make)`),
		"an imported React": jsxView(`import React from "./react.js"; show(<p/>)`).with("react.js", "export default load()"),
		"a copied React":    jsxView(`show(<p/>)`).with("view.html", `<script>self.React = load()</script><script type="module" src="view.tsx"></script>`),
		"a remote React":    jsxView(`show(<p/>)`).with("view.html", `<script src="https://cdn.example.com/r.js"></script><script type="module" src="view.tsx"></script>`),
		"sources as text":   moduleView(`import a from "./a.vue?raw"; import b from "./b.css?raw"; show(a, b)`).with("a.vue", "").with("b.css", "@tailwind base;"),
		"no directive":      {"view.html": `<style>/* @tailwind base; */ p { content: ";@apply"; @apply --mixin; }</style><style type="text/tailwindcss">@theme {}</style>`},
	} {
		t.Run(name, func(t *testing.T) { p.clean(t) })
	}
}
