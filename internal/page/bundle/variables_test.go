package bundle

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

func sourceOf(name string, in language, text string) source {
	return source{&file{name, name, text}, in}
}

func checkSources(known, external []string, sources ...source) (errors, warnings problem.List) {
	b := newBuild(Spec{PageSpec: generator.PageSpec{Variables: known}, External: external}, false)
	for _, s := range sources {
		b.addSource(s.file, s.language)
	}
	b.checkVariables()
	return b.errors.Sorted(), b.warnings.Sorted()
}

func TestUsesAndDefinitions(t *testing.T) {
	for _, c := range []struct {
		name                   string
		kind                   language
		text, errors, warnings string
	}{
		{"the spec's", inCSS, `a { color: var(--color-text-primary) }`, "", ""},
		{"undefined", inCSS, `a { color: VAR( --a /* why */ ) }`, "--a", ""},
		{"declared", inCSS, `a{top:var(--a);left:var(--b);--a :0} @property --b {}`, "", ""},
		{"case matters", inCSS, `a { --Ink: red; color: var(--ink) }`, "--ink", ""},
		{"escapes", inCSS, `.a\'b { --s-1\.5: 0; top: var(--s-1\.5) var(--é) } .c\'d {}`, "--é", ""},
		{"comments and strings", inCSS, `/* var(--a) --d: 0 */ a { content: "var(--b)" 'var(--c)'; top: var(--d) }`, "--d", ""},
		{"a URL opens no comment", inCSS, `a { background: url(a/*.png) var(--a) } /* */`, "--a", ""},
		{"selectors and queries define nothing", inCSS, `.b--a:hover { top: var(--a) } @container style(--a: 1) {}`, "--a", ""},
		{"in a fallback", inCSS, `a { top: var(--a, var(--b)) }`, "--b", ""},
		{"chains that work", inCSS, `a { --c: 0; top: var(--font-sans, var(--a)) var(--b, var(--c, calc(1px + var(--d)))) var(--e) }`, "--e", ""},
		{"a typo at the end of a chain", inCSS, `a { top: var(--font-mono, var(--font-snas)) }`, "", "--font-snas"},
		{"conditions", inCSS, `@supports (top: var(--a)) { @container style(--b: var(--c)) { a { top: var(--b) if(style(--d: 1): var(--d)) } } }`, "--b --d", ""},
		{"descriptors", inCSS, `@property --a { syntax: "*"; initial-value: var(--b) } a { top: var(--a) var(--c) }`, "--c", ""},
		{"parameters", inCSS, `@function --twice(--n, --m: 1) { result: calc(var(--n) * var(--m) * var(--k)) }`, "--k", ""},
		{"other functions", inCSS, `a { top: my-var(--a) anchor(--b) v\61r(--c); --\64: 0; left: var(--d) }`, "--c", ""},
		{"optional", inCSS, `a { --gap-x: 0; --tone1: 0; top: var(--gap-y, 0) var(--tone2,) var(--brand-color, red) }`, "", ""},
		{"near misses", inCSS, `a { --accent: 0; top: var(--acent, 0) var(--color-text-primry, 0) var(--font-snas, 0) }`, "", "--acent --color-text-primry --font-snas"},
		{"a library's output", inCSS, `/*! tailwindcss */ a { top: var(--tw-shadow-color) var(--color-text-primry) }`, "--color-text-primry", ""},

		{"strings", inScript, "f('var(--font-snas)', \"var(--a)\", `${g({}, `var(--font-mnoo)`)} var(--color-text-primry, red)`)", "--font-mnoo --font-snas", "--color-text-primry"},
		{"a slip in a name of the page's own", inScript, `s.setProperty("--accent", 1); f("var(--acent)", "var(--acent, 0)")`, "", ""},
		{"chains", inScript, "f(`var(--font-mono,\n var(--font-snas))`)", "", "--font-snas"},
		{"comments", inScript, "// var(--font-snas)\n/* var(--font-snas)\n * var(--font-snas) */\nf('//', 'var(--font-mnoo)')", "--font-mnoo", ""},
		{"computed uses", inScript, "f(`var(--font-san${s})`, 'var(--font-san' + s + ')', `var(${name})`)", "", ""},
		{"JSX", inScript, `<p>Don't <b style={{ top: 'var(--font-snas)' }} /><i fill="var(--font-mnoo)" /></p>`, "--font-mnoo --font-snas", ""},

		{"set", inHTML, `<script>s.setProperty("--a", 1); x = { '--b': 1, ["--c" as string]: 2 }; s.cssText = "top:0;\n--d: 1;--e\\.5: 1"</script>` +
			`<p style="top: var(--a) var(--b) var(--c) var(--d) var(--e\.5)">`, "", ""},
		{"only read", inHTML, `<script>s.getPropertyValue("--a"); f("var(--b)")</script><p style="top: var(--a) var(--b)">`, "--a --b", ""},
		{"computed", inHTML, "<script>s.setProperty(`--c-${n}`, 1); s.setProperty('--d-' + n, 1)</script><p style='top: var(--c-1) var(--d-1) var(--e-1)'>", "--e-1", ""},
		{"anything computed", inHTML, "<script>s.setProperty(`--${key}`, 1)</script><p style='top: var(--a) var(--font-snas)'>", "", "--font-snas"},
		{"class names", inHTML, "<script>f(`${block}--${modifier}`, block + '--' + modifier, i--)</script><p style='top: var(--a)'>", "--a", ""},
		{"references", inHTML, `<p style="content: &quot;var(--a)&quot;; top: var(--b)"><title><i style="top: var(--c)"></title>`, "--b", ""},
		{"data blocks", inHTML, `<script type="text/plain">"var(--font-snas)"</script><script type="text/x-template">'var(--font-snas)' <i style="top: var(--c)"></script>`, "--c", ""},
		{"attributes", inHTML, `<p title="a > var(--a)" STYLE='--e: 0; top: var(--b) var(--e)'><rect fill=var(--c) stroke-width="var(--d)"/>`, "--b --c --d", ""},
		{"prose", inHTML, `<!-- <p style="top: var(--a)"> --> var(--b) <textarea><p style="top: var(--c)"></textarea>`, "", ""},
		{"elements", inHTML, `<style>a { top: var(--a) var(--c) }</STYLE><script>f("var(--font-snas)")</script><p onclick="s.setProperty('--c', 1)">`, "--a --font-snas", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			errors, warnings := checkSources(builtInVariables(), nil, sourceOf("f", c.kind, c.text))
			if named(errors) != c.errors || named(warnings) != c.warnings {
				t.Errorf("errors: %v\nwarnings: %v\nwant %q and %q", errors, warnings, c.errors, c.warnings)
			}
		})
	}
}

