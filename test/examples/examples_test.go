// Package examples checks each folder of examples/ as a user who changes it would meet it.
package examples

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/test/fixeddir"
)

// renames has, for each example, a JSON field of a Go struct and a place where a view reads it.
var renames = map[string]struct{ source, field, view, use string }{
	"forecast": {"sample.go", "high", "ui/view.ts", "day.high"},
	"tracker":  {"types.go", "pages", "ui/list.ts", "page.pages"},
}

func TestExamples(t *testing.T) {
	modules, err := filepath.Glob(testkit.Root("examples", "*", "go.mod"))
	if err != nil || len(modules) != len(renames)+1 { // operations has no TypeScript
		t.Fatalf("each example needs a row in renames; found %q, %v", modules, err)
	}
	for name, rename := range renames {
		t.Run(name, func(t *testing.T) {
			dir := copyOf(t, "examples", name)
			wantCurrent(t, dir)

			source := filepath.Join(dir, rename.source)
			testkit.Write(t, source, strings.Replace(testkit.Read(t, source), `json:"`+rename.field+`"`, `json:"renamed"`, 1))
			printed, err := testkit.Try(dir, "go", "generate")
			if err == nil {
				t.Fatalf("the views still compile without the field %q", rename.field)
			}
			line := 1 + slices.IndexFunc(strings.Split(testkit.Read(t, filepath.Join(dir, rename.view)), "\n"), func(line string) bool {
				return strings.Contains(line, rename.use)
			})
			testkit.WantAll(t, printed, fmt.Sprintf("%s(%d,", rename.view, line), "Property '"+rename.field+"' does not exist")
		})
	}
}

func TestOperationsIsCurrent(t *testing.T) { wantCurrent(t, copyOf(t, "examples", "operations")) }

// inventory returns a copy of the server whose views are tagged types, with its generated package.
func inventory(t *testing.T) string {
	dir := filepath.Join(copyOf(t, "test", "servers"), "inventory")
	testkit.Run(t, dir, "go", "generate")
	return dir
}

func TestAChangedFieldOfAnActionFailsTheBuild(t *testing.T) {
	dir := inventory(t)
	testkit.Run(t, dir, "go", "vet", ".")
	source := filepath.Join(dir, "store.go")
	text := testkit.Read(t, source)
	for field, want := range map[string]string{"Code string": "row.SKU undefined", "SKU int": "does not match inferred type *int"} {
		testkit.Write(t, source, strings.Replace(text, "SKU     string", field, 1))
		printed, _ := testkit.Try(dir, "go", "build", "-o", os.DevNull, ".")
		testkit.WantAll(t, printed, "main.go:", want)
	}
}

func wantCurrent(t *testing.T, dir string) {
	t.Helper()
	if printed, err := testkit.Try(dir, "go", "tool", "synapsegen", "build", "--check"); err != nil {
		t.Fatalf("%v\n%s\nRun go generate at the root. If its dependencies have changed, run scripts/tidy first.", err, printed)
	}
	testkit.Run(t, dir, "go", "vet", "./...")
}

func TestViewsWithNoNode(t *testing.T) {
	testkit.Long(t)
	t.Setenv("PATH", testkit.PathWithoutNode(t))
	dirs := []string{inventory(t), testkit.Root("examples", "operations")}
	for name := range renames {
		dirs = append(dirs, testkit.Root("examples", name))
	}
	for _, dir := range dirs {
		printed := testkit.Run(t, dir, "go", "test", "-count=1", "-v", ".")
		testkit.WantAll(t, printed, "--- PASS: ")
	}
}

// copyOf returns a copy of a module, whose tools and tests still come from this checkout.
func copyOf(t *testing.T, path ...string) string {
	dir := fixeddir.New(t)
	if err := os.CopyFS(dir, os.DirFS(testkit.Root(path...))); err != nil {
		t.Fatal(err)
	}
	testkit.Run(t, dir, "go", "mod", "edit", "-replace", "github.com/synapsegen/synapsegen="+testkit.Root())
	return dir
}
