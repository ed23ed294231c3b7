package bundle

import (
	"slices"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestInlineStylesAreAString(t *testing.T) {
	page := moduleView(`import a from "./a.css?inline"; import c from "kit/c.css?inline"; import "./both.css"; import both from "./both.css?inline"; show(a, c, both)`).
		with("a.css", `@import "b.css"; @font-face { font-family: A; src: url(a.woff2) } p { order: 7 }`).
		with("b.css", `b { background: url(b.png) }`).with("b.png", "png").with("a.woff2", "wOF2").
		with("node_modules/kit/c.css", `i { order: 8 }`).with("both.css", `u { order: 9 }`).clean(t)
	styles, script, _ := strings.Cut(page.HTML, "<script")
	testkit.WantAll(t, script, "p{order:7}", "i{order:8}", "u{order:9}", "data:image/png;base64,cG5n", `new FontFace("A"`)
	testkit.WantAll(t, styles, "<style>u{order:9}</style>")
	if !slices.ContainsFunc(page.Files, func(path string) bool { return strings.HasSuffix(path, "b.css") }) {
		t.Errorf("b.css is not among %v", page.Files)
	}
}
