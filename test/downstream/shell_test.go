package downstream

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// onlyGo returns a PATH with nothing on it but go.
func onlyGo(t *testing.T) string {
	dir := t.TempDir()
	if err := os.Symlink(filepath.Join(goEnv(t, "GOROOT"), "bin", "go"), filepath.Join(dir, "go")); err != nil {
		t.Fatal(err)
	}
	return "PATH=" + dir
}

func goEnv(t *testing.T, name string) string {
	return strings.TrimSpace(testkit.Run(t, "", "go", "env", name))
}

func shell(t *testing.T, dir, script string, env ...string) string {
	t.Helper()
	cmd := exec.Command("bash", "-ec", script)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s\n%v\n%s", script, err, out)
	}
	return string(out)
}

var block = regexp.MustCompile("(?ms)(?:^`([\\w./]+)`:\n\n)?^```(\\w*)\n(.*?)^```$")

// follow saves each block of a page that has a file name above it, and runs each sh block in the
// folder where the one before it ended.
func follow(t *testing.T, page, dir string, env ...string) (printed string) {
	t.Helper()
	ended := filepath.Join(t.TempDir(), "dir")
	for _, match := range block.FindAllStringSubmatch(page, -1) {
		if match[1] != "" {
			testkit.Write(t, filepath.Join(dir, match[1]), match[3])
		} else if match[2] == "sh" && match[3] != "scripts/test\n" {
			printed += shell(t, dir, match[3]+`printf %s "$PWD" >'`+ended+"'", env...)
			dir = testkit.Read(t, ended)
		}
	}
	return printed
}

// edit replaces every old in a file, which must have one, until the test ends.
func edit(t *testing.T, path, old, with string) {
	t.Helper()
	text := testkit.Read(t, path)
	testkit.WantAll(t, text, old)
	t.Cleanup(func() { testkit.Write(t, path, text) })
	testkit.Write(t, path, strings.ReplaceAll(text, old, with))
}
