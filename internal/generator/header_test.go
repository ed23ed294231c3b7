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
		text := header(file, Stamp{"the spec", flags}) + "// Renamed: \"not=header\"\n"
		testkit.Write(t, filepath.Join(dir, file), "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))
		if got := recorded(t.TempDir(), dir); got.Spec != "the spec" || !slices.Equal(got.Renames, []string{flags[1], flags[0]}) {
			t.Errorf("%s: got %q", file, got)
		}
	}
}

func TestOneFileOfEachOutputAndEachClientNamesTheSpec(t *testing.T) {
	files := mustGenerate(t, Options{Out: "p"}).Files
	maps.DeleteFunc(files, func(_ string, body []byte) bool {
		return !bytes.Contains(body, []byte(marker+"// Spec: 2026-01-26, ext-apps 2.2.0, schema "))
	})
	if len(files) != len(recordFiles)+len([]string{"wire.ts", "synapse.iife.js", "synapse-ui.iife.js"}) {
		t.Errorf("the spec is named in %q", slices.Sorted(maps.Keys(files)))
	}
}
