// Package downstream uses synapsegen as its users do: from another module, by the docs.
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

// onlyGo returns a PATH with nothing on it but go, and any other programs named.
func onlyGo(t *testing.T, others ...string) string {
	dir := t.TempDir()
	programs := []string{filepath.Join(strings.TrimSpace(testkit.Run(t, "", "go", "env", "GOROOT")), "bin", "go")}
	for _, name := range others {
		program, err := exec.LookPath(name)
		if err != nil {
			t.Fatal(err)
		}
		programs = append(programs, program)
	}
	for _, program := range programs {
		if err := os.Symlink(program, filepath.Join(dir, filepath.Base(program))); err != nil {
			t.Fatal(err)
		}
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

// quickly generates without the type check, whose compiler takes minutes to build.
const quickly = "go generate -skip tsgo ./..."

// guide returns a page whose commands leave out the type check.
func guide(t *testing.T, path string) string {
	return strings.ReplaceAll(testkit.Read(t, testkit.Root(path)), "go generate ./...", quickly)
}

// edit replaces every old in a file, which must have one.
func edit(t *testing.T, path, old, with string) {
	t.Helper()
	text := testkit.Read(t, path)
	testkit.WantAll(t, text, old)
	testkit.Write(t, path, strings.ReplaceAll(text, old, with))
}

// wantNoDrift fails if generating changes a file in dir.
func wantNoDrift(t *testing.T, dir string, env ...string) {
	t.Helper()
	before := t.TempDir()
	if err := os.CopyFS(before, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	shell(t, dir, quickly, env...)
	testkit.Run(t, "", "diff", "-r", before, dir)
}

// wantNoStalePass breaks each part of a new project, whose test has just passed and must now fail.
func wantNoStalePass(t *testing.T, dir string, env ...string) {
	t.Helper()
	for _, c := range []struct{ file, old, with, want string }{
		{"main.go", `Name: "roll"`, `Name: "cast"`, "the server has no such tool"},
		{"pages/view.html", "</main>", "</main><script>missing()</script>", "error script-error"},
		{"tools/view_test.go", `"#again"`, `"#["`, "is not a valid selector"},
	} {
		shell(t, dir, "go test ./...", env...)
		testkit.WantAll(t, shell(t, dir, "go test ./...", env...), "(cached)")
		path := filepath.Join(dir, c.file)
		before := testkit.Read(t, path)
		edit(t, path, c.old, c.with)
		testkit.WantAll(t, shell(t, dir, "! go test ./...", env...), c.want)
		testkit.Write(t, path, before)
	}
}

func TestAsANewUser(t *testing.T) {
	checkout, path := clone(t), onlyGo(t)

	t.Run("README", func(t *testing.T) {
		follow(t, guide(t, "README.md"), checkout, path)
		shell(t, checkout, "go vet ./mcpapps", path)

		schema := testkit.Read(t, testkit.Root("spec", "2026-01-26", "schema.json"))
		testkit.Write(t, filepath.Join(checkout, "renamed.json"), strings.ReplaceAll(schema, `"ui/open-link"`, `"ui/open-url"`))
		printed, _ := testkit.Try(checkout, "go", "run", "./cmd/synapsegen", "generate", "--spec", "renamed.json", "--out", "mcpapps")
		testkit.WantAll(t, testkit.Read(t, testkit.Root("README.md")), "--out mcpapps\n"+strings.TrimSuffix(printed, "exit status 1\n")+"```")
	})

	t.Run("guides", func(t *testing.T) {
		testkit.Long(t)
		path := "PATH=" + testkit.PathWithoutNode(t)
		testkit.WantAll(t, follow(t, guide(t, "docs/getting-started.md"), checkout, path), "ok  \texample.com/dice\t")
		dir := filepath.Join(checkout, "..", "dice")
		shell(t, dir, "go vet ./... && go mod tidy -diff && go -C tools mod tidy -diff", path)
		if modules := shell(t, dir, "go list -m all", path); strings.Contains(modules, "synapsegen") {
			t.Errorf("the server depends on our tools:\n%s", modules)
		}

		wantNoStalePass(t, dir, path)

		// Neither a broken view nor a lost page may keep the next run from mending things.
		view := filepath.Join(dir, "ui", "view.ts")
		edit(t, view, "roll.pips", "roll..pips")
		edit(t, filepath.Join(dir, "main.go"), `json:"pips"`, `json:"value"`)
		testkit.WantAll(t, shell(t, dir, "! "+quickly, path), "view.ts:22:")
		edit(t, view, "roll..pips", "roll.value")
		shell(t, dir, "rm -r pages mcpapps")
		shell(t, dir, quickly, path)
		testkit.WantAll(t, testkit.Read(t, filepath.Join(dir, "mcpapps", "ts", "tools.ts")), "value: number")

		testkit.WantAll(t, shell(t, dir, "! go tool -modfile=tools/go.mod synapsegen spec add 2.2.0", path), "needs npm")
		testkit.WantAll(t, follow(t, guide(t, "docs/bumping.md"), dir), "old: 2026-01-26, ext-apps 2.0.4", "message-added:ui/set-view-state", "No changes.")
	})

	t.Run("existing server", func(t *testing.T) {
		testkit.Long(t)
		page := guide(t, "docs/existing-server.md")
		steps, older, _ := strings.Cut(page, "## An older SDK")
		dir := existingServer(t, "v1.7.0", steps, checkout)
		edit(t, filepath.Join(dir, "generate.go"), "go tool -modfile=tools/go.mod synapsegen",
			"go run -mod=readonly -modfile=tools/go.mod github.com/synapsegen/synapsegen/cmd/synapsegen")
		shell(t, dir, "go mod vendor && "+quickly, path)

		withoutFlag := strings.NewReplacer(" --server go-sdk", "", "Call `addIssueTool`", older+"\n")
		existingServer(t, "v1.2.0", withoutFlag.Replace(steps), checkout)
	})

	t.Run("in a workspace, with mcp-go", func(t *testing.T) {
		testkit.Long(t)
		parent := t.TempDir()
		dir := filepath.Join(parent, "My Dice (2)")
		shell(t, parent, "go work init && git init -q 'My Dice (2)'")
		printed := shell(t, checkout, "go run ./cmd/synapsegen init --server mcp-go '"+dir+"'", path)
		testkit.WantAll(t, printed, "cd '"+dir+"'\n    export GOWORK=off\n")
		testkit.WantAll(t, testkit.Read(t, filepath.Join(dir, "mcpapps", "ts", "tools.ts")), "pips: number")
		testkit.WantAll(t, shell(t, dir, "go vet ./... && go list -m", path, "GOWORK=off"), "example.com/my-dice-2\n")
		wantNoDrift(t, dir, path, "GOWORK=off")
		testkit.WantAll(t, shell(t, dir, "go test -v ./...", "GOWORK=off"), "--- PASS: TestRollAgain")
	})

	// This comes last, because it takes the clone away.
	t.Run("installed binary", func(t *testing.T) {
		testkit.Long(t)
		bin, dir := filepath.Join(t.TempDir(), "my bin"), t.TempDir()
		shell(t, checkout, "go install ./cmd/synapsegen", path, "GOBIN="+bin)
		if err := os.Rename(checkout, checkout+"-moved"); err != nil {
			t.Fatal(err)
		}
		testkit.Write(t, filepath.Join(dir, "go.mod"), "module plain\n\ngo 1.24\n")
		testkit.Write(t, filepath.Join(dir, "plain.go"), "package plain\n\n//go:generate synapsegen generate --out mcpapps\n")
		shell(t, dir, "go generate ./... && go build ./mcpapps && go vet ./...", path+":"+bin, "GOPROXY=off")

		for path, calls := range map[string]string{path + ":" + bin: "calls synapsegen.", path: "calls " + bin} {
			dir := t.TempDir()
			testkit.WantAll(t, shell(t, dir, "'"+bin+"/synapsegen' init .", path), calls, "has no test of its view")
			if tests := shell(t, dir, "find . -name '*_test.go'"); tests != "" {
				t.Errorf("these cannot build without a clone:\n%s", tests)
			}
			wantNoDrift(t, dir, path)
		}
	})
}

const issueServer = `package main

import (
	"context"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type Issue struct {
	Title string ` + "`json:\"title\"`" + `
}

func getIssue(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, Issue, error) {
	return nil, Issue{"A title"}, nil
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "issues"}, nil)
	if err := addIssueTool(server); err != nil {
		log.Fatal(err)
	}
	_ = server.Run(context.Background(), &mcp.StdioTransport{})
}
`

// existingServer follows a page in a server on that release of go-sdk, whose module files must not change.
func existingServer(t *testing.T, sdk, page, checkout string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	testkit.Write(t, filepath.Join(dir, "main.go"), issueServer)
	testkit.Write(t, filepath.Join(dir, "go.mod"), "module example.com/issues\n\ngo 1.24.0\n\nrequire github.com/modelcontextprotocol/go-sdk "+sdk+"\n")
	shell(t, dir, "go mod tidy")
	before := shell(t, dir, "cat go.mod go.sum")
	follow(t, page, dir, onlyGo(t, "mkdir", "cp"), "SYNAPSEGEN="+checkout)
	shell(t, dir, "go vet ./... && go mod tidy")
	if after := shell(t, dir, "cat go.mod go.sum"); after != before {
		t.Errorf("the module files were:\n%s\nand are:\n%s", before, after)
	}
	testkit.WantAll(t, testkit.Read(t, filepath.Join(dir, "mcpapps", "ts", "tools.ts")), "title: string", "pushed: true")
	return dir
}
