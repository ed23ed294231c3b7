// Package view tests the server half in out/mcpapps where it depends on the spec, without any SDK.
package view

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/out/mcpapps"
)

const uri = "ui://app/view.html"

func TestBadDeclarations(t *testing.T) {
	cases := map[*mcpapps.SynapseUI]string{
		{URI: "https://app/view.html", HTML: "<p>"}:  "the URI must look like",
		{URI: "ui://", HTML: "<p>"}:                  "the URI must look like",
		{URI: "ui://app/a b", HTML: "<p>"}:           "the URI must look like",
		{URI: uri}:                                   "the HTML is empty",
		{URI: uri, HTML: "\xff\xfe<\x00"}:            "not UTF-8",
		{URI: uri, HTML: "<p>", Data: 1}:             "no place for data",
		{URI: uri, HTML: "<p>", Script: "</SCRIPT>"}: "cannot be inlined",

		{URI: uri, HTML: "<p>", ClaudeServerURL: "example.com/mcp"}:     "ClaudeServerURL must",
		{URI: uri, HTML: "<p>", ChatGPTDomain: "https://a.example/mcp"}: "ChatGPTDomain must",

		{URI: uri, HTML: "<p>", ClaudeServerURL: "https://a.example", Meta: mcpapps.ResourceMeta{Domain: mcpapps.Ptr("a")}}: "both Meta and",
	}
	for ui, want := range cases {
		if _, err := ui.Resource(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestKeysForClaudeAndChatGPT(t *testing.T) {
	ui := &mcpapps.SynapseUI{
		URI: uri, HTML: "<p>", Description: "A map.", ClaudeServerURL: "https://example.com/mcp", ChatGPTDomain: "https://app.example.com",
		Meta: mcpapps.ResourceMeta{CSP: &mcpapps.ResourceCSP{ConnectDomains: []string{"https://api.example.com"}}},
	}
	r, err := ui.Resource()
	got, _ := json.Marshal(r.Meta)
	want := `{"openai/widgetCSP":{"connect_domains":["https://api.example.com"],"resource_domains":[]},` +
		`"openai/widgetDescription":"A map.","openai/widgetDomain":"https://app.example.com",` +
		`"ui":{"csp":{"connectDomains":["https://api.example.com"]},"domain":"c3d80a4ed901ee05b21755a88273b4a4.claudemcpcontent.com"}}`
	if err != nil || string(got) != want || ui.Meta.Domain != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestVersionedURIsFollowTheContent(t *testing.T) {
	seen := map[string]bool{}
	for _, ui := range []*mcpapps.SynapseUI{{HTML: "a"}, {HTML: "a"}, {HTML: "b"}, {HTML: "a", Meta: mcpapps.ResourceMeta{PrefersBorder: mcpapps.Ptr(true)}}} {
		ui.URI, ui.Versioned = uri, true
		r, _ := ui.Resource()
		if seen[r.URI] = true; !regexp.MustCompile(`^ui://app/view\.[0-9a-f]{12}\.html$`).MatchString(r.URI) || ui.ToolMeta()["ui/resourceUri"] != r.URI {
			t.Errorf("got %s and %v", r.URI, ui.ToolMeta())
		}
	}
	if len(seen) != 3 {
		t.Errorf("got %v", seen)
	}
}

func TestBindKeepsTheToolsOwnSettings(t *testing.T) {
	const bound = `"resourceUri":"` + uri + `"`
	app := []mcpapps.ToolVisibility{mcpapps.ToolVisibilityApp}
	for _, c := range []struct {
		own        any
		visibility []mcpapps.ToolVisibility
		want       string
	}{
		{map[string]any{"visibility": []string{"app"}, "mine": 1}, nil, `{` + bound + `,"visibility":["app"],"mine":1}`},
		{mcpapps.ToolMeta{Visibility: app}, nil, `{` + bound + `,"visibility":["app"]}`},
		{json.RawMessage(`{"visibility":[],"resourceUri":"ui://other"}`), nil, `{` + bound + `,"visibility":[]}`},
		{json.RawMessage(`{"visibility":["model"]}`), app, `{` + bound + `,"visibility":["app"]}`},
		{json.RawMessage(`{"entrypoints":[{"type":"new"}]}`), nil, `{"entrypoints":[{"type":"new"}],` + bound + `}`},
		{map[string]any{"visibility": "app"}, nil, `{` + bound + `,"visibility":"app"}`},
		{(*mcpapps.ToolMeta)(nil), nil, `{` + bound + `}`},
		{"no object", nil, `{` + bound + `}`},
	} {
		own := map[string]any{"ui": c.own}
		before := fmt.Sprint(own)
		got, err := json.Marshal((&mcpapps.SynapseUI{URI: uri, HTML: "<p>"}).Bind("tool", own, c.visibility...)["ui"])
		if string(got) != c.want || fmt.Sprint(own) != before {
			t.Errorf("got %s (%v), want %s; the tool's own is now %v", got, err, c.want, own)
		}
	}
}

func TestExtraMeta(t *testing.T) {
	with := func(extra map[string]any) (mcpapps.UIResource, error) {
		return (&mcpapps.SynapseUI{URI: uri, HTML: "<p>", Versioned: true, ExtraMeta: extra}).Resource()
	}
	plain, _ := with(nil)
	r, err := with(map[string]any{"vendor/key": 1})
	if meta, _ := json.Marshal(r.Meta); string(meta) != `{"ui":{},"vendor/key":1}` || r.URI == plain.URI {
		t.Errorf("got %s at %s (%v)", meta, r.URI, err)
	}
	for want, extra := range map[string]map[string]any{"belongs to Meta": {"ui": 1}, "unsupported type": {"key": func() {}}} {
		if _, err := with(extra); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
