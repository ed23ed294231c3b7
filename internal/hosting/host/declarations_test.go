package host

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestDeclarations(t *testing.T) {
	onTool := func(keys string) string { return `{"ui":{"resourceUri":"ui://a",` + keys + `}}` }
	onView := func(keys string) string { return wholePage + `,"_meta":{"ui":{` + keys + `}}` }
	m := newMock(t)
	h := m.host(t, patience)
	for _, c := range []struct{ tool, item, read, listed, want, says string }{
		{},
		{tool: `{"ui":{"resourceUri":"ui://a","visibility":["app"]},"ui/resourceUri":"ui://a","visibility":1,"vendor/csp":1}`},
		{item: onView(`"prefersBorder":false,"domain":"a","permissions":{"camera":{}},"csp":{"resourceDomains":["blob:","https://*.a.example"]}`)},
		{item: typed + `,"text":"\ufeff\r\n<!-- a -- b --><!DOCTYPE HTML >"`, listed: typed + `,"_meta":{"ui":{"csp":{}}}`},
		{item: typed + `,"text":"","blob":"PCFkb2N0eXBlIGh0bWw+YQ=="`},

		{tool: `{}`, want: "error no-view"},
		{tool: `{"ui":{"resourceURI":"ui://a"}}`, want: "error no-view, error bad-meta", says: "Spell the key resourceUri"},
		{tool: `{"resourceUri":"ui://a"}`, want: "error no-view, warning bad-meta", says: "Move it to _meta.ui.resourceUri"},
		{tool: `{"ui":"ui://a"}`, want: "error no-view, error bad-meta", says: "must be an object"},
		{tool: `{"ui":{"entrypoints":[{"type":"global"}]}}`, want: "error no-view, warning no-view", says: "entrypoint"},
		{tool: `{"ui/resourceUri":"ui://a"}`, want: "warning bad-meta", says: "deprecated"},
		{tool: `{"ui":{"resourceUri":"ui://a"},"ui/resourceUri":"ui://b"}`, want: "warning bad-meta", says: "disagree"},
		{tool: `{"ui":{"resourceUri":"app://a"}}`, want: "error bad-meta, warning no-resource", says: "does not start with ui://"},
		{tool: onTool(`"visibility":["user"]`), want: "error bad-meta", says: "visibility[0]"},
		{tool: onTool(`"visibility":[]`), want: "warning bad-meta", says: "is empty"},
		{tool: onTool(`"csp":{}`), want: "error bad-meta", says: "Move it to the resource's _meta.ui"},
		{tool: onTool(`"prefersBorder":true`), want: "warning bad-meta", says: "Move it to the resource's"},

		{read: `"error":{"code":-32002,"message":"not here"}`, want: "error no-resource", says: "not here"},
		{read: `"result":{"contents":[null]}`, want: "error no-resource", says: "no contents"},
		{read: `"result":[]`, want: "error no-resource", says: "no contents"},
		{item: typed + `,"text":7`, want: "error no-resource", says: "no HTML"},
		{item: typed + `,"blob":"<p>"`, want: "error no-resource", says: "not base64"},
		{item: typed + `,"blob":"PCFkb2N0eXBlIGh0bWw+6Q"`, want: "warning wrong-mime", says: "not UTF-8"},
		{item: typed + `,"text":"ui/index.html"`, want: "error wrong-mime", says: "ui/index.html"},
		{item: typed + `,"text":"<p>"`, want: "warning wrong-mime", says: "doctype"},
		{item: `"uri":"ui://a","mimeType":"text/html","text":"<!doctype html>"`, want: "error wrong-mime", says: `is "text/html"`},
		{listed: `"uri":"ui://a"`, want: "warning wrong-mime", says: "as missing"},

		{item: onView(`"permissions":{"camera":true}`), want: "error bad-meta", says: "permissions.camera"},
		{item: onView(`"height":3`), want: "warning bad-meta", says: "prefersBorder"},
		{item: onView(`"visibility":["app"]`), want: "warning bad-meta", says: "the tool's"},
		{item: onView(`"availableDisplayModes":["inline"],"preferredDisplayMode":"pip"`), want: "error bad-meta", says: "does not list"},
		{item: wholePage + `,"_meta":{"ui/csp":{}}`, want: "warning bad-meta", says: "Move it to _meta.ui.csp"},
		{read: `"result":{"contents":[{` + wholePage + `}],"_meta":{"ui":{}}}`, want: "warning bad-meta", says: "the item in contents"},
		{item: onView(`"csp":{"connect_domains":[]}`), want: "error bad-csp", says: "Spell the key connectDomains"},
		{item: onView(`"csp":{"scriptDomains":[]}`), want: "warning bad-csp", says: "resourceDomains"},
		{item: onView(`"csp":{"frameDomains":"https://a.example"}`), want: "error bad-csp", says: "must be an array"},
		{item: onView(`"csp":{"connectDomains":["'self'","http://[::1]"]}`), want: "error bad-csp, warning bad-csp", says: "is not an origin"},
		{listed: typed + `,"_meta":{"ui":{"csp":{"connectDomains":[7]}}}`, want: "error bad-csp", says: "connectDomains[0]"},
		{item: onView(""), listed: typed + `,"_meta":{"ui":{"csp":{"connectDomains":["blob:"]}}}`, want: "warning bad-csp", says: "another CSP"},
	} {
		m.tools(`{"name":"a","_meta":` + cmp.Or(c.tool, linked) + `},{"name":"plain"}`)
		m.answers.Store("resources/read", cmp.Or(c.read, `"result":{"contents":[{`+cmp.Or(c.item, wholePage)+`}]}`))
		m.result("resources/list", `{"resources":[{`+c.listed+`}]}`)
		h.Restart(ByUser)
		findings, err := h.Declarations(t.Context())
		must(t, err)
		var got []string
		for _, f := range findings {
			got = append(got, f.Severity+" "+f.ID)
			if placeholder.MatchString(f.Text + f.Remedy) {
				t.Errorf("a placeholder is left in %v", f)
			}
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%+v gives %v", c, findings)
		}
		testkit.WantAll(t, fmt.Sprint(findings), c.says)
	}
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

func TestRaiseLeavesAValueAsText(t *testing.T) {
	f := Raise("resource-unreadable", values{"tool": "a", "uri": "{error}", "error": "{uri}"})
	if f.Tool != "a" || !strings.HasSuffix(f.Text, "{error}: {uri}") {
		t.Errorf("got %+v", f)
	}
}
