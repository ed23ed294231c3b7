package watch

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/out/mcpapps"
	"github.com/synapsegen/synapsegen/templates/go/render"
)

// saved bundles a new text of the page under dir.
func (p *Pages) saved(t *testing.T, dir, text string) string {
	t.Helper()
	page := bundle.Build(testkit.Write(t, filepath.Join(dir, "ui/view.html"), text), filepath.Join(dir, "pages/view.html"), bundle.Spec{})
	if len(page.Errors) > 0 {
		t.Fatal(page.Errors)
	}
	p.replace([]*bundle.Page{page})
	return page.HTML
}

func rendered(t *testing.T, html string, data any) string {
	t.Helper()
	page, err := (&mcpapps.SynapseUI{HTML: html}).Render(data)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func TestCurrentAddsWhatRenderWould(t *testing.T) {
	openings := []string{
		"", "<!doctype html>\n<html lang=en>\n<head>\n", "<!doctype html>\n  text", `<html data-a=">"><body>`, "<header></header>",
		`<head><meta charset="utf-8"><script>own()</script>`, render.NoScriptMarker + `<meta charset="utf-8"><script>own()</script>`,
		"<script>var data = " + render.DataMarker + "</script>",
	}
	for _, opening := range openings {
		dir, pages, data := t.TempDir(), newPages(false), map[string]string{"a": "</script>é"}
		served := rendered(t, pages.saved(t, dir, opening+"<p>old</p>"+render.DataElement), data)
		want := rendered(t, pages.saved(t, dir, opening+render.DataElement+"<p>new</p>"+render.DataElement), data)
		for _, served := range []string{served, "\ufeff" + strings.ReplaceAll(served, "\n", "\r\n")} {
			if got := pages.Current(served); got != want {
				t.Errorf("with %q: got %.200q, want %.200q", opening, got, want)
			}
		}
	}
}

func TestCurrentTellsPagesOfOneNameApart(t *testing.T) {
	t.Chdir(t.TempDir())
	pages := newPages(false)
	a, b := pages.saved(t, "a", "<p>a"), pages.saved(t, "b", "<p>b")
	pages.saved(t, "b", "<p>b2")
	third := pages.saved(t, "b", "<p>b3")
	for served, want := range map[string]string{a: a, b: third, "<p>plain": "<p>plain"} {
		if got := pages.Current(served); got != want {
			t.Errorf("%q became %q, want %q", served, got, want)
		}
	}
	if len(pages.versions) != 3 {
		t.Errorf("%d versions are kept, but the server holds none but the first", len(pages.versions))
	}
}

func TestAnEditedPageIsSwappedOnlyForARemoteServer(t *testing.T) {
	for _, remote := range []bool{false, true} {
		dir, pages := t.TempDir(), newPages(remote)
		served := rendered(t, pages.saved(t, dir, "<p>old"+render.DataElement), 7) + "<p>the server's"
		want := rendered(t, pages.saved(t, dir, "<p>new"+render.DataElement), 7)
		if !remote {
			want = served
		}
		if got := pages.Current(served); got != want || (len(pages.unswappable) == 0) != remote {
			t.Errorf("with remote %v, got %.200q", remote, got)
		}
	}
}
