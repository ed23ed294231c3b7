// Package downstream uses synapsegen as its users do: from another module, by the docs.
package downstream

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/testkit"
)

// clone returns a git clone of the working tree as it is now.
func clone(t *testing.T) string {
	dir := t.TempDir()
	git := []string{"git", "--git-dir", filepath.Join(dir, "origin"), "--work-tree", testkit.Root(), "-c", "user.name=test", "-c", "user.email=test@example.com"}
	for _, args := range [][]string{{"init", "-q"}, {"add", "-A"}, {"commit", "-q", "--no-gpg-sign", "-m", "snapshot"}} {
		testkit.Run(t, testkit.Root(), append(git, args...)...)
	}
	testkit.Run(t, dir, "git", "clone", "-q", "origin", "synapsegen")
	return filepath.Join(dir, "synapsegen")
}

// onlyGo returns a PATH with nothing on it but go.
func onlyGo(t *testing.T) string {
	dir := t.TempDir()
	if err := os.Symlink(filepath.Join(strings.TrimSpace(testkit.Run(t, "", "go", "env", "GOROOT")), "bin", "go"), filepath.Join(dir, "go")); err != nil {
		t.Fatal(err)
	}
	return "PATH=" + dir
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

var block = regexp.MustCompile("(?ms)(?:^`([\\w.]+)`:\n\n)?^```(\\w*)\n(.*?)^```$")

// follow saves each block of a page that has a file name above it, and runs each sh block.
func follow(t *testing.T, page, dir string, env ...string) (printed string) {
	t.Helper()
	for _, match := range block.FindAllStringSubmatch(testkit.Read(t, testkit.Root(page)), -1) {
		if match[1] != "" {
			testkit.Write(t, filepath.Join(dir, match[1]), match[3])
		} else if match[2] == "sh" && match[3] != "scripts/test\n" {
			printed += shell(t, dir, match[3], env...)
		}
	}
	return printed
}

func TestAsANewUser(t *testing.T) {
	checkout, path := clone(t), onlyGo(t)

	t.Run("README", func(t *testing.T) {
		follow(t, "README.md", checkout, path)
		shell(t, checkout, "go vet ./mcpapps", path)

		schema := testkit.Read(t, testkit.Root("spec", "2026-01-26", "schema.json"))
		testkit.Write(t, filepath.Join(checkout, "renamed.json"), strings.ReplaceAll(schema, `"ui/open-link"`, `"ui/open-url"`))
		printed, _ := testkit.Try(checkout, "go", "run", "./cmd/synapsegen", "generate", "--spec", "renamed.json", "--out", "mcpapps")
		testkit.WantAll(t, testkit.Read(t, testkit.Root("README.md")), "--out mcpapps\n"+strings.TrimSuffix(printed, "exit status 1\n")+"```")
	})

	t.Run("guides", func(t *testing.T) {
		dir := t.TempDir()
		follow(t, "docs/getting-started.md", dir, path, "SYNAPSEGEN="+checkout)
		shell(t, dir, "go vet ./... && go tool synapsegen tools --out mcpapps --check -- ./dice", path)
		testkit.WantAll(t, testkit.Read(t, filepath.Join(dir, "mcpapps", "ts", "tools.ts")), "pips: number")
		testkit.WantAll(t, shell(t, dir, "! go tool synapsegen spec add 2.2.0", path), "needs npm")
		testkit.WantAll(t, follow(t, "docs/bumping.md", dir), "old: 2026-01-26, ext-apps 2.0.4", "message-added:ui/set-view-state", "No changes.")
	})

	t.Run("installed binary", func(t *testing.T) {
		bin, dir := t.TempDir(), t.TempDir()
		shell(t, checkout, "go install ./cmd/synapsegen", path, "GOBIN="+bin)
		testkit.Write(t, filepath.Join(dir, "go.mod"), "module plain\n\ngo 1.24\n")
		testkit.Write(t, filepath.Join(dir, "plain.go"), "package plain\n\n//go:generate synapsegen generate --out mcpapps\n")
		shell(t, dir, "go generate ./... && go build ./mcpapps && go vet ./...", path+":"+bin, "GOPROXY=off")
	})

	t.Run("forecast example", func(t *testing.T) {
		dir := filepath.Join(checkout, "examples", "forecast")
		shell(t, dir, "go generate ./...", path)
		if changed := testkit.Run(t, dir, "git", "status", "--porcelain", "."); changed != "" {
			t.Fatalf("its output has drifted; run go generate ./...\n%s", changed)
		}
		checkView := func() (string, error) {
			script := regexp.MustCompile(`(?s)<script type="module">(.*)</script>`).FindStringSubmatch(testkit.Read(t, filepath.Join(dir, "view.html")))
			testkit.Write(t, filepath.Join(dir, "view.js"), script[1])
			return testkit.TSC(t, dir, []string{"view.js", "mcpapps/*.d.ts"}, "--allowJs", "--checkJs")
		}
		if text, err := checkView(); err != nil {
			t.Fatal(text)
		}
		source := filepath.Join(dir, "sample.go")
		testkit.Write(t, source, strings.Replace(testkit.Read(t, source), `json:"high"`, `json:"max"`, 1))
		shell(t, dir, "go generate ./...", path)
		text, _ := checkView()
		testkit.WantAll(t, text, "Property 'high' does not exist")
	})
}
