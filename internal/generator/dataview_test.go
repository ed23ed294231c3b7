package generator

import (
	"bytes"
	"compress/gzip"
	"go/ast"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/templates/go/dataview"
)

// The target is 30 KB, which the page misses: see docs/figures.md. This keeps it from growing.
func TestDataViewPageFitsItsBudget(t *testing.T) {
	files := mustGenerate(t, Options{Out: "p", Targets: []string{"dataview"}}).Files
	// DataView serves all of the script but its first line, so the stamp counts too.
	page := dataview.Page(strings.TrimPrefix(string(files[filepath.Join("p", "dataview.iife.js")]), marker))
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = writer.Write([]byte(page))
	_ = writer.Close()
	t.Logf("%d bytes, %d gzipped", len(page), packed.Len())
	if packed.Len() > 35_500 {
		t.Errorf("the page is %d bytes gzipped, and may not grow past 35,500", packed.Len())
	}
}

// This also compiles the target with no SDK, as Go 1.24.
func TestDataViewExportsAreListed(t *testing.T) {
	t.Parallel()
	checker := newGoChecker()
	names := func(target string) []string {
		return checker.check(t, mustGenerate(t, Options{Out: "p", Targets: []string{"go", target}}).Files).Scope().Names()
	}
	before := names("server")
	added := slices.DeleteFunc(names("dataview"), func(name string) bool { return !ast.IsExported(name) || slices.Contains(before, name) })
	// What an SDK adds cannot be compiled here.
	bound := mustGenerate(t, Options{Out: "p", Targets: []string{"dataview"}, Server: "go-sdk"}).Files
	plain := mustGenerate(t, Options{Out: "p", Targets: []string{"server"}, Server: "go-sdk"}).Files
	for _, name := range exportsOf(bound) {
		if !slices.Contains(exportsOf(plain), name) && !slices.Contains(added, name) {
			added = append(added, name)
		}
	}
	if slices.Sort(added); !slices.Equal(added, dataViewExports) {
		t.Errorf("the target adds %q, but dataViewExports is %q", added, dataViewExports)
	}
}

// exportsOf returns the exported functions and types of the files that an SDK changes.
func exportsOf(all files) (names []string) {
	for _, name := range []string{"dataview.go", "server.go"} {
		for _, match := range exported.FindAllSubmatch(all[filepath.Join("p", name)], -1) {
			names = append(names, string(match[1]))
		}
	}
	return names
}

var exported = regexp.MustCompile(`(?m)^(?:func|type|var|const) ([A-Z]\w*)`)

func TestATypeNamedLikeTheDataViews(t *testing.T) {
	t.Parallel()
	root := pinned(t)
	at(root, "$defs")["McpUiAction"] = object{"type": "object", "properties": object{"verb": object{"type": "string"}}}
	o := Options{Spec: save(t, root), Out: "p", Targets: []string{"go", "server"}}
	testkit.WantAll(t, string(mustGenerate(t, o).Files[filepath.Join("p", "types.go")]), "type Action struct")

	o.Targets = []string{"dataview"} // which does not declare that type
	newGoChecker().check(t, mustGenerate(t, o).Files)

	o.Targets = []string{"go", "dataview"}
	_, _, err := Generate(o)
	testkit.WantAll(t, err, "#/$defs/McpUiAction", "named Action, which the target dataview uses", "overrides.json")
}

func TestRenamesReachTheDataView(t *testing.T) {
	t.Parallel()
	template := testkit.Read(t, testkit.Root("templates", dataViewNamesTemplate))
	kinds := map[string]bool{}
	for _, m := range mutants(t) {
		if m.wire == "" || !strings.Contains(template, strconv.Quote(m.name)) {
			continue
		}
		isRepeat := kinds[m.kind]
		kinds[m.kind] = true
		t.Run(m.name, func(t *testing.T) {
			if isRepeat {
				testkit.Long(t) // one of each kind is quick
			}
			t.Parallel()
			files, affected := generateMutant(t, m, "dataview")
			testkit.WantAll(t, affected, "dataview")
			if !bytes.Contains(afterHeader(files[filepath.Join("p", "dataview.iife.js")]), []byte(fresh)) {
				t.Error("the script does not have the new name")
			}
		})
	}
	if len(kinds) != 3 {
		t.Errorf("want a method, a field and a value, got %v", kinds)
	}
}

func TestTheResourceDeclaresDisplayModesWhereTheSpecHasThem(t *testing.T) {
	t.Parallel()
	for _, hasModes := range []bool{true, false} {
		root := pinned(t)
		if !hasModes {
			delete(at(root, "$defs/McpUiResourceMeta/properties"), "availableDisplayModes")
		}
		files := mustGenerate(t, Options{Spec: save(t, root), Out: "p", Targets: []string{"dataview"}}).Files
		newGoChecker().check(t, files)
		if got := bytes.Contains(files[filepath.Join("p", "dataview.go")], []byte(`"inline", "fullscreen"`)); got != hasModes {
			t.Errorf("the spec has them: %t, and the Go: %t", hasModes, got)
		}
	}
}
