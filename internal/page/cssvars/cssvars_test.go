package cssvars

import (
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// named returns the variable that each problem is about.
func named(list problem.List) string {
	var names []string
	for _, p := range list {
		names = append(names, strings.Fields(p.Text[strings.Index(p.Text, "--"):])[0])
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestUsesAndDefinitions(t *testing.T) {
	for _, c := range []struct {
		name                   string
		kind                   Kind
		text, errors, warnings string
	}{
		{"the spec's", CSS, `a { color: var(--color-text-primary) }`, "", ""},
		{"undefined", CSS, `a { color: VAR( --a /* why */ ) }`, "--a", ""},
		{"declared", CSS, `a{top:var(--a);left:var(--b);--a :0} @property --b {}`, "", ""},
		{"case matters", CSS, `a { --Ink: red; color: var(--ink) }`, "--ink", ""},
		{"escapes", CSS, `.a\'b { --s-1\.5: 0; top: var(--s-1\.5) var(--é) } .c\'d {}`, "--é", ""},
		{"comments and strings", CSS, `/* var(--a) --d: 0 */ a { content: "var(--b)" 'var(--c)'; top: var(--d) }`, "--d", ""},
		{"a URL opens no comment", CSS, `a { background: url(a/*.png) var(--a) } /* */`, "--a", ""},
		{"selectors and queries define nothing", CSS, `.b--a:hover { top: var(--a) } @container style(--a: 1) {}`, "--a", ""},
		{"in a fallback", CSS, `a { top: var(--a, var(--b)) }`, "--b", ""},
		{"chains that work", CSS, `a { --c: 0; top: var(--font-sans, var(--a)) var(--b, var(--c, calc(1px + var(--d)))) var(--e) }`, "--e", ""},
		{"a typo at the end of a chain", CSS, `a { top: var(--font-mono, var(--font-snas)) }`, "", "--font-snas"},
		{"conditions", CSS, `@supports (top: var(--a)) { @container style(--b: var(--c)) { a { top: var(--b) if(style(--d: 1): var(--d)) } } }`, "--b --d", ""},
		{"descriptors", CSS, `@property --a { syntax: "*"; initial-value: var(--b) } a { top: var(--a) var(--c) }`, "--c", ""},
		{"parameters", CSS, `@function --twice(--n, --m: 1) { result: calc(var(--n) * var(--m) * var(--k)) }`, "--k", ""},
		{"other functions", CSS, `a { top: my-var(--a) anchor(--b) v\61r(--c); --\64: 0; left: var(--d) }`, "--c", ""},
		{"optional", CSS, `a { --gap-x: 0; --tone1: 0; top: var(--gap-y, 0) var(--tone2,) var(--brand-color, red) }`, "", ""},
		{"near misses", CSS, `a { --accent: 0; top: var(--acent, 0) var(--color-text-primry, 0) var(--font-snas, 0) }`, "", "--acent --color-text-primry --font-snas"},
		{"a library's output", CSS, `/*! tailwindcss */ a { top: var(--tw-shadow-color) var(--color-text-primry) }`, "--color-text-primry", ""},

		{"strings", Script, "f('var(--a)', \"var(--b)\", `${g({}, `var(--c)`)} var(--d)`)", "--a --b --c --d", ""},
		{"comments", Script, "// 'var(--a)'\n/* 'var(--b)' */ css`/* var(--c) */`; f('//', 'var(--d)')", "--d", ""},
		{"dynamic uses", Script, "f(`var(--c-${n})`, 'var(--c-' + n + ')', `var(${name})`)", "", ""},
		{"set", Script, `s.setProperty("--a", 1); x = { '--b': 1, ["--c" as string]: 2 }; s.cssText = "top:0;\n--d: 1"; f("var(--a) var(--b) var(--c) var(--d)")`, "", ""},
		{"only read", Script, `s.getPropertyValue("--a"); f("var(--a)")`, "--a", ""},
		{"computed", Script, "s.setProperty(`--c-${n}`, 1); s.setProperty('--d-' + n, 1); f('var(--c-1) var(--d-1) var(--e-1)')", "--e-1", ""},
		{"anything computed", Script, "s.setProperty(`--${key}`, 1); f('var(--a) var(--font-snas)')", "", "--font-snas"},
		{"class names", Script, "f(`${block}--${modifier}`, block + '--' + modifier, 'var(--a)')", "--a", ""},
		{"a copied library", Script, "/*! lib */ f('var(--hook)')", "", ""},
		{"regular expressions", Script, "x = /[`'/]/; y = a / b; f('var(--a)') / 2", "--a", ""},
		{"JSX", Script, `<p>Don't write var(--a), see https://a.example <b style={{ top: 'var(--b)' }} /><i fill="var(--c)" /></p>`, "--b --c", ""},
		{"quotes in JSX", Script, `x = <p title="var(--a)">Write "var(--b)" or {n > 1 ? <i fill="var(--c)"/> : <code>{"var(--d)"}</code>} 'var(--e)'</p>; f("var(--f)")`, "--c --f", ""},
		{"types", Script, `const f = <T>(a: T) => g<T>("var(--a)"), b = <B>c, h = <T,>(a: T) => a / 2 + "var(--b)" / 3`, "--a --b", ""},
		{"messages", Script, `console.warn("no var(--a)"); CSS.supports("top: var(--b)"); f("You may also write var(--c) here", "See var(--d).", "thin solid var(--e)")`, "--e", ""},
		{"markup in strings", Script, "f(`<p title=\"var(--a)\">var(--b) ${x}<i style=\"top: var(--c)\">`, '<b style=\"top: var(--d);' + x + '\" fill=\"var(--e)\">')", "--c --d --e", ""},
		{"CSS in strings", Script, "css`a { content: 'var(--a)'; /* ${x} var(--b) */ ${y} --c: 0; top: var(--c) var(--d) var(--${z}, var(--e)) }`; f(\"content:\\\"var(--f)\\\"\")", "--d", ""},

		{"references", Markup, `<p style="content: &quot;var(--a)&quot;; top: var(--b)"><title><i style="top: var(--c)"></title>`, "--b", ""},
		{"data blocks", Markup, `<script type="text/plain">"var(--a)"</script><script type="text/x-template">'var(--b)' <i style="top: var(--c)"></script>`, "--c", ""},
		{"attributes", Markup, `<p title="a > var(--a)" STYLE='--e: 0; top: var(--b) var(--e)'><rect fill=var(--c) stroke-width="var(--d)"/>`, "--b --c --d", ""},
		{"prose", Markup, `<!-- <p style="top: var(--a)"> --> var(--b) <textarea><p style="top: var(--c)"></textarea>`, "", ""},
		{"elements", Markup, `<style>a { top: var(--a) var(--c) }</STYLE><script>f("var(--b)")</script><p onclick="s.setProperty('--c', 1)">`, "--a --b", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			errors, warnings := Check(builtIn(), nil, []Source{{File: "f", Text: c.text, Kind: c.kind}})
			if named(errors) != c.errors || named(warnings) != c.warnings {
				t.Errorf("errors: %v\nwarnings: %v\nwant %q and %q", errors, warnings, c.errors, c.warnings)
			}
		})
	}
}

func TestPackagesDefineButAreNotChecked(t *testing.T) {
	errors, warnings := Check(builtIn(), nil, []Source{
		{File: "ui/view.css", Text: `a { top: var(--theirs) var(--mine) }`},
		{File: "node_modules/a/a.css", Text: `a { --theirs: var(--hook) var(--font-snas, 0) }`},
		{File: `..\node_modules\a\a.js`, Text: "set(`--${key}`, 'var(--hook)')", Kind: Script},
	})
	if named(errors) != "--mine" || len(warnings) > 0 {
		t.Errorf("errors: %v\nwarnings: %v", errors, warnings)
	}
}

func TestExternalNames(t *testing.T) {
	known := slices.DeleteFunc(slices.Clone(builtIn()), func(name string) bool { return name == "--font-mono" || name == "--color-text-danger" })
	errors, warnings := Check(known, []string{"--brand", "--vscode-*", "--font-*", "--color-text-danger"}, []Source{{
		File: "f", Text: "var(--brand) var(--brand-x) var(--vscode-a) var(--font-own) var(--font-snas) var(--font-mono) var(--color-text-danger)",
	}})
	if named(errors) != "--brand-x --color-text-danger --font-mono" || named(warnings) != "--font-snas" || !strings.Contains(errors[0].Remedy, "css-variables") {
		t.Errorf("errors: %v\nwarnings: %v", errors, warnings)
	}
	for name, valid := range map[string]bool{"--a": true, "--a-*": true, "--*": true, "a": false, "--": false, "--*-a": false, "--a,--b": false} {
		if err := CheckExternal([]string{name}); (err == nil) != valid {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestPlaces(t *testing.T) {
	for want, source := range map[string]Source{
		"1:9":  {Text: "\uFEFFtop:var(--font-snas)"},
		"4:18": {Text: "top:var(--font-snas)", Line: 4, Column: 10},
		"6:6":  {Text: "/* é\r\n*/ top:\r\n var(--font-snas)", Line: 4, Column: 10},
		"2:16": {Text: "<p>\n<script>f(`var(--font-snas)`)</script>", Kind: Markup},
	} {
		source.File = "f"
		errors, _ := Check(builtIn(), nil, []Source{source})
		want = "f:" + want + ": neither the spec nor the page defines the CSS variable --font-snas\n    Did you mean --font-sans?"
		if !strings.HasPrefix(errors.Error(), want) {
			t.Errorf("got %v\nwant %s", errors, want)
		}
	}
}

func TestSpecRename(t *testing.T) {
	// The new name is less like the old one than its neighbours are, and its type is renamed too.
	schema := strings.NewReplacer("--color-text-danger", "--ink-alarm", "StyleVariableKey", "ThemeToken").
		Replace(testkit.Read(t, testkit.Root("spec", "2026-01-26", "schema.json")))
	spec, err := generator.NewPageSpec(testkit.Write(t, filepath.Join(t.TempDir(), "schema.json"), schema))
	if err != nil {
		t.Fatal(err)
	}
	errors, warnings := Check(spec.Variables, nil, []Source{{File: "f", Text: "var(--color-text-danger)\nvar(--color-text-danger, red) var(--ink-alarm)"}})
	const want = ": the CSS variable --color-text-danger is gone from the spec\n    Its likely successor is --ink-alarm."
	if errors.Error() != "f:1:5"+want || warnings.Error() != "f:2:5"+want {
		t.Errorf("errors: %v\nwarnings: %v", errors, warnings)
	}
	errors, warnings = Check(spec.Variables, nil, []Source{{File: "f", Text: "var(--color-text-danger); --color-text-danger: red"}})
	if len(errors) > 0 || warnings.Error() != "f:1:5"+want {
		t.Errorf("with the page's own default: errors: %v\nwarnings: %v", errors, warnings)
	}
}

func TestUsesPointAtTheirNames(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	pieces := strings.Fields("var(--a) var(--a, --a : ; ' \" ` ${ { } / // /* */ \\ é < > <p <style> <script> </script> <!-- style= url( ) </p> /> + &quot; @property")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(append(pieces, " ", "\n"))).Draw(t, "text"), "")
		for _, kind := range []Kind{CSS, Script, Markup} {
			for _, u := range scanSource(Source{Text: text, Kind: kind}).uses {
				if !strings.HasPrefix(text[u.offset:], "--a") {
					t.Fatalf("kind %d: %+v", kind, u)
				}
			}
		}
	})
}
