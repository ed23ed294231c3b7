package headless

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestCandidatesOfOtherSystems(t *testing.T) {
	getenv := func(name string) string {
		return map[string]string{"HOME": "/Users/a", "ProgramFiles(x86)": `C:\P`}[name]
	}
	for goos, want := range map[string]string{
		"darwin":  "/Users/a/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"windows": `C:\P\Microsoft\Edge\Application\msedge.exe`,
	} {
		if got := candidates(goos, getenv); !slices.Contains(got, want) {
			t.Errorf("%s: %q lacks %q", goos, got, want)
		}
	}
}

func TestABrowserThatFailsIsQuotedAndLeavesNothing(t *testing.T) {
	program, temp := filepath.Join(t.TempDir(), "browser"), t.TempDir()
	if err := os.WriteFile(program, []byte("#!/bin/sh\necho no libnss3 >&2\nexit 1\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("CHROMIUM", program)
	t.Setenv("TMPDIR", temp)
	if _, err := Launch(t.Context()); err == nil || !strings.Contains(err.Error(), "no libnss3") {
		t.Errorf("got %v", err)
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}
