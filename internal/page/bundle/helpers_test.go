package bundle

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// A project holds texts by path. Its page is view.html.
type project map[string]string

var (
	testSpec = Spec{PageSpec: generator.PageSpec{
		Variables: []string{"--color-text-primary"},
		Policy:    wire.Policy{ResourceDomains: "resource", ConnectDomains: "connect", FrameDomains: "frame", BaseURIDomains: "base"},
	}}
	// generatedDir is found before any test changes the working directory.
	generatedDir = testkit.Root("out")
)

// build builds the project in a new working directory. A project that mentions mcpapps/ gets the generated code there.
func (p project) build(t *testing.T) *Page {
	t.Helper()
	t.Chdir(t.TempDir())
	needsClient := false
	for name, text := range p {
		testkit.Write(t, name, text)
		needsClient = needsClient || strings.Contains(text, "mcpapps/")
	}
	if needsClient {
		if err := os.CopyFS("mcpapps/ts", os.DirFS(filepath.Join(generatedDir, "ts"))); err != nil {
			t.Fatal(err)
		}
		testkit.Write(t, "mcpapps/synapse-ui.iife.js", testkit.Read(t, filepath.Join(generatedDir, "mcpapps", "synapse-ui.iife.js")))
	}
	return Build("view.html", "dist/view.html", testSpec)
}

// clean builds a project that should have neither errors nor warnings.
func (p project) clean(t *testing.T) *Page {
	t.Helper()
	page := p.build(t)
	if len(page.Errors)+len(page.Warnings) > 0 {
		t.Fatalf("errors:\n%v\nwarnings:\n%v", page.Errors, page.Warnings)
	}
	return page
}

func moduleView(code string) project {
	return project{"view.html": `<!doctype html><script type="module" src="view.ts"></script>`, "view.ts": code}
}

func (p project) with(name, text string) project {
	p[name] = text
	return p
}
