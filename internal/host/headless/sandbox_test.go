//go:build unix

package headless

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestTheSandboxSetting(t *testing.T) {
	dir := t.TempDir()
	browser, flags := filepath.Join(dir, "browser"), filepath.Join(dir, "flags")
	if err := os.WriteFile(browser, []byte("#!/bin/sh\necho \"$@\" >'"+flags+"'\nexit 1\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("CHROMIUM", browser)
	root := os.Getuid() == 0
	for value, off := range map[string]bool{"": root, "0": root, "1": true} {
		t.Setenv(noSandbox, value)
		_, err := Launch(t.Context())
		testkit.WantAll(t, err, launchAdvice(off))
		if got, _ := os.ReadFile(flags); strings.Contains(string(got), "--no-sandbox") != off {
			t.Errorf("with %q, the browser got %s", value, got)
		}
	}
	testkit.WantAll(t, launchAdvice(false), "CHROMIUM_NO_SANDBOX=1")
	t.Setenv(noSandbox, "maybe")
	_, err := Launch(t.Context())
	testkit.WantAll(t, err, "must be 1 or 0")
}
