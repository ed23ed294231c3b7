package process

import (
	"path/filepath"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestPackInAProjectThatUsesPnpm(t *testing.T) {
	project, into := t.TempDir(), filepath.Join(t.TempDir(), "a & b")
	testkit.Write(t, filepath.Join(project, "package.json"), `{"devEngines": {"packageManager": {"name": "pnpm"}}}`)
	testkit.Write(t, filepath.Join(project, "dep", "package.json"), `{"name": "dep", "version": "1.0.0"}`)
	testkit.Write(t, filepath.Join(into, "empty"), "")
	if tarball, err := NpmPack(t.Context(), project, "./dep", into); tarball != filepath.Join(into, "dep-1.0.0.tgz") {
		t.Errorf("got %q, %v", tarball, err)
	}
}
