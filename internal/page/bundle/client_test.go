package bundle

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/templates/go/render"
)

func TestWhoBringsTheClient(t *testing.T) {
	const from = ` from "./mcpapps/ts/index.js";`
	for name, c := range map[string]struct {
		project
		own bool
	}{
		"connectUI":           {moduleView("import { connectUI }" + from + "connectUI()"), true},
		"connect":             {moduleView("import * as apps" + from + "apps.connect({})"), true},
		"the script by src":   {project{"view.html": `<!doctype html><script src="mcpapps/synapse-ui.iife.js"></script><script>SynapseUI.connect()</script>`}, true},
		"the marker":          {project{"view.html": render.NoScriptMarker + "<!doctype html>"}, true},
		"types and helpers":   {moduleView("import { dataOf, type App }" + from + "dataOf(window.SynapseUI.connect() as App)"), false},
		"an unused import":    {moduleView("import { connectUI }" + from + "show()"), false},
		"helpers, two script": {project{"view.html": `<!doctype html><script type=module>import { dataOf }` + from + `show(dataOf)</script><script type=module>SynapseUI.connect()</script>`}, false},
		"a handler's global":  {project{"view.html": `<!doctype html><p onclick="SynapseUI.connect()"><script type=module>import { connect }` + from + `connect({})</script>`}, false},
	} {
		t.Run(name, func(t *testing.T) {
			want := ""
			if c.own {
				want += render.NoScriptMarker
			}
			if page := c.build(t); !strings.Contains(page.HTML, "DO NOT EDIT.-->\n"+want+"<!doctype html>") {
				t.Errorf("%v%.200s", page.Errors, page.HTML)
			}
		})
	}
}

func TestMinimalViewSize(t *testing.T) {
	const budget = 6500
	for _, code := range []string{
		`import { connectUI } from "./mcpapps/ts/index.js";
		connectUI().onData((data) => { document.body.textContent = JSON.stringify(data); });`,
		`import { connect } from "./mcpapps/ts/index.js";
		await connect({ name: "view", version: "1", on: { "tool-result": (result) => { document.body.textContent = JSON.stringify(result); } } });`,
	} {
		page := moduleView(code).with("view.css", "body { color: var(--color-text-primary) }").with("view.html",
			`<!doctype html><html lang="en"><head><meta charset="utf-8"><title>View</title><link rel="stylesheet" href="view.css"></head>
			<body><script type="module" src="view.ts"></script></body></html>`).clean(t)
		var packed bytes.Buffer
		w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
		_, _ = w.Write([]byte(page.HTML))
		_ = w.Close()
		t.Logf("%d B gzipped", packed.Len())
		if packed.Len() > budget || !strings.Contains(page.HTML, render.NoScriptMarker) {
			t.Errorf("%d B gzipped, with a budget of %d B:\n%s", packed.Len(), budget, page.HTML)
		}
	}
}
