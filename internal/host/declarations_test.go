package host

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// A declarationCase is a row of testdata/declarations.json. It says how a server differs from a healthy one.
// The rows are data so that test/browser/causes.test.js can count them.
type declarationCase struct {
	Tool   json.RawMessage `json:"tool"`   // the tool's _meta
	Item   map[string]any  `json:"item"`   // members to set in the view's contents
	Listed map[string]any  `json:"listed"` // members to set in its entry in the list, which is otherwise absent
	Result json.RawMessage `json:"result"` // the whole answer to resources/read
	Error  json.RawMessage `json:"error"`  // or its refusal
	Hangs  bool            `json:"hangs"`  // or neither
	Host   string          `json:"host"`   // the profile to prepare the view for
	URL    string          `json:"url"`    // where that profile takes the server to be
	Bytes  int             `json:"bytes"`  // the size of the page

	Finds []string        `json:"finds"` // every cause, in order
	Says  string          `json:"says"`
	Twin  json.RawMessage `json:"twin"` // the fields to replace for a healthy server
}

func TestDeclarations(t *testing.T) {
	const file = "testdata/declarations.json"
	var rows []json.RawMessage
	must(t, json.Unmarshal([]byte(testkit.Read(t, file)), &rows))
	m := newMock(t)
	h := m.host(t, patience)
	for _, row := range rows {
		var c declarationCase
		must(t, jsonfile.Strict(file, row, &c))
		c.check(t, m, h)
		if twin := c.Twin; twin != nil {
			c.Finds, c.Says, c.Twin = nil, "", nil
			must(t, jsonfile.Strict(file, twin, &c))
			c.check(t, m, h)
		}
	}
}

func (c declarationCase) check(t *testing.T, m *mock, h *Host) {
	c.serve(t, m)
	h.Restart(ByUser)
	findings := c.findings(t, h)
	var got []string
	for _, f := range findings {
		got = append(got, string(f.Cause))
		if placeholder.MatchString(f.Text + f.Remedy) {
			t.Errorf("a placeholder is left in %v", f)
		}
	}
	if !slices.Equal(got, c.Finds) || len(findings) != len(c.Finds) {
		t.Errorf("%s gives %v: %v", jsonfile.Encode(c), got, findings)
	}
	testkit.WantAll(t, fmt.Sprint(findings), c.Says)
}

func (c declarationCase) serve(t *testing.T, m *mock) {
	// The mock's answers take one line.
	line := func(value any) string {
		text, err := json.Marshal(value)
		must(t, err)
		return string(text)
	}
	with := func(members string, changes map[string]any) string {
		var object map[string]any
		must(t, json.Unmarshal([]byte("{"+members+"}"), &object))
		maps.Copy(object, changes)
		return line(object)
	}
	meta, listed := linked, ""
	if c.Tool != nil {
		meta = line(c.Tool)
	}
	if c.Listed != nil {
		listed = with(typed, c.Listed)
	}
	m.tools(`{"name":"a","inputSchema":{"type":"object"},"_meta":` + meta + `},{"name":"plain","inputSchema":{"type":"object"}}`)
	m.result("resources/list", `{"resources":[`+listed+`]}`)
	switch {
	case c.Hangs:
		m.answers.Store("resources/read", hang)
	case c.Error != nil:
		m.answers.Store("resources/read", `"error":`+line(c.Error))
	case c.Result != nil:
		m.result("resources/read", line(c.Result))
	case c.Bytes > 0:
		m.result("resources/read", `{"contents":[`+with(typed, map[string]any{"text": "<!doctype html>" + strings.Repeat("x", c.Bytes-len("<!doctype html>"))})+`]}`)
	default:
		m.result("resources/read", `{"contents":[`+with(wholePage, c.Item)+`]}`)
	}
}

func (c declarationCase) findings(t *testing.T, h *Host) []finding.Finding {
	tools, err := h.Ready(t.Context())
	must(t, err)
	switch {
	case c.URL != "":
		profile, err := profile.Named(c.Host)
		must(t, err)
		d := &declaration{spec: h.options.Spec, tool: tools[0], meta: wire.Member(c.Item, "_meta", "ui")}
		d.checkFit(profile, c.URL)
		return d.findings
	case c.Host != "":
		_, findings := dial(t, h).prepare(c.Host)
		return findings
	case c.Hangs: // The host's own timeout also limits connecting, so it cannot be this short.
		r, err := h.connected(t.Context())
		must(t, err)
		d := &declaration{spec: h.options.Spec, tool: tools[0]}
		_, err = d.read(t.Context(), r, time.Millisecond)
		must(t, err)
		return d.findings
	}
	_, findings, err := h.Declarations(t.Context())
	must(t, err)
	return findings
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

func TestRaiseLeavesAValueAsText(t *testing.T) {
	f := finding.ResourceUnreadable.With(values{"tool": "a", "uri": "{error}", "error": "{uri}"})
	if f.Tool != "a" || !strings.HasSuffix(f.Text, "{error}: {uri}") {
		t.Errorf("got %+v", f)
	}
}
