package viewtest

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/gen"
	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/templates/go/render"
)

// TestMain plays a project's server, which serves the page in its working folder.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != "serve" {
		os.Exit(m.Run())
	}
	if page, err := os.ReadFile("served.html"); err == nil {
		_ = mcpServerOf(string(page)).Run(context.Background(), &mcp.StdioTransport{})
	}
}

func TestProjectFromASubfolder(t *testing.T) {
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	renamed := func(path string) string {
		return strings.ReplaceAll(testkit.Read(t, testkit.Root(path)), `"ui/open-link"`, `"ui/open-url"`)
	}
	schema := renamed("spec/2026-01-26/schema.json")
	t.Chdir(t.TempDir())
	testkit.Write(t, "next.json", schema)
	generated, _, err := gen.Generate(gen.Options{Spec: "next.json", Renames: []string{"ui/open-link=ui/open-url"}, Out: "m", Targets: []string{"iife"}})
	if err != nil {
		t.Fatal(err)
	}
	client := string(generated.Files["m/synapse-ui.iife.js"])
	testkit.Write(t, "synapsegen.yaml", "spec: next.json\nrename: [ui/open-link=ui/open-url]\nhost: [harsh]\ncommand: ["+strconv.Quote(program)+", serve]\n")
	const source = `<!doctype html><p id="origin"></p><button onclick="ui.openLink('https://example.com')">Open</button>
		<script>const ui = SynapseUI.connectUI(); document.querySelector("p").textContent = "origin " + self.origin</script>`
	page := bundle.Build(testkit.Write(t, "ui/view.html", source), "pages/view.html", bundle.Spec{}).HTML
	testkit.Write(t, "pages/view.html", page)
	testkit.Write(t, "served.html", render.Additions{Client: client}.To(page))
	t.Chdir(filepath.Dir(testkit.Write(t, "tests/views/empty", "")))

	t.Run("takes its keys", func(t *testing.T) {
		view := Open(t, Project(), "show", nil)
		view.WaitText("#origin", "origin null") // as only harsh has it
		view.Click("button")
		view.Sent("ui/open-url")
	})
	t.Run("fails after an edit", func(t *testing.T) {
		testkit.Write(t, "../../ui/view.html", source+"<p>More")
		f := faked(t, func(f *fakeTB) { Open(f, Project(), "show", nil) })
		testkit.WantAll(t, f.failures, "error stale-page", "../../ui/view.html", "synapsegen build")
	})
}

// go test reuses a pass for as long as all that the test's log names is unchanged.
func TestACommandDependsOnTheWholeModule(t *testing.T) {
	const child = "VIEWTEST_LOGGED"
	if os.Getenv(child) != "" {
		_, _ = Command("server").start(t, &projectfile.File{})
		return
	}
	t.Setenv(child, "1")
	log := filepath.Join(t.TempDir(), "log")
	testkit.Run(t, "", os.Args[0], "-test.run="+t.Name(), "-test.testlogfile="+log)
	testkit.WantAll(t, testkit.Read(t, log), "open "+testkit.Root("cmd", "synapsegen")+"\n")
}
