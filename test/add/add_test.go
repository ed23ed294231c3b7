// Package add runs synapsegen add on servers that were written without it.
package add

import (
	"errors"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/test/fixeddir"
)

const (
	goSDK = "github.com/modelcontextprotocol/go-sdk v1.9.1"
	mcpGo = "github.com/mark3labs/mcp-go v1.10.0"
)

// bin holds the synapsegen that the author has installed.
var bin string

func TestMain(m *testing.M) {
	var err error
	if bin, err = os.MkdirTemp("", "add"); err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(bin) }()
	if out, err := testkit.Try(testkit.Root(), "go", "build", "-buildvcs=false", "-o", bin, "./cmd/synapsegen"); err != nil {
		log.Panic(err, out)
	}
	// Without git, the pin is this working tree, and never a commit of it.
	if err := os.WriteFile(filepath.Join(bin, "git"), []byte("#!/bin/sh\nexit 1\n"), 0o777); err != nil {
		log.Panic(err)
	}
	for _, name := range []string{"node", "npm"} {
		dir := filepath.Join(bin, "no-node")
		if err := errors.Join(os.MkdirAll(dir, 0o777), os.Symlink("../git", filepath.Join(dir, name))); err != nil {
			log.Panic(err)
		}
	}
	m.Run()
}

// server copies a server to dir, as a module that requires sdk.
func server(t *testing.T, dir, name, sdk string) string {
	t.Helper()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))); err != nil {
		t.Fatal(err)
	}
	testkit.Write(t, filepath.Join(dir, "go.mod"), "module example.com/issues\n\ngo 1.24.0\n\nrequire "+sdk+"\n")
	testkit.Run(t, dir, "go", "mod", "tidy")
	return dir
}

// exits runs a script as the author, and returns all that it printed.
func exits(t *testing.T, code int, dir, script string) string {
	t.Helper()
	cmd := exec.Command("bash", "-ec", script)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	out, err := cmd.CombinedOutput()
	if err != nil && !errors.As(err, new(*exec.ExitError)) || cmd.ProcessState.ExitCode() != code {
		t.Fatalf("%s\nwant exit %d, got %v\n%s", script, code, err, out)
	}
	t.Logf("$ %s\n%s", script, out)
	return string(out)
}

