package generator

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/output"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestImportPaths(t *testing.T) {
	root, elsewhere := newModule(t), t.TempDir()
	testkit.Write(t, filepath.Join(root, "inner", "go.mod"), "// A comment.\nmodule \"example.com/inner/v2\" // another\n")
	testkit.Write(t, filepath.Join(root, "nameless", "go.mod"), "go 1.24\n")
	if err := os.Symlink(filepath.Join(root, "inner"), filepath.Join(elsewhere, "link")); err != nil {
		t.Fatal(err)
	}
	for out, want := range map[string]string{
		root:                                       "scratch",
		filepath.Join(root, "internal", "a"):       "scratch/internal/a",
		filepath.Join(root, "inner", "a"):          "example.com/inner/v2/a",
		filepath.Join(elsewhere, "link", "a", "b"): "example.com/inner/v2/a/b",
	} {
		if got, warnings := (&Options{Out: out}).importPath(); got != want || warnings != nil {
			t.Errorf("%s: got %s (%v), want %s", out, got, warnings, want)
		}
	}
	for out, want := range map[string]string{
		filepath.Join(elsewhere, "a"):        "no go.mod",
		filepath.Join(root, "nameless", "a"): "names no module",
		filepath.Join(root, `a"b`, "a"):      "invalid char",
	} {
		_, warnings, err := Generate(Options{Out: out, Targets: []string{"dataview"}})
		if err != nil {
			t.Fatal(err)
		}
		testkit.WantAll(t, warnings.Err(), want, "go mod init")
	}
}

func TestThePackagesCompileWhereverTheyAre(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	root := newModule(t)
	for out, name := range map[string]string{".": "root", "internal/ui": "", "a-b": "other"} {
		mustWrite(t, Options{Out: filepath.Join(root, out), Package: name, Targets: []string{"dataview"}})
	}
	if printed, err := exec.Command("go", "-C", root, "vet", "./...").CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, printed)
	}
}

func TestOnlyTheTargetMarkdownNeedsGoldmark(t *testing.T) {
	t.Parallel()
	root := newModule(t)
	o := Options{Out: filepath.Join(root, "p"), Targets: []string{"dataview"}}
	for name, body := range mustGenerate(t, o).Files {
		if bytes.Contains(body, []byte("goldmark")) {
			t.Errorf("%s names goldmark", name)
		}
	}

	o.Targets = []string{"markdown"}
	_, warnings, _ := Generate(o)
	testkit.WantAll(t, warnings.Err(), "go.mod", "go get github.com/yuin/goldmark")
	testkit.Write(t, filepath.Join(root, "go.mod"), "module scratch\nrequire github.com/yuin/goldmark v1.8.8\n")
	set, warnings, err := Generate(o)
	if err != nil || warnings != nil {
		t.Fatal(err, warnings)
	}
	for _, name := range []string{"markdown/markdown.go", "ui/ui.go", "dataview.go"} {
		if set.Files[filepath.Join(o.Out, name)] == nil {
			t.Errorf("%s is missing", name)
		}
	}
}

func TestOnlyOurOrphansLeaveThePackages(t *testing.T) {
	t.Parallel()
	o := Options{Out: filepath.Join(newModule(t), "p"), Targets: []string{"dataview"}}
	in := func(name string) string { return filepath.Join(o.Out, name) }
	own := []string{testkit.Write(t, in("ui/view.ts"), "export {};\n"), testkit.Write(t, in("ui/own.go"), "package ui\n")}
	set := mustWrite(t, o)
	stale := testkit.Write(t, in("ui/old.go"), marker+"\npackage ui\n")
	if changes, err := set.Check(); len(changes) != 1 || changes[0] != (output.Change{Path: stale, State: output.Orphaned}) {
		t.Errorf("got %v (%v)", changes, err)
	}

	o.Targets = []string{"server"}
	mustWrite(t, o)
	for _, name := range []string{stale, in("ui/ui.go"), in("ui/example_test.go"), in("internal/drawing/drawing.go")} {
		if disk.Exists(name) {
			t.Errorf("%s is left", name)
		}
	}

	for name := range mustWrite(t, Options{Out: in("ui"), Targets: []string{"go"}}).Files {
		own = append(own, name) // of another output
	}
	mustWrite(t, o)
	for _, name := range own {
		if !disk.Exists(name) {
			t.Errorf("%s is gone", name)
		}
	}
}
