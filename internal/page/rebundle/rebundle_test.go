package rebundle

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/shared/realpath"
	"github.com/synapsegen/synapsegen/internal/shared/render"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/out/mcpapps"
)

const (
	dataBlock = render.DataElement
	module    = `<script type="module" src="view.ts"></script>`
)

// bundled saves a page under dir, and bundles it as the command would.
func bundled(t *testing.T, dir, page string) string {
	t.Helper()
	source, out := testkit.Write(t, filepath.Join(dir, "ui/view.html"), page), filepath.Join(dir, "pages/view.html")
	built := bundle.Build(source, out, bundle.Spec{})
	if len(built.Errors) > 0 {
		t.Fatal(built.Errors)
	}
	testkit.Write(t, out, built.HTML)
	return built.HTML
}

func rendered(t *testing.T, html string, data any) string {
	t.Helper()
	page, err := (&mcpapps.SynapseUI{HTML: html}).Render(data)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

// edit saves the page under dir, and returns its new bundle.
func edit(t *testing.T, set *Set, dir, page string) string {
	t.Helper()
	source := testkit.Write(t, filepath.Join(dir, "ui/view.html"), page)
	if !set.Rebuild([]string{realpath.Of(source)}) || set.Err() != nil {
		t.Fatalf("the page was not rebuilt: %v", set.Err())
	}
	return testkit.Read(t, filepath.Join(dir, "pages/view.html"))
}

func TestCurrentAddsWhatRenderWould(t *testing.T) {
	openings := []string{
		"", "<!doctype html>\n<html lang=en>\n<head>\n", "<!doctype html>\n  text", `<html data-a=">"><body>`, "<header></header>",
		`<head><meta charset="utf-8"><script>own()</script>`, render.NoScriptMarker + `<meta charset="utf-8"><script>own()</script>`,
	}
	for _, opening := range openings {
		t.Chdir(t.TempDir())
		data := map[string]string{"a": "</script>é"}
		served := rendered(t, bundled(t, ".", opening+"<p>old</p>"+dataBlock), data)
		set := Find(".", "")
		want := rendered(t, edit(t, set, ".", opening+dataBlock+"<p>new</p>"+dataBlock), data)
		for _, served := range []string{served, "\ufeff" + strings.ReplaceAll(served, "\n", "\r\n")} {
			if got := set.Current(served); got != want {
				t.Errorf("with %q: got %.200q, want %.200q", opening, got, want)
			}
		}
	}
}

func TestCurrentTellsPagesOfOneNameApart(t *testing.T) {
	t.Chdir(t.TempDir())
	a, b := bundled(t, "a", "<p>a"), bundled(t, "b", "<p>b")
	set := Find(".", "")
	second := edit(t, set, "b", "<p>b2")
	third := edit(t, set, "b", "<p>b3")
	for served, want := range map[string]string{a: a, b: third, second: third, "<p>plain": "<p>plain"} {
		if got := set.Current(served); got != want {
			t.Errorf("%q became %q, want %q", served, got, want)
		}
	}
}

func TestCurrentAsksAboutAnUnknownShape(t *testing.T) {
	t.Chdir(t.TempDir())
	served := rendered(t, bundled(t, ".", "<p>old"+dataBlock), 7) + "<p>the server's"
	set := Find(".", "")
	newer := edit(t, set, ".", "<p>new"+dataBlock)
	for swap, want := range map[bool]string{false: served, true: rendered(t, newer, 7)} {
		set.OnUnknown(func() bool { return swap })
		if got := set.Current(served); got != want {
			t.Errorf("with swap %v, got %.200q", swap, got)
		}
	}
}

func TestLocate(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Write(t, "ui/view.ts", "type A = 1;\nconsole.log(1);\n\nfirst();\nsecond();\n")
	served := strings.Replace(bundled(t, ".", "<!doctype html>\n"+dataBlock+module), render.DataMarker, `"`+strings.Repeat("😀", 40)+`"`, 1)
	for call, want := range map[string]int{"first": 4, "second": 5} {
		line, column := bundle.PositionAfter(served[:strings.Index(served, call)])
		if file, got, ok := Find(".", "").Locate(served, line, column); !ok || file != "ui/view.ts" || got != want {
			t.Errorf("%s is at %s:%d (%v), want line %d", call, file, got, ok, want)
		}
	}
	line, column := bundle.PositionAfter(served[:strings.Index(served, "first")])
	testkit.Write(t, "ui/view.ts", "other();\n")
	set := Find(".", "")
	if file, line, ok := set.Locate(served, line, column); ok {
		t.Errorf("a stale page was located at %s:%d", file, line)
	}
	if set.Current(served) != served || strings.Contains(testkit.Read(t, "pages/view.html"), "other") {
		t.Error("locating changed the page")
	}
}

func TestABundleWithoutAHeadIsKnownFromEitherRender(t *testing.T) {
	const opening, rest = "<!doctype html>", "<p>a"
	for _, served := range []string{
		opening + rest, opening + `<meta charset="utf-8"><script>C</script>` + rest, // as 287b216 serves it
		render.Additions{}.To(opening + rest), render.Additions{Client: "C"}.To(opening + rest),
	} {
		p := &page{versions: map[digest]*fingerprint{}}
		p.remember(opening + rest)
		if version, _ := p.recognize(served); version == nil || !isRendered(served, opening+rest) {
			t.Errorf("%q is not recognized", served)
		}
	}
}

func TestCSSVariablesReachRebuildAndTheAudit(t *testing.T) {
	t.Chdir(t.TempDir())
	bundled(t, ".", "<p>")
	set, names := Find(".", ""), []string{"--vscode-*"}
	set.SetCSSVariables(names)
	served := edit(t, set, ".", `<p style="color: var(--vscode-foreground)">`)
	for want, names := range map[Staleness][]string{Fresh: names, Broken: nil} {
		if got := (&Audit{Dir: ".", CSSVariables: names}).Judge(served); got.Staleness != want {
			t.Errorf("with %q: %+v", names, got)
		}
	}
	set.SetCSSVariables(nil)
	if set.Rebuild(nil); set.Err() == nil {
		t.Error("the page still builds without the name")
	}
}
