package host

import (
	"bytes"
	"testing"
	"testing/fstest"
)

// The minifier writes "\n" as a real line break, which would move every line that a finding names.
func TestTheProbeIsOneLine(t *testing.T) {
	built, err := bundleScripts(fstest.MapFS{"main.ts": {}}, nil)
	if len(built.probe) == 0 {
		t.Fatal(err)
	}
	if before, _, found := bytes.Cut(bytes.TrimSpace(built.probe), []byte("\n")); found {
		t.Errorf("the probe has a line break after %s", before[max(0, len(before)-100):])
	}
}
