package bundle

import (
	"encoding/xml"
	"net/url"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func withFiles(page string) project {
	return project{
		"view.html": page, "dot.png": png, "dot 1.png": png, "dot.html": "<p>", "dot.js": "run()", "dot.woff2": "wOF2",
		"dot.css": `@import "css/more.css";`, "css/more.css": `p { background: image-set("i/dot.png" 1x type("image/png")) }`, "css/i/dot.png": png,
	}
}

func TestEveryPlaceEmbeds(t *testing.T) {
	for _, page := range []string{
		`<picture><source srcset="dot.png 1x,dot%201.png 2x"></picture>`, `<video poster=dot.png><track src=dot.png></video>`,
		`<input type=image src=dot.png>`, `<table background=dot.png><tr><td background="dot 1.png">`, `<image src=dot.png>`,
		"<img src=' do\nt.png '>", `<link rel=mask-icon href=dot.png>`, `<link rel=apple-touch-startup-image href=dot.png>`,
		`<link rel=preload as=image imagesrcset="dot.png 2x"><link rel=prefetch href=dot.png><link rel=manifest href=dot.js><img src=dot.png>`,
		`<a download=saved href=dot.png>`, `<template><img src=dot.png></template>`,
		`<noscript><img src=dot.png><script type=module src=dot.js></script></noscript>`,
		`<iframe srcdoc="<link rel=stylesheet href=&quot;dot.css&quot;><script src=dot.js></script>"></iframe>`,
		`<svg><image xlink:href="dot.png"/><filter><feImage href="dot.png"/></filter></svg>`,
		`<svg><rect cursor="url(dot.png), auto" mask="url('dot.png')" fill="url(#a)"/></svg>`,
		`<svg><style>a { cursor: url(&quot;dot.png&quot;) }</style><style><![CDATA[a { mask: image-set("dot.png" 1x) }]]></style></svg>`,
		`<p style="--a: url(dot.png); background: -webkit-image-set('dot.png' 1x)">`, `<link rel=stylesheet href=dot.css>`,
		`<style>@supports (mask: url(any)) { a { top: 0 } } p { --a: url(dot.png); cursor: URL( "dot\20 1.png" ) 1 1, auto; mask: url(dot\ 1.png), url(dot%201.png) }</style>`,
		`<style>@property --a { syntax: "<image>"; inherits: false; initial-value: url(dot.png) } p { --b: image-set("dot.png" 1x) }</style>`,
	} {
		t.Run("", func(t *testing.T) {
			if html := withFiles(page).clean(t).HTML; !strings.Contains(html, pngURL) || strings.Contains(html, "dot") {
				t.Errorf("%s gave %s", page, html)
			}
		})
	}
}

func TestEveryOtherPlaceRefusesByName(t *testing.T) {
	for _, page := range []string{
		`<object data=dot.png></object>`, `<embed src=dot.png>`, `<frameset><frame src=dot.html>`, `<a href=dot.html>`, `<form action=dot.html>`,
		`<link rel=help href=dot.html>`, `<q cite=dot.html>`, `<base href=dot/>`, `<meta http-equiv=Refresh content="0; URL='dot.html'">`,
		`<svg><use xlink:href="dot.svg#a"/></svg>`, `<svg><textPath href="dot.svg#a"/></svg>`, `<svg><script href="dot.js"/></svg>`,
		`<svg><style>@import "dot.css";</style></svg>`, `<svg><style>@font-face { src: url(dot.woff2) }</style></svg>`,
		`<style>p { background: src("dot.png") }</style>`, `<iframe srcdoc="<img src=dot.gif>"></iframe>`,
		`<img src="file:///dot.png">`, `<img src="C:\dot.png">`,
	} {
		t.Run("", func(t *testing.T) {
			if errors := withFiles(page).build(t).Errors; len(errors) != 1 || !strings.Contains(errors[0].Text, "dot") || errors[0].Place == "" {
				t.Errorf("%s gave: %v", page, errors)
			}
		})
	}
}

func TestURLsKeepWhatGoesWithThem(t *testing.T) {
	page := withFiles(`<a download href="dot%201.png"></a><svg><image><animate attributeName="href" values="dot.png;#a"/></image></svg>` +
		`<iframe srcdoc="<p> <!-- kept -->"></iframe>`).clean(t)
	testkit.WantAll(t, page.HTML, `download="dot 1.png"`, `values="data:image/png,%89PNG;#a"`, "<!-- kept -->")
}

func TestAnSVGImageEmbedsInTurn(t *testing.T) {
	page := project{
		"view.html": `<img src="i/a.svg#part">`, "i/dot.png": png, "i/b.svg": `<svg><image href="a.svg"/></svg>`,
		"i/a.svg": `<?xml version="1.0"?><svg viewBox='0 0 1 1'><style>a { mask: url(dot.png) }</style>` +
			"<image\nxlink:href = 'dot.png' /><image href=\"b.svg\"/><use href=\"c.svg#a\"/></svg>",
	}.build(t)
	_, embedded, _ := strings.Cut(page.HTML, "data:image/svg+xml,")
	embedded, _, hasFragment := strings.Cut(embedded, `#part"`)
	svg, _ := url.PathUnescape(embedded)
	if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil || !hasFragment {
		t.Fatalf("%v in %s", err, page.HTML)
	}
	testkit.WantAll(t, svg, `viewBox='0 0 1 1'`, `url("`+pngURL+`")`, `xlink:href = "`+pngURL+`" />`, `href="data:image/svg+xml,`)
	testkit.WantAll(t, page.Warnings.Error(), `i/a.svg:2:`, `"c.svg#a" is left out`, `i/b.svg:1:`, `"a.svg" is left out`)
}
