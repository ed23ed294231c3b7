package generator

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/output"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

type object = map[string]any

var pinnedPath = testkit.Root("spec", "2026-01-26", "schema.json")

// pinned returns a fresh copy of the pinned schema, to edit.
func pinned(t testing.TB) object {
	t.Helper()
	root, err := jsonfile.Parse("pinned", []byte(testkit.Read(t, pinnedPath)))
	if err != nil {
		t.Fatal(err)
	}
	return root.(object)
}

// at returns the object at a path such as "$defs/McpUiTheme".
func at(root object, path string) object {
	for key := range strings.SplitSeq(path, "/") {
		root = root[key].(object)
	}
	return root
}

func save(t testing.TB, root object) string {
	t.Helper()
	return testkit.Write(t, filepath.Join(t.TempDir(), "schema.json"), string(jsonfile.Encode(root)))
}

func mustGenerate(t testing.TB, o Options) *output.Set {
	t.Helper()
	set, _, err := Generate(o)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func mustWrite(t testing.TB, o Options) *output.Set {
	t.Helper()
	set := mustGenerate(t, o)
	if err := set.Write(); err != nil {
		t.Fatal(err)
	}
	return set
}

func mustOpen(t testing.TB, ref string) *model.Model {
	t.Helper()
	m, err := open(ref)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// newModule returns the folder of an empty module for the oldest Go that the output supports.
func newModule(t testing.TB) string {
	t.Helper()
	return filepath.Dir(testkit.Write(t, filepath.Join(t.TempDir(), "go.mod"), "module scratch\n\ngo 1.24\n"))
}
