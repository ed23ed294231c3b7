package bundle

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/toollist"
)

// loading bundles a page that loads one file of a client, and returns its errors.
func loading(t *testing.T, path string, spec Spec) string {
	t.Helper()
	tag := `<script src="` + path + `"></script>`
	if filepath.Ext(path) == ".ts" {
		tag = `<script type="module">import * as all from "./` + path + `"; show(all)</script>`
	}
	page := Build(testkit.Write(t, "view.html", "<!doctype html>"+tag), "dist/view.html", spec)
	if len(page.Errors) == 0 {
		return ""
	}
	return fmt.Sprint(page.Errors)
}

func loadSpec(t *testing.T, ref string, renames ...string) Spec {
	t.Helper()
	spec, err := LoadSpec(ref, renames...)
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func TestAClientMustSpeakTheSpec(t *testing.T) {
	released, _ := filepath.Glob(testkit.Root("internal/page/bundle/testdata/clients/*/*.txt"))
	schema := testkit.Read(t, testkit.Root("spec/2026-01-26/schema.json"))
	t.Chdir(t.TempDir())
	testkit.Write(t, "method.json", strings.ReplaceAll(schema, `"ui/open-link"`, `"ui/open-url"`))
	testkit.Write(t, "field.json", strings.ReplaceAll(schema, `"appInfo"`, `"viewInfo"`))
	const rename = "ui/open-link=ui/open-url"
	for _, o := range []generator.Options{{Out: "today"}, {Out: "next", Spec: "method.json", Renames: []string{rename}}} {
		o.Targets = []string{"ts", "iife"}
		set, _, err := generator.Generate(o)
		if err == nil {
			err = set.Write()
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	clients := []string{"today/ts/index.ts", "today/synapse-ui.iife.js", "today/synapse.iife.js"}
	for _, path := range released {
		clients = append(clients, filepath.Base(filepath.Dir(path))+"/"+strings.TrimSuffix(filepath.Base(path), ".txt"))
		testkit.Write(t, clients[len(clients)-1], testkit.Read(t, path))
	}
	if len(released) == 0 {
		t.Fatal("there are no released clients")
	}
	builtIn, method := loadSpec(t, StatedSpec("", true)), loadSpec(t, "method.json", rename)
	field := loadSpec(t, "field.json", "InitializeParams.appInfo=viewInfo")
	for _, client := range clients {
		if got := loading(t, client, builtIn); got != "" {
			t.Errorf("%s is refused under its own spec: %s", client, got)
		}
		testkit.WantAll(t, loading(t, client, method), "another spec", `"ui/open-link"`)
		if strings.HasSuffix(client, "ui.iife.js") {
			testkit.WantAll(t, loading(t, client, field), `"viewInfo"`)
		}
	}
	testkit.WantAll(t, loading(t, clients[0], field), `"appInfo" where the spec has "viewInfo"`)
	for _, client := range []string{"next/ts/index.ts", "next/synapse-ui.iife.js"} {
		testkit.WantAll(t, loading(t, client, builtIn), `"ui/open-url"`)
		for name, spec := range map[string]Spec{"its own": method, "none": loadSpec(t, "")} {
			if got := loading(t, client, spec); got != "" {
				t.Errorf("%s is refused with the spec %s: %s", client, name, got)
			}
		}
	}
}

// The spec keeps the old field here, so nothing but the record says that the client uses the new one.
func TestRecordedRenamesApply(t *testing.T) {
	var schema map[string]any
	if err := json.Unmarshal([]byte(testkit.Read(t, testkit.Root("spec/2026-01-26/schema.json"))), &schema); err != nil {
		t.Fatal(err)
	}
	fields := toollist.Member(schema, "$defs", "McpUiOpenLinkRequest", "properties", "params").(map[string]any)
	fields["properties"].(map[string]any)["href"] = map[string]any{"type": "string"}
	delete(fields, "required")
	t.Chdir(t.TempDir())
	testkit.Write(t, "both.json", string(jsonfile.Encode(schema)))
	set, _, err := generator.Generate(generator.Options{Out: "m", Targets: []string{"ts"}, Spec: "both.json", Renames: []string{"OpenLinkParams.url=href"}})
	if err != nil {
		t.Fatal(err)
	}
	if err := set.Write(); err != nil {
		t.Fatal(err)
	}
	if got := loading(t, "m/ts/index.ts", loadSpec(t, "both.json")); got != "" {
		t.Error(got)
	}
	testkit.WantAll(t, loading(t, "m/ts/index.ts", loadSpec(t, "both.json", "OpenLinkParams.url=url")), `"href" where the spec has "url"`)
}
