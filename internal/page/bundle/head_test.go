package bundle

import (
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/synapsegen/synapsegen/templates/go/render"
)

func parsed(t *testing.T, page string) string {
	t.Helper()
	var text strings.Builder
	root, err := html.Parse(strings.NewReader(page))
	if err != nil || html.Render(&text, root) != nil {
		t.Fatalf("cannot parse %q", page)
	}
	return text.String()
}

func TestVSCodeFindsTheHead(t *testing.T) {
	found := regexp.MustCompile(`(?i)<head[^>]*>`)
	for _, source := range []string{
		"text", "<!doctype html>\n text", "<!doctype html><header>a</header>", "<html lang=en>\n<title><head></title>\n<p>",
		`<html title="<HEAD>"><body class=a>`, `<!doctype html><HEAD title="a>b" id=h><title>t</title></head>`, "<!doctype html>",
		"<p>a</p><head id=late>",
	} {
		_, bundled, _ := strings.Cut(project{"view.html": source}.clean(t).HTML, "\n")
		for _, page := range []string{bundled, render.Additions{}.To(source)} {
			if got, want := parsed(t, page), parsed(t, source); got != want {
				t.Errorf("%q parses as %q, want %q", page, got, want)
			}
			at := found.FindStringIndex(page)
			if at == nil {
				t.Fatalf("%q has no head", page)
			}
			injected := parsed(t, page[:at[1]]+"<script>host</script>"+page[at[1]:])
			if !regexp.MustCompile(`<head( [^>]*)?><script>host<`).MatchString(injected) {
				t.Errorf("the host's script is not first in the head of %q", injected)
			}
		}
	}
}
