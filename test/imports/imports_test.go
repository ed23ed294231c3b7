// Package imports checks that our TypeScript depends one way, as the compiler makes our Go do.
package imports

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// relativeImport finds imports and re-exports. esbuild's parser would drop those of types.
var relativeImport = regexp.MustCompile(`\b(?:from|import)[ (]"(\.\.?/[^"]+)\.js"`)

// A graph gives what each file or folder imports.
type graph map[string][]string

func TestTypeScriptHasNoImportCircle(t *testing.T) {
	files, folders := graph{}, graph{}
	repository := os.DirFS("../..")
	for _, root := range []string{"internal/host", "templates", "out"} {
		err := fs.WalkDir(repository, root, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".ts" {
				return err
			}
			source, err := fs.ReadFile(repository, name)
			folder := path.Dir(name)
			for _, match := range relativeImport.FindAllSubmatch(source, -1) {
				imported := path.Join(folder, string(match[1])+".ts")
				files[name] = append(files[name], imported)
				if other := path.Dir(imported); other != folder {
					folders[folder] = append(folders[folder], other)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for kind, imports := range map[string]graph{"files": files, "folders": folders} {
		if len(imports) == 0 {
			t.Errorf("found no imports between %s", kind)
		}
		if circle := imports.circle(slices.Sorted(maps.Keys(imports)), nil, map[string]bool{}); circle != nil {
			t.Errorf("these %s import each other:\n%s", kind, strings.Join(circle, "\n"))
		}
	}
}

// circle returns the first circle that names lead to, or nil. importers is the way that led to them.
func (g graph) circle(names, importers []string, visited map[string]bool) []string {
	for _, name := range names {
		if i := slices.Index(importers, name); i >= 0 {
			return append(importers[i:], name)
		}
		if visited[name] {
			continue
		}
		visited[name] = true
		if circle := g.circle(g[name], append(importers, name), visited); circle != nil {
			return circle
		}
	}
	return nil
}
