package host

import (
	"bytes"
	"testing"
	"testing/fstest"
)

// The minifier writes "\n" as a real line break, which would move every line that a finding names.
func TestTheInspectorIsOneLine(t *testing.T) {
	built, err := bundleScripts(fstest.MapFS{"main.ts": {}}, nil)
	if len(built.inspector) == 0 {
		t.Fatal(err)
	}
	if before, _, found := bytes.Cut(bytes.TrimSpace(built.inspector), []byte("\n")); found {
		t.Errorf("the inspector has a line break after %s", before[max(0, len(before)-100):])
	}
}
