package generator

import (
	"fmt"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/testkit"
)

func summarize(t *testing.T, old, next string) string {
	t.Helper()
	report, err := Diff(old, next)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, f := range report.Findings {
		lines = append(lines, fmt.Sprintf("%s (%s)", f.ID, f.Breaks))
	}
	text := strings.Join(lines, "\n")
	if report.Breaking != strings.Contains(text, "(breaks") {
		t.Errorf("Breaking is %t for:\n%s", report.Breaking, text)
	}
	return text
}

func TestDiffOfReleases(t *testing.T) {
	between := func(old, next string) string { return summarize(t, testkit.Release(old), testkit.Release(next)) }
	for _, c := range [][3]string{
		{"1.5.0", "1.6.0", ""},
		{"1.2.2", "1.3.2", "message-added:ui/notifications/request-teardown (compatible)\ntype-added:RequestTeardownParams (compatible)"},
		{"1.3.2", "1.5.0", "field-added:ResourceLink.size (compatible)"}, // inlined four times
	} {
		if got := between(c[0], c[1]); got != c[2] {
			t.Errorf("%s to %s:\n%s", c[0], c[1], got)
		}
	}
	forward := between("2.0.4", "2.2.0")
	if testkit.WantAll(t, forward, "message-added:ui/set-view-state", "field-added:HostContext.viewState"); strings.Contains(forward, "breaks") {
		t.Error(forward)
	}
	testkit.WantAll(t, between("2.2.0", "2.0.4"), "message-removed:ui/set-view-state (breaks wire and source)")
	testkit.WantAll(t, between("1.7.5", "2.0.0"), "field-changed:CallToolResult.structuredContent:type (breaks wire and source)", "field-removed:ToolOutputSchema.type",
		// These two share only their namespace.
		"field-removed:CallToolResultMeta.io.modelcontextprotocol/related-task", "field-added:CallToolResultMeta.io.modelcontextprotocol/serverInfo")
}

func TestDiffOfEdits(t *testing.T) {
	meta := "$defs/McpUiResourceMeta"
	for want, edit := range map[string]func(root object){
		"field-renamed:OpenLinkParams.url (breaks wire and source)\nmessage-renamed:ui/open-link (breaks wire and source)\n" +
			"type-renamed:OpenLinkParams (breaks source)\ntype-renamed:OpenLinkRequest (breaks source)\ntype-renamed:OpenLinkResult (breaks source)": renameAllOfOpenLink,
		"type-renamed:HostCSS (breaks source)":                                func(r object) { renameDefinition(r, "McpUiHostCss", "McpUiSheets") },
		"field-changed:ResourceMeta.domain:required (breaks wire and source)": func(r object) { at(r, meta)["required"] = []any{"domain"} },
		"field-added:ResourceMeta.id (breaks wire and source)":                func(r object) { at(r, meta)["required"] = []any{"id"} },
		"field-changed:ResourceMeta.domain:maxLength (breaks wire)":           func(r object) { at(r, meta+"/properties/domain")["maxLength"] = 9 },
		"": func(r object) { at(r, meta+"/properties/domain")["description"] = "Reworded." },
		"field-added:ResourceMeta.label (compatible)\nfield-removed:ResourceMeta.domain (breaks wire and source)": func(r object) {
			renameKey(at(r, meta), "domain", "label")
			at(r, meta+"/properties/label")["description"] = "Something else."
		},
	} {
		root := pinned(t)
		edit(root)
		if got := summarize(t, "", save(t, root)); got != want {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	}
}

func TestDiffCallsEachRenameOneRename(t *testing.T) {
	t.Parallel()
	for i, m := range mutants(t) {
		if i%4 != 0 || strings.Contains(m.name, "=") || strings.HasSuffix(m.name, ".csp") || m.name == "ToolMeta.permissions" {
			continue // a sample; a tag is a field's type, and a forbidden key is not there to rename
		}
		root := pinned(t)
		m.apply(root)
		subject := map[string]string{"method": "message", "definition": "type", "field": "field", "value": "value"}[m.kind]
		got := summarize(t, "", save(t, root))
		if !strings.Contains(got, subject+"-renamed:") && !strings.Contains(got, "field-removed:"+m.name) {
			t.Errorf("%s %s:\n%s", m.kind, m.name, got)
		}
	}
}
