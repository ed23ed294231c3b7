// Package types holds what tsc must accept and refuse in code that uses the clients.
package types

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

func TestCallers(t *testing.T) {
	names, err := generator.Names("")
	if err != nil {
		t.Fatal(err)
	}
	// A plain script needs no TypeScript target: the .d.ts files stand alone.
	for caller, target := range map[string]string{"module.ts": "ts", "script.js": "iife"} {
		dir := t.TempDir()
		out := filepath.Join(dir, "p")
		list, listErr := wire.ReadSavedTools(names, "tools.json", []byte(testkit.Read(t, "testdata/tools.json")))
		set, _, err := generator.Generate(generator.Options{Out: out, Targets: []string{target}})
		tools, warnings := generator.Tools(out, list)
		if listErr != nil || err != nil || len(warnings) != 1 || set.Write() != nil || tools.Write() != nil || os.CopyFS(dir, os.DirFS("testdata")) != nil {
			t.Fatal(listErr, err, warnings)
		}
		if text, err := testkit.TSC(t, dir, []string{caller, "p/*.d.ts"}, "--allowJs", "--checkJs"); err != nil {
			t.Error(text)
		}
	}
}

// Users compile the generated files with their own TypeScript, whose DOM types differ from ours.
func TestOlderCompilers(t *testing.T) {
	// The project's tsconfig.json has options that 5.0 does not know.
	options := []string{
		"--noEmit", "--strict", "--target", "es2022", "--module", "nodenext", "--lib", "es2022,dom",
		"--exactOptionalPropertyTypes", "--noUncheckedIndexedAccess", "--noPropertyAccessFromIndexSignature",
		"--noImplicitOverride", "--noImplicitReturns", "--noUnusedLocals", "--noUnusedParameters",
		"--verbatimModuleSyntax", "--skipDefaultLibCheck", "--typeRoots", t.TempDir(),
	}
	for _, compiler := range []string{"typescript-5.0", "typescript-5.9"} {
		for target, pattern := range map[string]string{"ts": "out/ts/*.ts", "iife": "out/mcpapps/*.d.ts"} {
			t.Run(compiler+"/"+target, func(t *testing.T) {
				t.Parallel()
				files, _ := filepath.Glob(testkit.Root(pattern))
				if len(files) == 0 {
					t.Fatalf("no file matches %s", pattern)
				}
				testkit.Run(t, testkit.Root(), slices.Concat([]string{testkit.Compiler(compiler)}, options, files)...)
			})
		}
	}
}