func TestPackagesDefineButAreNotChecked(t *testing.T) {
	errors, warnings := checkSources(builtInVariables(), nil,
		sourceOf("ui/view.css", inCSS, `a { top: var(--theirs) var(--mine) }`),
		sourceOf("node_modules/a/a.css", inCSS, `a { --theirs: var(--hook) var(--font-snas, 0) }`),
		sourceOf(filepath.FromSlash("../node_modules/a/a.js"), inScript, "set(`--${key}`, 'var(--font-snas)')"),
	)
	if named(errors) != "--mine" || len(warnings) > 0 {
		t.Errorf("errors: %v\nwarnings: %v", errors, warnings)
	}
}

func TestExternalNames(t *testing.T) {
	known := slices.DeleteFunc(slices.Clone(builtInVariables()), func(name string) bool { return name == "--font-mono" || name == "--color-text-danger" })
	errors, warnings := checkSources(known, []string{"--brand", "--vscode-*", "--font-*", "--color-text-danger"}, sourceOf("f", inCSS, "var(--brand) var(--brand-x) var(--vscode-a) var(--font-own) var(--font-snas) var(--font-mono) var(--color-text-danger)"))
	if named(errors) != "--brand-x --color-text-danger --font-mono" || named(warnings) != "--font-snas" || !strings.Contains(errors[0].Remedy, "css-variables") {
		t.Errorf("errors: %v\nwarnings: %v", errors, warnings)
	}
	for name, valid := range map[string]bool{"--a": true, "--a-*": true, "--*": true, "a": false, "--": false, "--*-a": false, "--a,--b": false} {
		if err := CheckCSSVariables([]string{name}); (err == nil) != valid {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestPlaces(t *testing.T) {
	for want, s := range map[string]source{
		"1:9":  sourceOf("f", inCSS, "top:var(--font-snas)"),
		"3:6":  sourceOf("f", inCSS, "/* é\n*/ top:\n var(--font-snas)"),
		"2:16": sourceOf("f", inHTML, "<p>\n<script>f(`var(--font-snas)`)</script>"),
		"1:34": sourceOf("f", inHTML, `<p style="font:&quot;a&quot;,var(--font-snas)">`),
	} {
		errors, _ := checkSources(builtInVariables(), nil, s)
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
	errors, warnings := checkSources(spec.Variables, nil, sourceOf("f", inCSS, "var(--color-text-danger)\nvar(--color-text-danger, red) var(--ink-alarm)"))
	const want = ": the CSS variable --color-text-danger is gone from the spec\n    Its likely successor is --ink-alarm."
	if errors.Error() != "f:1:5"+want || warnings.Error() != "f:2:5"+want {
		t.Errorf("errors: %v\nwarnings: %v", errors, warnings)
	}
	errors, warnings = checkSources(spec.Variables, nil, sourceOf("f", inCSS, "var(--color-text-danger); --color-text-danger: red"))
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
		for _, kind := range []language{inCSS, inScript, inHTML} {
			for _, u := range scanSource(sourceOf("f", kind, text)).uses {
				if !strings.HasPrefix(text[u.offset:], "--a") {
					t.Fatalf("kind %d: %+v", kind, u)
				}
			}
		}
	})
}
