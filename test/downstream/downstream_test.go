// Package downstream uses synapsegen as its users do: from another module, by the docs.
package downstream

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/test/fixeddir"
)

// The subtests share one clone, because Go compiles synapsegen once for each folder that it is in.
func TestAsANewUser(t *testing.T) {
	clone, path := newClone(t), onlyGo(t)

	t.Run("with only Go", func(t *testing.T) {
		shell(t, clone.dir, "go run ./cmd/synapsegen generate --out mcpapps && go vet ./mcpapps", path)
	})

	testkit.Long(t)
	bin := filepath.Join(t.TempDir(), "my bin")
	shell(t, clone.dir, "go install ./cmd/synapsegen", path, "GOBIN="+bin)
	installed := path + ":" + bin

	t.Run("with the clone", func(t *testing.T) {
		t.Run("README", func(t *testing.T) { followTheREADME(t, clone) })
		t.Run("a project from add", func(t *testing.T) { upgradeAfterAdd(t, clone, installed) })
		t.Run("with no git, in a workspace, on mcp-go", func(t *testing.T) { initInAWorkspace(t, clone, path) })
	})

	// This comes last, because it deletes the clone.
	t.Run("without the clone", func(t *testing.T) {
		create, use, _ := strings.Cut(page(t, "getting-started.md", fromInit), "## Look at it")
		follow(t, create, clone.dir)
		dir := fixeddir.New(t)
		shell(t, filepath.Dir(clone.dir), "cp -R dice/. '"+dir+"' && rm -rf dice synapsegen")
		clone.forget(t)
		wantNowhere(t, dir, filepath.Dir(clone.dir), dir, password)

		t.Run("an installed binary", func(t *testing.T) { useInstalled(t, installed) })
		t.Run("a teammate", func(t *testing.T) { useAsTeammate(t, dir, use, clone.upgradeEnv()) })
	})
}

func followTheREADME(t *testing.T, clone clone) {
	t.Parallel()
	testkit.WantAll(t, follow(t, testkit.Read(t, testkit.Root("README.md")), clone.dir), "ok  \texample.com/dice\t")
	dir := filepath.Join(clone.dir, "..", "dice")
	defer shell(t, clone.dir, "rm -r ../dice")

	// The manual shows this failure in full.
	renamedSpec(t, dir, "ui/open-link", "ui/open-url")
	testkit.Write(t, filepath.Join(dir, "synapsegen.yaml"), "spec: next.json\n")
	printed := shell(t, dir, "! go tool synapsegen build")
	testkit.WantAll(t, page(t, "bumping.md", fromInit), "```text\n"+printed+"```")
}

// upgradeAfterAdd pins a commit and bumps the spec. With no git on the path, add itself pins the clone's folder.
func upgradeAfterAdd(t *testing.T, clone clone, path string) {
	t.Parallel()
	dir := fixeddir.New(t)
	shell(t, dir, "cp -R '"+testkit.Root("test", "add", "testdata", "go-sdk")+"'/. .")
	shell(t, dir, "go mod init example.com/issues && go get github.com/modelcontextprotocol/go-sdk@v1.9.1 && go mod tidy")
	testkit.WantAll(t, shell(t, dir, "synapsegen add get_issue -- go run ./cmd/server", path), "pinned to the folder")

	_, upgrade, _ := strings.Cut(page(t, "project.md", fromAdd), "## Pinning and upgrading")
	follow(t, strings.ReplaceAll(upgrade, "\ngo ", "\n"+fromAdd+" "), dir, clone.upgradeEnv()...)
	testkit.WantAll(t, testkit.Read(t, filepath.Join(dir, ".synapsegen", "go.mod")), "=> "+clone.host, clone.commit[:12])
	bump(t, dir, fromAdd)
}

func initInAWorkspace(t *testing.T, clone clone, path string) {
	t.Parallel()
	parent := fixeddir.New(t)
	dir := filepath.Join(parent, "My Dice (2)")
	shell(t, parent, "go work init && git init -q 'My Dice (2)'")
	printed := shell(t, clone.dir, "go run ./cmd/synapsegen init --server mcp-go '"+dir+"'", path)
	testkit.WantAll(t, printed, "cd '"+dir+"'\n    go work use .\n", "pinned to the folder ../../")
	wantNowhere(t, dir, parent, clone.dir)
	testkit.WantAll(t, shell(t, dir, "go work use . && go vet ./... && go list -m", path), "example.com/my-dice-2\n")
	shell(t, dir, "go tool synapsegen build --check --no-typecheck", path)
	testkit.WantAll(t, shell(t, dir, "go test -v && go tool synapsegen check --strict"), "--- PASS: TestRollAgain")
}

func useInstalled(t *testing.T, path string) {
	parent := fixeddir.New(t)
	dir := filepath.Join(parent, "plain")
	testkit.Write(t, filepath.Join(dir, "go.mod"), "module plain\n\ngo 1.24\n")
	testkit.Write(t, filepath.Join(dir, "plain.go"), "package plain\n\n//go:generate synapsegen generate --out mcpapps\n")
	shell(t, dir, "go generate ./... && go build ./mcpapps && go vet ./...", path, "GOPROXY=off")

	dir = filepath.Join(parent, "empty")
	shell(t, parent, "mkdir empty")
	testkit.WantAll(t, shell(t, dir, "synapsegen init . && go vet ./... && go generate -n", path), "has no test of its view", "\nsynapsegen build\n")
	wantNowhere(t, dir, parent)
}

// renamedSpec writes the built-in schema to dir with one method renamed, and returns its path.
func renamedSpec(t *testing.T, dir, old, successor string) string {
	schema := testkit.Read(t, testkit.Root("spec", "2026-01-26", "schema.json"))
	return testkit.Write(t, filepath.Join(dir, "next.json"), strings.ReplaceAll(schema, `"`+old+`"`, `"`+successor+`"`))
}

// wantNowhere fails if a file in dir holds one of texts.
func wantNowhere(t *testing.T, dir string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if found, _ := testkit.Try(dir, "grep", "-rnF", text, "."); found != "" {
			t.Errorf("the project holds %s:\n%.2000s", text, found)
		}
	}
}
