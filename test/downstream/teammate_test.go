package downstream

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// useAsTeammate follows the rest of the guide in dir, which is a copy of someone else's project.
func useAsTeammate(t *testing.T, dir, guide string, upgradeEnv []string) {
	t.Setenv("GOCACHE", goEnv(t, "GOCACHE"))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	shell(t, dir, "git init -q && git add -A")
	// CPU time depends little on the machine's load. Building TypeScript's compiler would take minutes of it.
	if cpu := logTime(t, dir, "the first go generate", "go", "generate"); cpu > time.Minute {
		t.Errorf("the first go generate took %v of CPU", cpu)
	}
	logTime(t, dir, "a build with nothing changed", "go", "tool", "synapsegen", "build")
	shell(t, dir, "git diff --exit-code && go vet ./... && go mod tidy -diff")
	if linked := shell(t, dir, "go list -deps ."); strings.Contains(linked, "synapsegen") {
		t.Errorf("the server links our packages:\n%s", linked)
	}

	noNode := "PATH=" + testkit.PathWithoutNode(t)
	testkit.WantAll(t, guide, "```sh\ngo tool synapsegen build --check\ngo test ./...\ngo tool synapsegen check --strict\n```")
	testkit.WantAll(t, follow(t, guide, dir, noNode), "ok  \texample.com/dice\t")
	file := func(name string) string { return filepath.Join(dir, name) }

	t.Run("an edit with no build fails all three checks", func(t *testing.T) {
		testkit.WantAll(t, shell(t, dir, "go test ./...", noNode), "(cached)")
		edit(t, file("ui/view.ts"), "The roll was cancelled.", "Cancelled.")
		testkit.WantAll(t, shell(t, dir, "! go tool synapsegen build --check", noNode), "pages/view.html")
		testkit.WantAll(t, shell(t, dir, "! go tool synapsegen check --strict", noNode), "stale-page")
		testkit.WantAll(t, shell(t, dir, "! go test ./...", noNode), "stale-page")
	})

	t.Run("the other pages", func(t *testing.T) { followTheRest(t, dir, append(upgradeEnv, noNode)...) })

	t.Run("a renamed field fails in the view", func(t *testing.T) {
		edit(t, file("main.go"), `json:"pips"`, `json:"value"`)
		_, message, _ := strings.Cut(shell(t, dir, "! go generate", noNode), "ui/view.ts(")
		message, _, _ = strings.Cut(message, "\n")
		testkit.WantAll(t, guide, "ui/view.ts("+message+"\n")

		edit(t, file("ui/view.ts"), "roll.pips", "roll.value")
		shell(t, dir, "rm -r pages mcpapps && go generate", noNode)
	})

	t.Run("a renamed method takes two lines", func(t *testing.T) {
		renamedSpec(t, dir, "ui/update-model-context", "ui/set-model-context")
		edit(t, file("synapsegen.yaml"), "spec: 2026-01-26\n", "spec: next.json\nrename: [ui/update-model-context=ui/set-model-context]\n")
		testkit.WantAll(t, shell(t, dir, "go generate && ! go test", noNode), "undefined: mcpapps.MethodUpdateModelContext")
		edit(t, file("view_test.go"), "MethodUpdateModelContext", "MethodSetModelContext")
		shell(t, dir, "go test", noNode)
	})

	t.Run("bumping the spec", func(t *testing.T) {
		testkit.WantAll(t, shell(t, dir, "! go tool synapsegen spec add 2.2.0", noNode), "needs npm")
		bump(t, dir, fromInit)
		shell(t, dir, "go tool synapsegen build --check")
	})
}

// logTime runs a command, and logs the time that it and its children took. It returns their CPU time.
func logTime(t *testing.T, dir, what string, command ...string) time.Duration {
	t.Helper()
	cmd, start := exec.Command(command[0], command[1:]...), time.Now()
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", what, err, out)
	}
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	t.Logf("%s took %.1f s, with %.1f s of CPU", what, time.Since(start).Seconds(), cpu.Seconds())
	return cpu
}
