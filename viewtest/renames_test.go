package viewtest

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestALostNameGivesTheProjectFilesLine(t *testing.T) {
	dir, schema := t.TempDir(), testkit.Read(t, testkit.Root("spec", "2026-01-26", "schema.json"))
	testkit.Write(t, filepath.Join(dir, "next.json"), strings.ReplaceAll(schema, `"ui/open-link"`, `"ui/open-url"`))
	testkit.Write(t, filepath.Join(dir, "synapsegen.yaml"), "spec: next.json")
	t.Chdir(dir)
	failure := func(options ...Option) string {
		return strings.Join(faked(t, func(f *fakeTB) { Open(f, Project(), "show", nil, options...) }).failures, "\n")
	}
	testkit.WantAll(t, failure(), "add this line to synapsegen.yaml:\nrename: [ui/open-link=ui/open-url]")
	if text := failure(Spec("next.json")); strings.Contains(text, "rename: [") || !strings.Contains(text, "ui/open-link=ui/open-url") {
		t.Errorf("Spec overrides the file's renames, but: %s", text)
	}
}
