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
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// loading bundles a page that loads one file of a client, and returns its errors and warnings.
func loading(t *testing.T, path string, spec Spec) string {
	t.Helper()
	tag := `<script src="` + path + `"></script>`
	if filepath.Ext(path) == ".ts" {
		tag = `<script type="module">import * as all from "./` + path + `"; show(all)</script>`
	}
	page := Build(testkit.Write(t, "view.html", "<!doctype html>"+tag), "dist/view.html", spec)
	if len(page.Errors)+len(page.Warnings) == 0 {
		return ""
	}
	return fmt.Sprint(page.Errors, " warnings: ", page.Warnings)
}

func loadSpec(t *testing.T, ref string, renames ...string) Spec {
	t.Helper()
	spec, err := NewBundler(ref, true, renames, nil).spec()
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func TestAClientMustBeFromTheSpec(t *testing.T) {
	schema := testkit.Read(t, testkit.Root("spec/2026-01-26/schema.json"))
	t.Chdir(t.TempDir())
	testkit.Write(t, "method.json", strings.ReplaceAll(schema, `"ui/open-link"`, `"ui/open-url"`))
	testkit.Write(t, "field.json", strings.ReplaceAll(schema, `"appInfo"`, `"name"`))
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
	builtIn, method := loadSpec(t, ""), loadSpec(t, "method.json", rename)
	field := loadSpec(t, "field.json", "InitializeParams.appInfo=name") // a word that every client holds already
	for _, client := range clients {
		if got := loading(t, client, builtIn); got != "" {
			t.Errorf("%s is refused under its own spec: %s", client, got)
		}
		testkit.WantAll(t, loading(t, client, method), "another spec")
		testkit.WantAll(t, loading(t, client, field), "another spec")
	}
	for _, client := range []string{"next/ts/index.ts", "next/synapse-ui.iife.js"} {
		testkit.WantAll(t, loading(t, client, builtIn), "another spec")
		for name, spec := range map[string]Spec{"its own": method, "none": {}} {
			if got := loading(t, client, spec); got != "" {
				t.Errorf("%s is refused with the spec %s: %s", client, name, got)
			}
		}
	}
	testkit.WantAll(t, loading(t, testkit.Write(t, "unstamped.js", generatedMarker), builtIn), "unstamped.js: this client is stale")
}

func TestAPageIsBuiltAgainOnlyAfterAChange(t *testing.T) {
	t.Chdir(t.TempDir())
	entry, bundler := Entry{testkit.Write(t, "view.html", `<script src="a.js"></script>`), "dist/view.html"}, NewBundler("", false, nil, nil)
	build := func(code string) (*Page, Header) {
		testkit.Write(t, "a.js", code)
		batch, err := bundler.All(entry)
		if err != nil {
			t.Fatal(err)
		}
		header, _ := HeaderIn(batch.Pages[0].HTML)
		return batch.Pages[0], header
	}
	first, header := build("a()")
	if again, _ := build("a()"); again != first {
		t.Error("it was built again")
	}
	if _, edited := build("b()"); edited.Stamp == header.Stamp || edited.Source != filepath.Join("..", "view.html") {
		t.Errorf("%v became %v", header, edited)
	}
}

// The spec keeps the old field here, so nothing but the record says that the client uses the new one.
func TestRecordedRenamesApply(t *testing.T) {
	var schema map[string]any
	if err := json.Unmarshal([]byte(testkit.Read(t, testkit.Root("spec/2026-01-26/schema.json"))), &schema); err != nil {
		t.Fatal(err)
	}
	fields := wire.Member(schema, "$defs", "McpUiOpenLinkRequest", "properties", "params").(map[string]any)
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
	testkit.WantAll(t, loading(t, "m/ts/index.ts", loadSpec(t, "both.json", "OpenLinkParams.url=url")), "without the rename OpenLinkParams.url=url")
}