// snapshot returns each file's text, and "" for each folder.
func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if files[path] = ""; err == nil && !entry.IsDir() {
			files[path] = testkit.Read(t, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func wantKept(t *testing.T, before, after map[string]string) {
	t.Helper()
	for path, text := range before {
		if now, ok := after[path]; !ok || now != text {
			t.Errorf("%s differs", path)
		}
	}
}

// changesNothing is exits for a script that must leave dir as it is.
func changesNothing(t *testing.T, code int, dir, script string) string {
	t.Helper()
	before := snapshot(t, dir)
	out := exits(t, code, dir, script)
	if after := snapshot(t, dir); !maps.Equal(before, after) {
		wantKept(t, before, after)
		wantKept(t, after, before)
	}
	return out
}

func edit(t *testing.T, path, old, with string) {
	t.Helper()
	text := testkit.Read(t, path)
	testkit.WantAll(t, text, old)
	testkit.Write(t, path, strings.Replace(text, old, with, 1))
}

var pasted = regexp.MustCompile(`(?s)(import "\S+")\n(.*)\nThen build`)

// paste puts the Go that add printed in the place of a line.
func paste(t *testing.T, printed, path, line string) {
	t.Helper()
	match := pasted.FindStringSubmatch(printed)
	if match == nil {
		t.Fatalf("no Go in:\n%s", printed)
	}
	edit(t, path, line, match[2])
	for _, needed := range []string{match[1], `import "log"`} {
		text, imported := testkit.Read(t, path), strings.TrimPrefix(needed, "import ")
		if !strings.Contains(text, imported) && strings.Contains(match[2], filepath.Base(strings.Trim(imported, `"`))+".") {
			edit(t, path, "import (", needed+"\nimport (")
		}
	}
}

// withoutNode starts a script in which Node and npm fail.
const withoutNode = `export PATH="$(dirname "$(command -v synapsegen)")/no-node:$PATH"` + "\n"

// wantSmall holds what the data view adds to a size that a maintainer will merge.
func wantSmall(t *testing.T, before, after map[string]string) {
	t.Helper()
	files, lines := 0, 0
	for path, text := range after {
		if text == before[path] {
			continue
		}
		files, lines = files+1, lines+strings.Count(text, "\n")
		if filepath.Ext(path) == ".ts" {
			t.Errorf("%s is TypeScript", path)
		}
	}
	t.Logf("%d files, %d lines", files, lines)
	if files > 20 || lines > 6000 {
		t.Error("want at most 20 files and 6,000 lines")
	}
}

func guide(t *testing.T, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$").FindAllStringSubmatch(testkit.Read(t, testkit.Root("docs", "existing-server.md")), -1) {
		if match[1] == language {
			blocks = append(blocks, match[2])
		}
	}
	return blocks
}

// TestTheGuide takes one tool from the layout by shape to a Go function, and then to a custom view.
func TestTheGuide(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	dir, steps := server(t, fixeddir.New(t), "go-sdk", goSDK), guide(t, "sh")
	tools, views := filepath.Join(dir, "tools", "tools.go"), filepath.Join(dir, "internal", "mcpviews", "mcpviews.go")
	first, custom, useIt := steps[0], steps[1], steps[2]+steps[3]
	before := snapshot(t, dir)
	printed := exits(t, 0, dir, withoutNode+first)
	wantKept(t, before, snapshot(t, dir))
	wantSmall(t, before, snapshot(t, dir))
	testkit.WantAll(t, printed, guide(t, "text")[0], "copy the function")
	paste(t, printed, tools, "// Tools.")
	changesNothing(t, 0, dir, withoutNode+useIt)
	testkit.WantAll(t, changesNothing(t, 0, dir, first), "already")

	// The package that has the types imports ours.
	sample := regexp.MustCompile(`(?m)^//\t(.*\n)`).FindAllStringSubmatch(testkit.Read(t, views), -1)
	edit(t, tools, "import (", sample[0][1]+"import (")
	for _, line := range sample[1:] {
		edit(t, tools, "func Add(", strings.NewReplacer("any]", "Issue]", "out any", "out Issue").Replace(line[1])+"func Add(")
	}
	edit(t, tools, "Register(server)", "Register(server, firstView())")
	edit(t, views, "\t\"get_issue\",\n", "\t// Mine.\n")
	want := strings.Replace(testkit.Read(t, views), "// Mine.\n", "// Mine.\n\t\t\"getIssue\",\n", 1)
	testkit.WantAll(t, exits(t, 0, dir, "synapsegen add get_issue getIssue"), "extended: internal/mcpviews/mcpviews.go", "nothing to paste")
	if got := testkit.Read(t, views); got != want {
		t.Errorf("want only getIssue added, got:\n%s", got)
	}
	exits(t, 0, dir, "synapsegen check --strict --call get_issue --call getIssue")

	printed = exits(t, 0, dir, custom)
	testkit.WantAll(t, printed, "get_issue shows ui://issues/views/tool")
	for path, text := range snapshot(t, dir) {
		if strings.Contains(text, dir) {
			t.Errorf("%s has an absolute path", path)
		}
	}
	testkit.WantAll(t, testkit.Run(t, dir, "bash", "-c", "git init -q; git check-attr linguist-generated eol -- internal/mcpapps/ts/ui.ts internal/mcpviews/{pages,ui}/get_issue.html"),
		"ui.ts: linguist-generated: set", "pages/get_issue.html: linguist-generated: set", "ui/get_issue.html: linguist-generated: unspecified", "ui/get_issue.html: eol: lf")
	testkit.WantAll(t, changesNothing(t, 0, dir, custom), "Paste")

	paste(t, printed, tools, "mcp.AddTool(server, tool, handler)")
	exits(t, 0, dir, useIt)
	testkit.WantAll(t, changesNothing(t, 0, dir, "synapsegen add --custom get_issue"), "already")

	// Its variable is that of get_issue, so this fails only after the pages are built.
	testkit.WantAll(t, changesNothing(t, 2, dir, "synapsegen add --custom getIssue"), "GetIssueView redeclared")
	printed = exits(t, 0, filepath.Join(dir, "cmd", "server"), "synapsegen add --custom latest.issue_test")
	testkit.WantAll(t, printed, "mcpviews.LatestIssueTestView.Tool(tool)")
	changesNothing(t, 0, dir, `go vet ./... && go mod tidy -diff && test -z "$(gofmt -l internal)"`)

	edit(t, tools, `json:"title"`, `json:"name"`)
	testkit.WantAll(t, exits(t, 1, dir, "synapsegen build"), "ui/get_issue.ts", "Property 'title' does not exist")

	testkit.Write(t, tools, before[tools])
	exits(t, 0, dir, steps[4]+"rmdir internal; rm -r .gitattributes .git")
	wantKept(t, snapshot(t, dir), before)
}

func TestInAWorkspaceWithVendor(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	root := fixeddir.New(t)
	dir := server(t, filepath.Join(root, "my server"), "mcp-go", mcpGo)
	exits(t, 0, root, "go work init './my server' && go work vendor")
	before := snapshot(t, root)
	const settings = "# Ours.\n\ntargets:\n  - ts # for the page\n"
	testkit.Write(t, filepath.Join(dir, "synapsegen.yaml"), settings)
	printed := exits(t, 0, dir, "synapsegen add --custom search -- go run -tags a,b . --verbose")
	testkit.WantAll(t, printed, "search has no output schema", "unknown", "mcp.WithOutputSchema")
	testkit.WantAll(t, testkit.Read(t, filepath.Join(dir, "synapsegen.yaml")), settings+"  - server\n", "server: mcp-go\n")
	wantKept(t, before, snapshot(t, root))

	paste(t, printed, filepath.Join(dir, "main.go"), "s.AddTool(tool, handler)")
	testkit.WantAll(t, exits(t, 0, dir, "synapsegen tools"), "search has no output schema")
	// A teammate has no synapsegen, and can do without all that is generated.
	before = snapshot(t, root)
	testkit.Run(t, dir, "bash", "-ec", "rm -r internal/mcpapps internal/mcpviews/pages; go generate ./...")
	after := snapshot(t, root)
	wantKept(t, before, after)
	wantKept(t, after, before)
	exits(t, 0, dir, "synapsegen check --strict --call search")
}

func TestTheDataViewWithMCPGo(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	dir := server(t, fixeddir.New(t), "mcp-go", mcpGo)
	before := snapshot(t, dir)
	const settings = "# Ours.\ncommand: [go, run, .] # on stdio\n"
	testkit.Write(t, filepath.Join(dir, "synapsegen.yaml"), settings)
	printed := exits(t, 0, dir, withoutNode+"synapsegen add search")
	if strings.Contains(printed, "output schema") {
		t.Error("the data view needs no output schema")
	}
	testkit.WantAll(t, testkit.Read(t, filepath.Join(dir, "synapsegen.yaml")), settings, "targets: [server, dataview]\n")
	wantKept(t, before, snapshot(t, dir))
	wantSmall(t, before, snapshot(t, dir))
	paste(t, printed, filepath.Join(dir, "main.go"), "// Tools.")
	changesNothing(t, 0, dir, withoutNode+"synapsegen build --check && synapsegen check --strict --call search")
}

func TestWithAToolLine(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	dir := server(t, fixeddir.New(t), "go-sdk", goSDK)
	const self = "github.com/synapsegen/synapsegen"
	testkit.Run(t, dir, "go", "mod", "edit", "-tool", self+"/cmd/synapsegen", "-require", self+"@v0.0.0", "-replace", self+"="+testkit.Root())
	testkit.Run(t, dir, "go", "mod", "tidy")
	exits(t, 0, filepath.Join(dir, "cmd", "server"), "synapsegen add --custom get_issue -- go run .")
	testkit.WantAll(t, testkit.Read(t, filepath.Join(dir, "synapsegen.yaml")), "command: [go, -C, cmd/server, run, .]")
	changesNothing(t, 0, dir, "test ! -e .synapsegen && grep -q 'generate go tool synapsegen build' internal/mcpviews/generate.go && go generate ./...")

	// The data view joins the custom one, in its package and under its go:generate line.
	printed := exits(t, 0, dir, "synapsegen add getIssue latest.issue_test")
	testkit.WantAll(t, printed, "go generate ./internal/mcpviews")
	paste(t, printed, filepath.Join(dir, "tools", "tools.go"), "// Tools.")
	exits(t, 0, dir, "test ! -e internal/mcpviews/synapsegen.go && synapsegen build && synapsegen check --static --strict")
}

func TestAProjectFromAnEarlierAdd(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	dir := server(t, fixeddir.New(t), "go-sdk", goSDK)
	tools := filepath.Join(dir, "tools", "tools.go")
	exits(t, 0, dir, guide(t, "sh")[0]+"rm internal/mcpviews/mcpviews.go")
	testkit.Write(t, filepath.Join(dir, "internal", "mcpviews", "dataview.go"), `package mcpviews
import "example.com/issues/internal/mcpapps"
var Data = mcpapps.DataView[any]("ui://issues/dataview/any.html")`)
	edit(t, tools, "import (", `import ("example.com/issues/internal/mcpviews"`)
	edit(t, tools, "mcp.AddTool(server, tool,", "_ = mcpviews.Data.Register(server); mcp.AddTool(server, mcpviews.Data.Tool(tool),")

	printed := exits(t, 0, dir, "synapsegen add get_issue getIssue")
	testkit.WantAll(t, printed, "get_issue keeps the view ui://issues/dataview/any")
	edit(t, tools, "// Tools.", guide(t, "text")[0])
	exits(t, 0, dir, "synapsegen check --strict --call get_issue --call getIssue")
}

func TestAnOlderSDK(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	dir := server(t, fixeddir.New(t), "go-sdk", "github.com/modelcontextprotocol/go-sdk v1.2.0")
	testkit.WantAll(t, changesNothing(t, 2, dir, guide(t, "sh")[0]), "go-sdk v1.2.0", "go get github.com/modelcontextprotocol/go-sdk@v1.7.0", "#an-older-sdk")

	testkit.Write(t, filepath.Join(dir, "synapsegen.yaml"), "targets: [server, ts]\ncommand: [go, run, ./cmd/server]\n")
	tools := filepath.Join(dir, "tools", "tools.go")
	edit(t, tools, `"context"`, `"context"; "example.com/issues/mcpapps"`)
	edit(t, tools, "mcp.AddTool(server, tool,", `_ = addView(server, &mcpapps.SynapseUI{URI: "ui://a/b.html", HTML: "<!doctype html><p>Hello"}, tool); mcp.AddTool(server, tool,`)
	edit(t, tools, "func Add(", guide(t, "go")[0]+"func Add(")
	testkit.WantAll(t, exits(t, 0, dir, "synapsegen build && synapsegen check --static"), "1 view")
}

func TestAFailureChangesNothing(t *testing.T) {
	t.Parallel()
	const add = "synapsegen add --custom get_issue -- go run ./cmd/server"
	const saved = "from: tools.json\n"
	for _, c := range []struct{ file, text, script, want string }{
		{script: "synapsegen add --custom -- go run .", want: "missing argument"},
		{script: "synapsegen add get_issue --custom", want: "flags go first"},
		{script: "synapsegen add --custom get_issue", want: "needs the command"},
		{script: "synapsegen add --custom get_issue -- false", want: "the server exited"},
		{script: add + " --api-key sk-1", want: "write '${API_KEY}' in its place"},
		{"other/main.go", "package main\nfunc main() {}", "synapsegen add --custom x -- go run ./other", "neither go-sdk nor mcp-go"},
		{"internal/mcpapps/mine.go", "package mcpapps", add, "overwrites nothing"},
		{"tools/gen.go", "package tools\n//go:generate synapsegen generate --out x", add, "Move the flags"},
		{"synapsegen.yaml", "command: [./server]", add, "synapsegen.yaml:1: this names another server"},
		{"internal/mcpviews/mcpviews.go", "package mcpviews", "synapsegen add get_issue -- go run ./cmd/server", "no call of ui.AutoView"},
		{"synapsegen.yaml", saved, "synapsegen add --custom get_isue", "Did you mean get_issue?"},
		{"synapsegen.yaml", saved + "pages: [web/*.html]", "synapsegen add --custom get_issue", "web/get_issue.ts: the view of get_issue needs this name"},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			dir := server(t, fixeddir.New(t), "go-sdk", goSDK)
			testkit.Write(t, filepath.Join(dir, "tools.json"), `[{"name": "get_issue"}, {"name": "close"}]`)
			testkit.Write(t, filepath.Join(dir, "web", "get_issue.ts"), "// mine")
			if c.file != "" {
				testkit.Write(t, filepath.Join(dir, c.file), c.text)
			}
			testkit.WantAll(t, changesNothing(t, 2, dir, c.script), c.want)
		})
	}
}

