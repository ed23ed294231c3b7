package generator

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/generator/diff"
	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func findings(changes *diff.Diff) string {
	var lines []string
	for _, f := range changes.Findings {
		lines = append(lines, fmt.Sprintf("%s (%s)", f.ID, f.Breaks))
	}
	return strings.Join(lines, "\n")
}

func summarize(t *testing.T, old, next string) string {
	t.Helper()
	changes, err := Diff(old, next)
	if err != nil {
		t.Fatal(err)
	}
	text := findings(changes)
	if changes.Breaking != strings.Contains(text, "(breaks") {
		t.Errorf("Breaking is %t for:\n%s", changes.Breaking, text)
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
	testkit.Long(t)
	t.Parallel()
	base := mustOpen(t, pinnedPath)
	for i, m := range mutants(t) {
		if m.kind != "field" && i%4 != 0 {
			continue // every field, and a sample of the rest
		}
		if m.kind == "definition" && strings.HasSuffix(m.name, "Result") {
			continue // only its name ties a result to its request
		}
		root := pinned(t)
		m.apply(root)
		subject := map[string]string{"method": "message", "definition": "type", "field": "field", "value": "value"}[m.kind]
		changes := diff.Compare(base, mustOpen(t, save(t, root)))
		renames, otherBreaks := 0, 0
		for _, f := range changes.Findings {
			if f.Subject == subject && f.Kind == "renamed" {
				renames++
			} else if f.Breaks.Wire || f.Kind == "removed" { // a type that is named by position may change its name too
				otherBreaks++
			}
		}
		right := otherBreaks == 0 && (renames == 1 || renames > 1 && subject == "type")
		if strings.Contains(m.name, "=") && m.goID == "" { // a tag's value is its field's type
			right = otherBreaks > 0
		}
		if !right {
			t.Errorf("%s %s:\n%s", m.kind, m.name, findings(changes))
		}
	}
}

func TestDiffFindsNoFalseRenameInReleases(t *testing.T) {
	t.Parallel()
	var releases []*model.Model
	for _, version := range strings.Fields("1.2.2 1.3.2 1.5.0 1.6.0 1.7.0 1.7.5 2.0.0 2.0.4 2.2.0") {
		releases = append(releases, mustOpen(t, testkit.Release(version)))
	}
	for _, old := range releases {
		for _, next := range releases {
			for _, f := range diff.Compare(old, next).Findings {
				if f.Kind == "renamed" && f.Subject != "type" {
					t.Errorf("%s to %s: %s", old.Identity, next.Identity, f.Text)
				}
			}
		}
	}
}

func TestDiffSeesThroughSwapsAndChains(t *testing.T) {
	const (
		whole, partial = "McpUiToolInputNotification", "McpUiToolInputPartialNotification"
		input          = "ui/notifications/tool-input"
		size           = "$defs/McpUiSizeChangedNotification/properties/params"
	)
	methods := func(r object, ofWhole, ofPartial string) {
		at(r, "$defs/"+whole+"/properties/method")["const"] = ofWhole
		at(r, "$defs/"+partial+"/properties/method")["const"] = ofPartial
	}
	keys := func(path string, steps ...string) func(object) {
		return func(r object) {
			for step := range slices.Chunk(steps, 2) {
				renameKey(at(r, path), step[0], step[1])
			}
		}
	}
	chain := []string{input + " is now " + input + "-complete", input + "-partial is now " + input}
	for name, c := range map[string]struct {
		edit func(object)
		want []string
	}{
		"swapped methods": {func(r object) { methods(r, input+"-partial", input) }, []string{input + " is now " + input + "-partial", chain[1]}},
		"shifted methods": {func(r object) { methods(r, input+"-complete", input) }, chain},
		"shifted methods and definitions": {func(r object) {
			methods(r, input+"-complete", input)
			renameDefinition(r, whole, "McpUiToolInputCompleteNotification")
			renameDefinition(r, partial, whole)
		}, chain},
		"swapped fields": {keys(size, "width", "x", "height", "width", "x", "height"), []string{"SizeChangedParams.height is now width", "SizeChangedParams.width is now height"}},
		"shifted fields": {keys(size, "height", "blockSize", "width", "height"), []string{"SizeChangedParams.height is now blockSize", "SizeChangedParams.width is now height"}},
		"two renames":    {keys(size, "height", "a", "width", "b"), []string{"SizeChangedParams.height is now a", "SizeChangedParams.width is now b"}},
		"a copied field": {func(r object) { at(r, size+"/properties")["blockSize"] = at(r, size+"/properties/height") }, nil},
		"a replacement for a deprecated field": {func(r object) {
			keys(size, "height", "blockSize")(r)
			at(r, size+"/properties")["height"] = object{"type": "number", "deprecated": true, "description": "Use blockSize."}
		}, nil},
	} {
		root := pinned(t)
		c.edit(root)
		var got []string
		for _, f := range diff.Compare(mustOpen(t, pinnedPath), mustOpen(t, save(t, root))).Findings {
			if f.Kind == "renamed" && f.Breaks.Wire {
				got = append(got, f.Text)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// saveDefinitions writes a schema whose $defs have the given members.
func saveDefinitions(t testing.TB, members string) string {
	return testkit.Write(t, filepath.Join(t.TempDir(), "schema.json"), `{"$defs": {`+members+`}}`)
}

func TestDiffOfOneField(t *testing.T) {
	const breaks, fine = " (breaks wire)", " (compatible)"
	for _, c := range [][4]string{ // the type, its keywords before and after, and the aspects that changed
		{"number", `"multipleOf": 2`, `"multipleOf": 3`, "multipleOf" + breaks},
		{"number", `"multipleOf": 4`, `"multipleOf": 2`, "multipleOf" + fine},
		{"number", `"multipleOf": 0.3`, `"multipleOf": 0.1`, "multipleOf" + fine},
		{"integer", ``, `"multipleOf": 0.5`, "multipleOf" + fine},
		{"number", `"maximum": 9007199254740993`, `"maximum": 9007199254740992`, "maximum" + breaks},
		{"number", `"minimum": 9007199254740992`, `"minimum": 9007199254740993`, "minimum" + breaks},
		{"number", `"minimum": 1`, `"minimum": 1.0`, ""},
		{"number", `"minimum": 1`, `"minimum": -1`, "minimum" + fine},
		{"number", `"minimum": 0`, `"minimum": 1e-9999`, "minimum" + breaks},
		{"number", `"minimum": 0`, `"exclusiveMinimum": 0`, "exclusiveMinimum" + breaks + "\nminimum" + fine},
		{"number", `"exclusiveMaximum": 5`, `"maximum": 5`, "exclusiveMaximum" + fine + "\nmaximum" + fine},
		{"number", `"exclusiveMinimum": 0`, `"minimum": 1`, "exclusiveMinimum" + fine + "\nminimum" + breaks},
		{"integer", `"exclusiveMinimum": 0`, `"minimum": 1`, "exclusiveMinimum" + fine + "\nminimum" + fine},
		{"string", ``, `"minLength": 0`, "minLength" + fine},
		{"string", `"maxLength": 3`, `"maxLength": 4`, "maxLength" + fine},
		{"string", `"pattern": "a"`, `"pattern": "b"`, "pattern" + breaks},
		{"string", `"pattern": "a"`, ``, "pattern" + fine},
		{"string", ``, `"format": "uri"`, "format" + fine},
		{"string", `"format": "date"`, `"format": "uri"`, "format" + breaks},
		{"array", `"uniqueItems": false`, `"uniqueItems": true`, "uniqueItems" + breaks},
		{"array", ``, `"uniqueItems": false`, "uniqueItems" + fine},
		{"object", `"dependentRequired": {"a": ["b"]}`, `"dependentRequired": {"a": ["b", "c"]}`, "dependentRequired" + breaks},
		{"object", `"dependentRequired": {"a": ["c", "b"]}`, `"dependentRequired": {"a": ["b"]}`, "dependentRequired" + fine},
		{"number", `"default": 1`, `"default": 2`, "default" + breaks},
		{"number", `"default": 1`, `"default": 1.0`, ""},
		{"string", ``, `"default": ""`, "default" + fine},
		{"boolean", `"default": false`, ``, "default" + fine},
		{"string", ``, `"deprecated": true`, "deprecated" + fine},
		{"string", `"deprecated": true`, `"deprecated": true`, ""},
	} {
		spec := func(keywords string) string {
			field := strings.TrimSuffix(fmt.Sprintf(`"type": %q, %s`, c[0], keywords), ", ")
			return saveDefinitions(t, `"T": {"type": "object", "properties": {"f": {`+field+`}}}`)
		}
		if got := strings.ReplaceAll(summarize(t, spec(c[1]), spec(c[2])), "field-changed:T.f:", ""); got != c[3] {
			t.Errorf("%s from {%s} to {%s}: got %q, want %q", c[0], c[1], c[2], got, c[3])
		}
	}
}

func TestDiffOfDefinitions(t *testing.T) {
	for _, c := range [][3]string{
		{`{"type": "string"}`, `{"type": "string", "deprecated": true}`, "type-changed:T:deprecated (compatible)"},
		{`{"type": "string", "default": "a"}`, `{"type": "string", "default": "b"}`, "type-changed:T:default (breaks wire)"},
		{`{"anyOf": [{"const": "a"}, {"const": "b"}]}`, `{"anyOf": [{"const": "a"}, {"const": "b", "deprecated": true}]}`, "value-changed:T.b:deprecated (compatible)"},
		{`{"enum": ["a", "b"]}`, `{"enum": ["b", "a"]}`, ""},
		{
			`{"anyOf": [{"const": "a", "description": "First."}, {"const": "b", "description": "Second."}]}`,
			`{"anyOf": [{"const": "b", "description": "First."}, {"const": "a", "description": "Second."}]}`,
			"value-renamed:T.a (breaks wire and source)\nvalue-renamed:T.b (breaks wire and source)",
		},
		{`{"properties": {"method": {"const": "m"}}}`, `{"properties": {"method": {"const": "m"}}, "deprecated": true}`, "message-changed:m:deprecated (compatible)"},
	} {
		if got := summarize(t, saveDefinitions(t, `"T": `+c[0]), saveDefinitions(t, `"T": `+c[1])); got != c[2] {
			t.Errorf("%s to %s: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestDiffOfLimitsBesideReferences(t *testing.T) {
	spec := func(limit int) string {
		return saveDefinitions(t, fmt.Sprintf(`"S": {"type": "string"}, "Alias": %s, "List": {"type": "array", "items": %[1]s}, "T": {"properties": {"f": %[1]s}}`,
			fmt.Sprintf(`{"$ref": "#/$defs/S", "maxLength": %d}`, limit)))
	}
	const want = `field-changed:T.f:maxLength (breaks wire)
type-changed:Alias:maxLength (breaks wire)
type-changed:List:maxLength (breaks wire)`
	if got := summarize(t, spec(3), spec(2)); got != want {
		t.Error(got)
	}
}

func TestDiffOfConstants(t *testing.T) {
	old := mustOpen(t, pinnedPath)
	next := *old
	next.MetaKey, next.FlatResourceKey, next.Constants = "a", "b", slices.Clone(old.Constants)
	for i := range next.Constants {
		next.Constants[i].Value = "c"
	}
	const want = `constant-changed:ExtensionID (breaks wire)
constant-changed:FlatResourceKey (breaks wire)
constant-changed:MIMEType (breaks wire)
constant-changed:MetaKey (breaks wire)
constant-changed:ProtocolVersion (compatible)`
	if got := findings(diff.Compare(old, &next)); got != want {
		t.Error(got)
	}
}

// BenchmarkDiffOfRenames renames every item of a list. Four times the items should take about four times as long.
func BenchmarkDiffOfRenames(b *testing.B) {
	for _, c := range [][3]string{
		{"values", `"T": {"enum": [%s]}`, `"%s"`},
		{"fields", `"T": {"properties": {%s}}`, `"%s": {"type": "string"}`},
		{"types", `%s`, `"%s": {"properties": {"%[1]s": {"type": "string"}}}`},
		{"messages", `%s`, `"%sNotification": {"properties": {"method": {"const": "%[1]s"}}}`},
	} {
		for _, n := range []int{1000, 4000} {
			spec := func(prefix string, n int) *model.Model {
				items := make([]string, n)
				for i := range items {
					items[i] = fmt.Sprintf(c[2], fmt.Sprint(prefix, i))
				}
				return mustOpen(b, saveDefinitions(b, fmt.Sprintf(c[1], strings.Join(items, ","))))
			}
			b.Run(fmt.Sprint(c[0], "/", n), func(b *testing.B) {
				old, next := spec("v", n), spec("w", n+1)
				for b.Loop() {
					diff.Compare(old, next)
				}
			})
		}
	}
}
