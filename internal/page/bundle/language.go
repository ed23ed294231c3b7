package bundle

import (
	"cmp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const languageRemedy = `An inline script is JavaScript, unless it has lang="ts", "tsx" or "jsx".`

// An Inline is TypeScript within a page, as a module that has each part at its line and column in that page.
type Inline struct{ Extension, Text string }

// A typedScript is an inline script in TypeScript.
type typedScript struct {
	content           *piece
	isModule, withJSX bool
}

// inlineLoader returns the language that an inline script states, and notes TypeScript for the type check.
func (b *build) inlineLoader(e *element, content *piece) api.Loader {
	switch lang := e.keyword("lang"); {
	case lang == "ts" || lang == "tsx" || lang == "" && strings.HasSuffix(e.keyword("type"), "typescript"):
		b.typed = append(b.typed, typedScript{content, e.keyword("type") == "module", lang == "tsx"})
		return cmp.Or(loaders["."+lang], api.LoaderTS)
	case lang == "jsx":
		return api.LoaderJSX
	}
	b.hasPlainScript = true
	return api.LoaderJS
}

// inlines gives one for each module, and one for all classic scripts, since those share their names.
func (b *build) inlines() (all []Inline) {
	var classic []typedScript
	for _, script := range b.typed {
		if script.isModule {
			all = append(all, b.inline(script))
		} else {
			classic = append(classic, script)
		}
	}
	if classic != nil {
		all = append(all, b.inline(classic...))
	}
	return all
}

func (b *build) inline(scripts ...typedScript) Inline {
	blank := func(r rune) rune {
		if r == '\n' {
			return r
		}
		return ' '
	}
	in, done := Inline{Extension: ".ts"}, 0
	for _, s := range scripts {
		in.Text += strings.Map(blank, b.page.text[done:s.content.start]) + b.page.text[s.content.start:s.content.end] + ";"
		if done = s.content.end + len(";"); s.withJSX {
			in.Extension = ".tsx"
		}
	}
	in.Text += "\nexport {};\n"
	return in
}