// The commands of before stand for an author who saves files while add runs.
func TestAFailureLeavesWhatWasSavedMeanwhile(t *testing.T) {
	t.Parallel()
	dir := server(t, fixeddir.New(t), "go-sdk", goSDK)
	file := func(name string) string { return filepath.Join(dir, name) }
	const settings = "spec: 2026-01-26\nfrom: tools.json\nbefore: [[sh, save.sh]]\n"
	testkit.Write(t, file("synapsegen.yaml"), settings)
	testkit.Write(t, file("tools.json"), `[{"name": "get_issue"}]`)
	testkit.Write(t, file("pages/home.tmpl"), "old")
	saved := []string{"pages/home.tmpl", "pages/new.tmpl", "internal/store.go", "internal/mcpapps/mine.go", "internal/mcpviews/mcpviews.go"}
	testkit.Write(t, file("save.sh"), "for f in "+strings.Join(saved, " ")+"; do printf saved >$f; done; ls -l synapsegen.yaml; exit 1")
	want := snapshot(t, dir)
	for _, name := range saved {
		want[file(name)], want[filepath.Dir(file(name))] = "saved", ""
	}
	testkit.WantAll(t, exits(t, 2, dir, "chmod 600 synapsegen.yaml; synapsegen add get_issue"), "-rw-------")
	wantKept(t, want, snapshot(t, dir))
	wantKept(t, snapshot(t, dir), want)

	testkit.Write(t, file("synapsegen.yaml"), "command: [sh, -c, 'echo \"# mine\" >>synapsegen.yaml; exec go run ./cmd/server']\n")
	testkit.WantAll(t, exits(t, 2, dir, "rm -r internal; synapsegen add get_issue"), "saved while add ran")
	testkit.WantAll(t, testkit.Read(t, file("synapsegen.yaml")), "# mine")
}

func TestThePrintedCommandsUnderAnExplicitGOWORK(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	dir := server(t, fixeddir.New(t), "go-sdk", goSDK)
	exits(t, 0, dir, "go work init .")
	const explicit = `export GOWORK="$PWD/go.work"` + "\n"
	_, commands, _ := strings.Cut(exits(t, 0, dir, explicit+"synapsegen add get_issue -- go run ./cmd/server"), "look at the view:")
	commands, _, _ = strings.Cut(commands, "To draw")
	testkit.WantAll(t, commands, "go -C .synapsegen tool synapsegen preview")
	exits(t, 0, dir, explicit+strings.Replace(commands, "preview", "generate --out here", 1)+"test -d here")
}

func TestAToolThatIsNamedAsADevice(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	dir := server(t, fixeddir.New(t), "go-sdk", goSDK)
	testkit.Write(t, filepath.Join(dir, "tools.json"), `[{"name": "aux"}, {"name": "other"}]`)
	testkit.Write(t, filepath.Join(dir, "synapsegen.yaml"), "from: tools.json\n")
	testkit.WantAll(t, exits(t, 0, dir, "synapsegen add --custom aux && cat synapsegen.yaml"), "ui/aux-view.html", "tools: [aux]")
}
