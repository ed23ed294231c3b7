package downstream

import (
	"os"
	"os/exec"
	"path/filepath"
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

// edit replaces every old in a file, which must have one, until the test ends.
func edit(t *testing.T, path, old, with string) {
	t.Helper()
	text := testkit.Read(t, path)
	testkit.WantAll(t, text, old)
	t.Cleanup(func() { testkit.Write(t, path, text) })
	testkit.Write(t, path, strings.ReplaceAll(text, old, with))
}
