// Package component tests the server half in out/mcpapps, without any SDK.
package component

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/out/mcpapps"
)

const uri = "ui://app/view.html"

func TestWhereTheClientGoes(t *testing.T) {
	const inert = `<!-- <script> --><title><script></title><p title="<script>"><template><script></script></template><script-x>`
	for page, want := range map[string]string{
		"<script>a</script><!--__SYNAPSE_SDK__-->": "<script>a</script><script>C</script>",
		"\ufeff<p><SCRIPT type=module>a</SCRIPT>":  "<p><script>C</script><SCRIPT type=module>a</SCRIPT>",
		inert + "<script>a":                        inert + "<script>C</script><script>a",
		"<p>/*__SYNAPSE_DATA__*/":                  "<p>null<script>C</script>",
	} {
		if got, err := (&mcpapps.SynapseUI{HTML: page, Script: "C"}).Render(nil); got != want {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	}
	for script, want := range map[string]string{"": mcpapps.SynapseUIScript, mcpapps.SynapseScript: mcpapps.SynapseScript} {
		if r, err := (&mcpapps.SynapseUI{URI: uri, HTML: "<p>", Script: script}).Resource(); !strings.Contains(r.Text, want) {
			t.Errorf("the script is not inlined (%v)", err)
		}
	}
}

func TestBakedDataStaysData(t *testing.T) {
	const hostile = "</script><!--__SYNAPSE_SDK__--><script>/*__SYNAPSE_DATA__*/$0\u2028"
	ui := &mcpapps.SynapseUI{HTML: "<script type=application/json>/*__SYNAPSE_DATA__*/</script><!--__SYNAPSE_SDK__-->", Script: "C"}
	for _, data := range []any{hostile, json.RawMessage(`"` + hostile + `"`)} {
		page, _ := ui.Render(data)
		match := regexp.MustCompile(`^<script type=application/json>([^<]*)</script><script>C</script>$`).FindStringSubmatch(page)
		var got string
		if match == nil || json.Unmarshal([]byte(match[1]), &got) != nil || got != hostile {
			t.Errorf("got %s", page)
		}
	}
}

func TestBadDeclarations(t *testing.T) {
	withOrigin := func(origin string) *mcpapps.SynapseUI {
		return &mcpapps.SynapseUI{URI: uri, HTML: "<p>", Meta: mcpapps.ResourceMeta{CSP: &mcpapps.ResourceCSP{FrameDomains: []string{origin}}}}
	}
	cases := map[*mcpapps.SynapseUI]string{
		{URI: "https://app/view.html", HTML: "<p>"}:  "the URI must look like",
		{URI: "ui://", HTML: "<p>"}:                  "the URI must look like",
		{URI: "ui://app/a b", HTML: "<p>"}:           "the URI must look like",
		{URI: uri}:                                   "the HTML is empty",
		{URI: uri, HTML: "\xff\xfe<\x00"}:            "not UTF-8",
		{URI: uri, HTML: "<p>", Data: 1}:             "no place for data",
		{URI: uri, HTML: "<p>", Script: "</SCRIPT>"}: "cannot be inlined",
	}
	for _, origin := range []string{"example.com", "*", "https://*", "https://a.com/path", "https://a.com; script-src *", "'unsafe-eval'", "https://a.com\n", ""} {
		cases[withOrigin(origin)] = fmt.Sprintf("%q in the CSP's frameDomains is not an origin", origin)
	}
	for ui, want := range cases {
		if _, err := ui.Resource(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, origin := range []string{"https://*.example.com", "wss://a.example:8443", "http://localhost:*", "http://[::1]:80"} {
		if _, err := withOrigin(origin).Resource(); err != nil {
			t.Error(err)
		}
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

func TestMirrorText(t *testing.T) {
	ui := &mcpapps.SynapseUI{URI: uri, HTML: "<p>"}
	ui.Bind("bound", nil)
	data := map[string]int{"a": 1, "b": 2}
	for _, c := range []struct {
		tool       string
		structured any
		texts      []string
		want       string
	}{
		{"bound", data, []string{"A summary.", ""}, `{"a":1,"b":2} 2`},
		{"bound", data, []string{"A summary.", "42"}, `{"a":1,"b":2} 1`},
		{"bound", data, []string{`{"b": 2, "a": 1}`}, " 0"},
		{"bound", nil, []string{"A summary."}, " 0"},
		{"other", data, []string{"A summary."}, " 0"},
	} {
		if text, at := ui.MirrorText(c.tool, c.structured, c.texts); fmt.Sprint(text, " ", at) != c.want {
			t.Errorf("%v: got %s at %d", c, text, at)
		}
	}
}
