package types

import (
	"path/filepath"
	"testing"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

func TestViews(t *testing.T) {
	object := func(key string) any {
		return map[string]any{"type": "object", "required": []any{key}, "properties": map[string]any{key: map[string]any{"type": "string"}}}
	}
	tool := func(name, uri string, forModel bool) wire.Tool {
		return wire.Tool{Name: name, ResourceURI: uri, ForModel: forModel, ForView: true, InputSchema: object(name + "In"), OutputSchema: object(name + "Out")}
	}
	dir := t.TempDir()
	out := filepath.Join(dir, "p")
	set, _, err := generator.Generate(generator.Options{Out: out, Targets: []string{"ts"}})
	tools, _ := generator.Tools(out, []wire.Tool{
		tool("list", "ui://list", true), tool("search", "ui://list", true),
		tool("get", "ui://one", true), tool("close", "ui://one", false), tool("plain", "", true),
	})
	if err != nil || set.Write() != nil || tools.Write() != nil {
		t.Fatal(err)
	}
	testkit.Write(t, filepath.Join(dir, "views.ts"), testkit.Read(t, "testdata/views.ts"))
	if text, err := testkit.TSC(t, dir, []string{"views.ts"}, "--declaration"); err != nil {
		t.Error(text)
	}
	testkit.Run(t, dir, testkit.Compiler("typescript-5.0"), "--noEmit", "--strict", "--target", "es2022", "--module", "es2022",
		"--moduleResolution", "bundler", "--skipDefaultLibCheck", "--typeRoots", t.TempDir(), "views.ts")
}

// Entrypoints came with a later release.
func TestNamesOfAReleaseWithoutEntrypoints(t *testing.T) {
	names, err := generator.Names(testkit.Root("node_modules", "ext-apps-1.2.2"))
	if err != nil || names.Entrypoints != "" || names.Visibility != "visibility" {
		t.Fatal(names, err)
	}
}
