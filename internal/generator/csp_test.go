package generator

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestCSPHeaderFollowsTheSpec(t *testing.T) {
	t.Parallel()
	renamed := func(old, name string) string {
		return testkit.Write(t, filepath.Join(t.TempDir(), "schema.json"), strings.ReplaceAll(testkit.Read(t, pinnedPath), old, name))
	}
	newKey, goOnly := renamed(`"connectDomains"`, `"fetchOrigins"`), []string{"go"}
	for name, c := range map[string]struct {
		options Options
		key     string // empty if the package has no Header
	}{
		"the types alone":             {Options{Targets: goOnly}, "connectDomains"},
		"the types, with a lost key":  {Options{Targets: goOnly, Spec: newKey}, ""},
		"the types, with a lost type": {Options{Targets: goOnly, Spec: renamed("McpUiResourceMeta", "McpUiPageMeta")}, ""},
		"an accepted rename":          {Options{Spec: newKey, Renames: []string{"ResourceCSP.connectDomains=fetchOrigins"}}, "fetchOrigins"},
	} {
		c.options.Out = "x"
		files := mustGenerate(t, c.options).Files
		code := string(files[filepath.Join("x", "csp.go")]) + string(files[filepath.Join("x", "component.go")])
		if (code == "") != (c.key == "") || c.key != "" && !strings.Contains(code, `connectDomainsKey  = "`+c.key+`"`) {
			t.Errorf("%s: want a Header that reads %q, got:\n%s", name, c.key, code)
		}
	}
}
