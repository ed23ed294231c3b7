package submission

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/host"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// The rules on a rendered view are in test/browser/check.test.js.
func TestDeclarations(t *testing.T) {
	spec, err := generator.NewHostSpec("")
	if err != nil {
		t.Fatal(err)
	}
	object := func(members string) map[string]any {
		value, err := jsonfile.Parse("the case", []byte("{"+members+"}"))
		if err != nil {
			t.Fatal(err)
		}
		return value.(map[string]any)
	}
	const (
		readyTool = `"name":"a","title":"A","description":"Does it.","annotations":{"readOnlyHint":true,"destructiveHint":false,"openWorldHint":false}`
		readyMeta = `"ui":{"csp":{},"domain":"https://app.example.com"}`
		hashed    = `"ui":{"domain":"c3d80a4ed901ee05b21755a88273b4a4.claudemcpcontent.com"},"openai/widgetCSP":{}`
	)
	for _, c := range []struct{ directory, url, tool, meta, severity, says string }{
		{directory: "claude", url: "https://example.com/mcp?tenant=a"},
		{directory: "claude", url: "http://localhost:8080/?token=hunter2"},
		{directory: "claude", url: "http://example.com", severity: "error", says: "not https"},
		{directory: "claude", url: "https://example.com/?api_key=hunter2", severity: "warning", says: "secret: api_key."},
		{directory: "claude", tool: `"title":" "`, severity: "error", says: "no title"},
		{directory: "claude", tool: `"title":null,"annotations":{"title":"A","destructiveHint":true}`},
		{directory: "claude", tool: `"description":""`, severity: "error", says: "no description"},
		{directory: "claude", tool: `"annotations":{"readOnlyHint":false}`, severity: "error", says: "changes anything"},
		{directory: "claude", tool: `"name":"` + strings.Repeat("a", 65) + `"`, severity: "error", says: "65 characters"},
		{directory: "claude", tool: `"name":"` + strings.Repeat("a", 64) + `"`},

		{directory: "chatgpt", url: "https://example.com/mcp"},
		{directory: "chatgpt", url: "http://[::1]:8080"},
		{directory: "chatgpt", url: "http://example.com", severity: "error", says: "not https"},
		{directory: "chatgpt", url: "https://10.1.2.3", severity: "error", says: "private network"},
		{directory: "chatgpt", url: "https://mcp.internal", severity: "error", says: "private network"},
		{directory: "chatgpt", tool: `"annotations":{"readOnlyHint":false}`, severity: "error", says: "destructiveHint; openWorldHint."},
		{directory: "chatgpt", tool: `"description":null`, severity: "error", says: "no description"},
		{directory: "chatgpt", meta: `"ui":{"domain":"https://a.example"}`, severity: "error", says: "no CSP"},
		{directory: "chatgpt", meta: `"ui":{"csp":{}}`, severity: "error", says: "no domain"},
		{directory: "chatgpt", meta: hashed, severity: "error", says: "domain is \"c3d8"},
		{directory: "chatgpt", meta: hashed + `,"openai/widgetDomain":"https://a.example"`},
		{directory: "chatgpt", meta: `"openai/widgetCSP":{"connect_domains":[],"resource_domains":[]}`},
		{directory: "chatgpt", meta: `"openai/widgetCSP":{"connectDomains":[],"resource_domains":[]}`, severity: "error", says: "has: connectDomains."},
		{directory: "chatgpt", meta: `"openai/widgetCSP":{"frame_domains":["https://b.example"]}`, severity: "warning", says: "b.example"},
		{directory: "chatgpt", meta: `"ui":{"domain":"https://a.example","csp":{"frameDomains":["https://b.example"]}}`, severity: "warning", says: "b.example"},
	} {
		definition, meta := object(readyTool), object(readyMeta)
		maps.Copy(definition, object(c.tool))
		maps.Copy(meta, object(c.meta))
		tool := wire.ToolOf(spec.Names, definition)
		d, err := Named(c.directory)
		if err != nil {
			t.Fatal(err)
		}
		got := d.Declarations(spec.Policy, c.url, []wire.Tool{tool}, []host.Declared{{Tool: tool, Meta: meta["ui"], AllMeta: meta}})
		switch {
		case c.says == "" && got == nil:
		case len(got) != 1 || string(got[0].Severity) != c.severity || strings.Contains(fmt.Sprint(got), "hunter2"):
			t.Errorf("%+v gives %v", c, got)
		default:
			testkit.WantAll(t, got[0].Text, c.says, "recorded 2026-", "third party's quotation")
		}
	}
}
