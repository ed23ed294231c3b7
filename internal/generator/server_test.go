package generator

import (
	"bytes"
	"errors"
	"go/format"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

var serverOnly = []string{"server"}

func TestServerTargetIsSmall(t *testing.T) {
	t.Parallel()
	for sdk := range servers {
		files, lines := mustGenerate(t, Options{Out: "p", Targets: serverOnly, Server: sdk}).Files, 0
		for path, body := range files {
			lines += bytes.Count(body, []byte("\n"))
			if formatted, _ := format.Source(body); filepath.Ext(path) == ".go" && !bytes.Equal(formatted, body) {
				t.Errorf("gofmt would change %s", path)
			}
		}
		if len(files) > 7 || lines > 2700 {
			t.Errorf("%s: %d lines in %q", sdk, lines, slices.Sorted(maps.Keys(files)))
		}
	}
}

func TestServerTargetIsPartOfTheDefault(t *testing.T) {
	t.Parallel()
	with := func(property object) string {
		root := pinned(t)
		at(root, "$defs/McpUiResourceMeta/properties")["added"] = property
		return save(t, root)
	}
	text := func(key string) object {
		return object{"type": "object", "required": []any{key}, "properties": object{key: object{"type": "string"}}}
	}
	checker := newGoChecker()
	for name, c := range map[string]struct {
		spec     string
		messages bool
	}{
		"built in":       {},
		"an old release": {spec: testkit.Release("1.2.2")},
		"with a union":   {spec: with(object{"type": "array", "items": object{"anyOf": []any{text("a"), text("b")}}})},
		"with a message": {spec: with(object{"$ref": "#/$defs/McpUiOpenLinkRequest"}), messages: true},
	} {
		part := checker.check(t, mustGenerate(t, Options{Spec: c.spec, Out: "p", Targets: serverOnly}).Files)
		whole := checker.check(t, mustGenerate(t, Options{Spec: c.spec, Out: "p"}).Files)
		for _, id := range part.Scope().Names() {
			if got, want := part.Scope().Lookup(id), whole.Scope().Lookup(id); want == nil || declaration(got) != declaration(want) {
				t.Errorf("%s: got %v, and by default %v", name, got, want)
			}
		}
		for _, id := range []string{"SynapseUI.Bind", "ResourceCSP.Header", "ToolVisibilityApp", "MethodOpenLink", "SynapseScript", "Ptr"} {
			if !declares(part, id) {
				t.Errorf("%s: %s is missing", name, id)
			}
		}
		if declares(part, "OpenLinkRequest") != c.messages || declares(part, "HostHandlers") {
			t.Errorf("%s: the package has %q", name, part.Scope().Names())
		}
	}
}

func declaration(o types.Object) string {
	if constant, ok := o.(*types.Const); ok {
		return o.String() + " = " + constant.Val().ExactString()
	}
	return o.String()
}

func TestServerTargetAddsNothingToTheDefault(t *testing.T) {
	t.Parallel()
	want := mustGenerate(t, Options{Out: "p", Targets: []string{"go", "iife"}, Server: "go-sdk"}).Files
	got := mustGenerate(t, Options{Out: "p", Targets: []string{"server", "go", "iife"}, Server: "go-sdk"}).Files
	if !maps.EqualFunc(got, want, bytes.Equal) {
		t.Errorf("with go and iife, got %q", slices.Sorted(maps.Keys(got)))
	}
	maps.DeleteFunc(want, func(path string, _ []byte) bool { return strings.HasSuffix(path, ".d.ts") })
	got = mustGenerate(t, Options{Out: "p", Targets: []string{"server", "go"}, Server: "go-sdk"}).Files
	if !maps.EqualFunc(got, want, bytes.Equal) {
		t.Errorf("with go, got %q", slices.Sorted(maps.Keys(got)))
	}
}

func TestServerTargetFollowsARename(t *testing.T) {
	t.Parallel()
	const flag = "ui/open-link=ui/open-url"
	root := pinned(t)
	at(root, "$defs/McpUiOpenLinkRequest/properties/method")["const"] = "ui/open-url"
	o := Options{Spec: save(t, root), Out: filepath.Join(t.TempDir(), "p"), Targets: serverOnly}
	var findings problem.Findings
	if _, _, err := Generate(o); !errors.As(err, &findings) || !strings.Contains(err.Error(), flag) {
		t.Fatalf("without the flag, got %v", err)
	}

	o.Renames = []string{flag}
	files := mustWrite(t, o).Files
	if pkg := newGoChecker().check(t, files); declares(pkg, "MethodOpenLink") || !declares(pkg, "MethodOpenURL") {
		t.Error("the constant kept its old name")
	}
	testkit.WantAll(t, string(files[filepath.Join(o.Out, "synapse-ui.iife.js")]), "ui/open-url")
	if stamp := recorded(o.Out); stamp.Spec != mustOpen(t, o.Spec).Identity || !slices.Equal(stamp.Renames, o.Renames) {
		t.Errorf("the output records %q", stamp)
	}
}

func TestHasTypeScript(t *testing.T) {
	for targets, want := range map[string]bool{"server": false, "server ts": true, "server react": true} {
		if got := (Options{Targets: strings.Fields(targets)}).HasTypeScript(); got != want {
			t.Errorf("%s: got %t", targets, got)
		}
	}
}
