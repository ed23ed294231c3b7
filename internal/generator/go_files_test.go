package generator

import (
	"bytes"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/templates"
)

func TestAMissingPartIsAnError(t *testing.T) {
	for _, part := range []string{"go/view/gone.go", "types.go"} {
		_, err := goFiles{"a.go": {"go/view/uri.go", part}}.join("p", specParts{})
		testkit.WantAll(t, err, "the part "+part+" of a.go")
	}
}

func TestEveryGoTemplateIsCopied(t *testing.T) {
	t.Parallel()
	var all []byte
	for _, sdk := range []string{"", "go-sdk", "mcp-go"} {
		for _, body := range mustGenerate(t, Options{Out: "p", Targets: []string{"go", "markdown"}, Server: sdk}).Files {
			all = append(all, body...)
		}
	}
	if bytes.Contains(all, []byte(templatesImport)) {
		t.Error("the output imports a package of ours")
	}
	names, _ := fs.Glob(templates.FS, "go/*/*.go")
	internal, _ := fs.Glob(templates.FS, "go/internal/*/*.go")
	for _, name := range append(names, internal...) {
		source, _ := templates.FS.ReadFile(name)
		last := source[max(0, bytes.LastIndex(source, []byte("\n\n"))):]
		stays := path.Base(name) == "local.go" || strings.HasSuffix(name, "_test.go") && path.Base(name) != "example_test.go"
		if bytes.Contains(all, last) == stays {
			t.Errorf("%s is copied: %t", name, stays)
		}
	}
}

func TestCopiedGoFollowsARenamedType(t *testing.T) {
	t.Parallel()
	schema := strings.NewReplacer(
		`McpUiResourceMeta"`, `McpUiPageMeta"`, `McpUiToolMeta"`, `McpUiToolLink"`,
		`McpUiToolVisibility"`, `McpUiAudience"`, `McpUiResourceCsp"`, `McpUiOrigins"`,
	).Replace(testkit.Read(t, pinnedPath))
	renames := []string{"ResourceMeta=PageMeta", "ToolMeta=ToolLink"}
	spec := testkit.Write(t, filepath.Join(t.TempDir(), "schema.json"), schema)
	pkg := newGoChecker().check(t, mustGenerate(t, Options{Spec: spec, Out: "p", Renames: renames}).Files)
	for id, want := range map[string]bool{
		"SynapseUI.ToolMeta": true, "ToolLink.VisibleTo": true, "Origins.Header": true, "ToolMetaOf": true,
		"ResourceMeta": false, "ToolMeta": false, "ToolVisibility": false, "ResourceCSP": false,
	} {
		if declares(pkg, id) != want {
			t.Errorf("it declares %s: %t", id, !want)
		}
	}
}
