// Package examples checks each folder of examples/ as a user who changes it would meet it.
package examples

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// renames has, for each example, a JSON field of a Go struct and a place where a view reads it.
var renames = map[string]struct{ source, field, view, use string }{
	"forecast": {"sample.go", "high", "ui/view.ts", "day.high"},
	"tracker":  {"types.go", "pages", "ui/list.ts", "page.pages"},
}

func TestExamples(t *testing.T) {
	modules, err := filepath.Glob(testkit.Root("examples", "*", "go.mod"))
	if err != nil || len(modules) != len(renames) {
		t.Fatalf("each example needs a row in renames; found %q, %v", modules, err)
	}
	for name, rename := range renames {
		t.Run(name, func(t *testing.T) {
			dir := copyOf(t, name)
			before := files(t, dir)
			regenerate(t, dir)
			after := files(t, dir)
			for path, text := range after {
				if before[path] != text {
					t.Errorf("%s has drifted; run go generate -skip tsgo ./... in the example", path)
				}
				delete(before, path)
			}
			for path := range before {
				t.Errorf("%s is no longer generated", path)
			}

			testkit.Run(t, dir, "go", "vet", "./...")
			if printed, err := typeCheck(dir); err != nil {
				t.Fatalf("%v\n%s", err, printed)
			}

			renamed := strings.Replace(after[rename.source], `json:"`+rename.field+`"`, `json:"renamed"`, 1)
			testkit.Write(t, filepath.Join(dir, rename.source), renamed)
			regenerate(t, dir)
			printed, err := typeCheck(dir)
			if err == nil {
				t.Fatalf("the views still compile without the field %q", rename.field)
			}
			line := 1 + slices.IndexFunc(strings.Split(after[rename.view], "\n"), func(line string) bool {
				return strings.Contains(line, rename.use)
			})
			testkit.WantAll(t, printed, fmt.Sprintf("%s(%d,", rename.view, line), "Property '"+rename.field+"' does not exist")
		})
	}
}

func TestViewsWithNoNode(t *testing.T) {
	testkit.Long(t)
	t.Setenv("PATH", testkit.PathWithoutNode(t))
	for name := range renames {
		printed := testkit.Run(t, testkit.Root("examples", name), "go", "test", "-count=1", "-v", ".")
		testkit.WantAll(t, printed, "--- PASS: ")
	}
}

// copyOf returns a copy of an example, whose tools and tests still come from this checkout.
func copyOf(t *testing.T, name string) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(testkit.Root("examples", name))); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"go.mod", "tools/go.mod"} {
		testkit.Run(t, dir, "go", "mod", "edit", "-replace", "github.com/synapsegen/synapsegen="+testkit.Root(), file)
	}
	return dir
}

// regenerate leaves out the type check, whose compiler takes minutes to build.
func regenerate(t *testing.T, dir string) {
	t.Helper()
	if printed, err := testkit.Try(dir, "go", "generate", "-skip", "tsgo", "./..."); err != nil {
		t.Fatalf("%v\n%s\nIf the root's dependencies have changed, run scripts/tidy.", err, printed)
	}
}

// typeCheck uses the example's own tsconfig.json.
func typeCheck(dir string) (string, error) {
	return testkit.Try(dir, testkit.Compiler("typescript"), "-p", ".", "--pretty", "false")
}

// files returns the text of each file in dir, by its path with slashes.
func files(t *testing.T, dir string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			texts[path] = testkit.Read(t, filepath.Join(dir, path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}
