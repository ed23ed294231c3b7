package types

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

func TestHooks(t *testing.T) {
	object := func(key string) any {
		return map[string]any{"type": "object", "required": []any{key}, "properties": map[string]any{key: map[string]any{"type": "string"}}}
	}
	tool := func(name, uri string, forModel, forView bool) wire.Tool {
		return wire.Tool{Name: name, ResourceURI: uri, ForModel: forModel, ForView: forView, InputSchema: object(name + "In"), OutputSchema: object(name + "Out")}
	}
	list := []wire.Tool{tool("list", "ui://list", true, false), tool("get", "ui://one", true, true), tool("close", "ui://one", false, true)}

	const react19 = "@types/react/index.d.ts"
	for name, c := range map[string]struct{ spec, types string }{
		"React 19":                  {"", react19},
		"React 18":                  {"", "types-react-18/index.d.ts"},
		"preact":                    {"", "preact/compat/src/index.d.ts"},
		"a spec with no view state": {testkit.Root("node_modules", "ext-apps-1.2.2"), react19},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			out := filepath.Join(dir, "p")
			set, _, err := generator.Generate(generator.Options{Spec: c.spec, Out: out, Targets: []string{"react"}})
			tools, _ := generator.Tools(out, list)
			if err != nil || set.Write() != nil || tools.Write() != nil {
				t.Fatal(err)
			}
			config, _ := json.Marshal(map[string]any{
				"extends": testkit.Root("tsconfig.json"), "include": []string{"hooks.ts"},
				"compilerOptions": map[string]any{"declaration": true, "paths": map[string]any{"react": []string{testkit.Root("node_modules", c.types)}}},
			})
			testkit.Write(t, filepath.Join(dir, "tsconfig.json"), string(config))
			testkit.Write(t, filepath.Join(dir, "package.json"), `{"type": "module"}`)
			testkit.Write(t, filepath.Join(dir, "hooks.ts"), testkit.Read(t, "testdata/hooks.ts"))
			testkit.Run(t, dir, testkit.Compiler("typescript"))
		})
	}
}
