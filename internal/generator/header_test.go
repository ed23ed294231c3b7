package generator

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestRecordedReadsTheHeaderBack(t *testing.T) {
	flags := []string{"b=\"c\"\n", "a=b"}
	for _, file := range recordFiles {
		dir := t.TempDir()
		text := header(file, "the spec", flags) + "// Renamed: \"not=header\"\n"
		testkit.Write(t, filepath.Join(dir, file), "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))
		if identity, renames := recorded(t.TempDir(), dir); identity != "the spec" || !slices.Equal(renames, []string{flags[1], flags[0]}) {
			t.Errorf("%s: got %q and %q", file, identity, renames)
		}
	}
}

func TestOneFileOfEachOutputNamesTheSpec(t *testing.T) {
	files := mustGenerate(t, Options{Out: "p"}).Files
	maps.DeleteFunc(files, func(_ string, body []byte) bool {
		return !bytes.Contains(body, []byte(marker+"// Spec: 2026-01-26, ext-apps 2.2.0, schema "))
	})
	if len(files) != len(recordFiles) {
		t.Errorf("the spec is named in %q", slices.Sorted(maps.Keys(files)))
	}
}
