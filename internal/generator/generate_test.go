package generator

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/synapsegen/synapsegen/internal/generator/load"
	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/templates"
)

func TestCommittedOutputIsCurrent(t *testing.T) {
	changes, err := mustGenerate(t, Options{Out: testkit.Root("out", "mcpapps"), TSOut: testkit.Root("out", "ts"), Targets: []string{"go", "iife", "react"}}).Check()
	if err != nil || changes != nil {
		t.Errorf("out/ has drifted; run go generate ./... (%v): %v", err, changes)
	}
}

func TestBuiltInSpecIsTheRelease(t *testing.T) {
	release, err := load.OpenRelease(testkit.Release("2.2.0"))
	if err != nil {
		t.Fatal(err)
	}
	// This also holds provenance.json to the supplement beside it.
	changed, _, err := release.Vendor(filepath.Dir(pinnedPath))
	if err != nil || len(changed) > 0 {
		t.Errorf("vendoring 2.2.0 again would change %v (%v)", slices.Collect(maps.Keys(changed)), err)
	}
	testkit.WantAll(t, fmt.Sprintf("%x", sha256.Sum256([]byte(testkit.Read(t, pinnedPath)))), "d7ec1ec82d461dfeeef91aad97f7a275da7b502620b0f73da8815505038bedd1")
}

func TestEverySupplementEntryIsUsed(t *testing.T) {
	m := mustOpen(t, "")
	spec, _ := load.Open("")
	for _, note := range spec.Supplement.Messages {
		if msg := m.Message(note.Method); msg == nil || msg.Type.Name != note.Definition || note.Reason == "" {
			t.Errorf("the note on %s fits no message, or has no reason", note.Method)
		}
	}
	for _, note := range spec.Supplement.Shapes {
		if m.Type(note.Name) == nil || note.Reason == "" {
			t.Errorf("the shape %s fits nothing, or has no reason", note.Name)
		}
	}
	for _, note := range spec.Supplement.Types {
		if m.Type(note.Name) == nil || note.Reason == "" {
			t.Errorf("the note on %s fits no type, or has no reason", note.Name)
		}
	}
	if len(m.Warnings) > 0 || len(m.Messages) != 32 {
		t.Errorf("%d messages, with warnings %v", len(m.Messages), m.Warnings)
	}
}

func TestRepairs(t *testing.T) {
	m := mustOpen(t, "")
	for path, want := range map[string]string{
		"ToolInputSchema.properties":               "optional map of any JSON value",
		"HostContextContainerDimensions.height":    "optional number",
		"HostContextContainerDimensions.maxHeight": "optional number",
		"HostContextContainerDimensions.width":     "optional number",
		"HostContextContainerDimensions.maxWidth":  "optional number",
		"HostStyles.variables":                     "optional Styles",
		"ToolMeta.csp":                             "optional never",
		"CallToolResult.content":                   "required list of ContentBlock, default []",
		"HostCapabilities.openLinks":               "optional empty object",
		"HostContext.theme":                        "optional Theme",
		"Icon.theme":                               "optional Theme",
		"ResourceLink._meta":                       "optional map of any JSON value",
		"TextContent._meta":                        "optional map of any JSON value",
		"InitializeResult.hostContext":             "required HostContext",
		"HostContext.viewState":                    "optional map of any JSON value or null",
		"HostContextToolInfo.id":                   "optional RequestID",
	} {
		owner, key, _ := strings.Cut(path, ".")
		f := m.Type(owner).Field(key)
		got := map[bool]string{true: "required ", false: "optional "}[f.Required] + f.Type.String()
		if f.Default != "" {
			got += ", default " + f.Default
		}
		if got != want {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
	}
	for _, name := range []string{"OpenLinkResult", "MessageResult", "DownloadFileResult"} {
		if m.Type(name).Kind != model.Struct {
			t.Errorf("%s shares a shape, but must keep a struct of its own", name)
		}
	}
}

// The lists are promise 1: a name may be added to them, and none may leave.
func TestIdentifiers(t *testing.T) {
	want := testkit.Read(t, "testdata/identifiers.txt")
	if got := strings.Join(identifiers(mustOpen(t, "")), "\n") + "\n"; got != want {
		t.Errorf("the generated names changed; they are now in %s", testkit.Write(t, testkit.Root(".cache", "identifiers.txt"), got))
	}
}

func identifiers(m *model.Model) []string {
	var lines []string
	for _, msg := range m.Messages {
		lines = append(lines, fmt.Sprint(msg.Method, " ", msg.Const, " ", msg.TSConst))
	}
	for _, t := range m.Types {
		names := []string{t.Name + ":"}
		for _, f := range t.Fields {
			names = append(names, f.Name)
		}
		for _, v := range t.Values {
			names = append(names, v.Name)
		}
		slices.Sort(names[1:])
		lines = append(lines, strings.Join(strings.Fields(strings.Join(names, " ")), " "))
	}
	return lines
}

func TestReleases(t *testing.T) {
	t.Parallel()
	dir := newModule(t)
	// Between them these have every schema from 1.2.2 to 2.2.0.
	for _, version := range []string{"1.2.2", "1.3.2", "1.5.0", "1.7.0", "1.7.5", "2.0.0", "2.0.4", "2.2.0"} {
		out := filepath.Join(dir, "v"+version)
		set, warnings, err := Generate(Options{Spec: testkit.Release(version), Out: out, Package: "mcpapps"})
		if err != nil || warnings != nil {
			t.Fatal(version, err, warnings)
		}
		if err := set.Write(); err != nil {
			t.Fatal(err)
		}
		testkit.WantAll(t, string(set.Files[filepath.Join(out, "protocol.go")]), "ext-apps "+version)
		testkit.WantAll(t, string(set.Files[filepath.Join(out, "types.go")]), "type Annotations struct", "type Tool struct")
		for _, resolution := range [][]string{nil, {"--module", "esnext", "--moduleResolution", "bundler"}} {
			if text, err := testkit.TSC(t, out, []string{"**/*.ts"}, resolution...); err != nil {
				t.Errorf("%s %v: %s", version, resolution, text)
			}
		}
	}
	testkit.Run(t, dir, "go", "vet", "./...")
}

func TestOutputIsFormattedAndMarked(t *testing.T) {
	for server := range servers {
		for path, body := range mustGenerate(t, Options{Out: "/somewhere/mcpapps", Server: server}).Files {
			if !bytes.HasPrefix(body, []byte(marker)) || bytes.Contains(body, []byte("/somewhere")) {
				t.Errorf("%s lacks its header, or holds a path", path)
			}
			if formatted, _ := format.Source(body); filepath.Ext(path) == ".go" && !bytes.Equal(formatted, body) {
				t.Errorf("%s is not as gofmt leaves it", path)
			}
		}
	}
}

func TestTheWayAFileIsSavedDoesNotMatter(t *testing.T) {
	clean := testkit.Read(t, pinnedPath)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
	want := mustGenerate(t, Options{Spec: pinnedPath, Out: "x"}).Files
	for name, text := range map[string]string{
		"again":             clean,
		"byte-order mark":   "\ufeff" + clean,
		"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":            utf16,
		"minified + sorted": string(jsonfile.Encode(pinned(t))),
	} {
		path := testkit.Write(t, filepath.Join(t.TempDir(), "saved.json"), text)
		if !reflect.DeepEqual(mustGenerate(t, Options{Spec: path, Out: "x"}).Files, want) {
			t.Errorf("%s gives other code", name)
		}
	}
}

func TestNamesSurviveShufflingAndAdditions(t *testing.T) {
	root := pinned(t)
	random := rand.New(rand.NewPCG(1, 2))
	walkJSON(root, "#", func(_ string, node object) {
		for _, keyword := range []string{"anyOf", "allOf", "enum", "required"} {
			if list, ok := node[keyword].([]any); ok {
				random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
			}
		}
	})
	var additions object
	_ = json.Unmarshal([]byte(`{
		"McpUiAaa": {"type": "object", "properties": {"touch": {"type": "boolean"}, "hover": {"type": "boolean"}}},
		"McpUiAab": {"type": "object", "required": ["url"], "properties": {"url": {"type": "string"}}},
		"McpUiAac": {"type": "object", "properties": {"where": {"enum": ["web", "desktop", "mobile"]}}},
		"McpUiAad": {"enum": ["light", "dark"]}
	}`), &additions)
	maps.Copy(at(root, "$defs"), additions)
	m := mustOpen(t, save(t, root))
	got := identifiers(m)
	for _, line := range identifiers(mustOpen(t, "")) {
		if !slices.Contains(got, line) {
			t.Errorf("lost: %s", line)
		}
	}
	testkit.WantAll(t, m.Type("HostContext").Field("theme").Type, "Theme")
}

func TestReservedNamesCoverTheFixedCode(t *testing.T) {
	m := mustOpen(t, "")
	fromSpec := strings.Fields(strings.ReplaceAll(strings.Join(identifiers(m), " "), ":", ""))
	check := func(name string) {
		if ast.IsExported(name) && !slices.Contains(model.Reserved, name) && !slices.Contains(fromSpec, strings.TrimPrefix(name, "Unknown")) {
			t.Errorf("%s is missing from model.Reserved", name)
		}
	}
	for path, body := range mustGenerate(t, Options{Out: "x", Server: "go-sdk"}).Files {
		switch {
		case filepath.Ext(path) == ".go":
			file, _ := parser.ParseFile(token.NewFileSet(), path, body, 0)
			for name := range file.Scope.Objects {
				check(name)
			}
		case filepath.Base(path) == "api.ts" || filepath.Base(path) == "directions.ts":
			for _, match := range regexp.MustCompile(`export (?:type|interface) (\w+)`).FindAllSubmatch(body, -1) {
				check(string(match[1]))
			}
		}
	}
}

func TestOnlyBoundTemplatesNameAMethod(t *testing.T) {
	m := mustOpen(t, "")
	_ = fs.WalkDir(templates.FS, ".", func(path string, _ fs.DirEntry, _ error) error {
		body, _ := templates.FS.ReadFile(path)
		isBound := slices.Contains(boundTemplates, path) || slices.Contains(boundTemplates, path+".tmpl")
		for _, msg := range m.Messages {
			isTheSDKs := path == "go/view/gosdk_views.go" && msg.Method == "tools/list" // no spec of ours can rename that one
			if !isBound && !isTheSDKs && bytes.Contains(body, []byte(`"`+msg.Method+`"`)) {
				t.Errorf("%s names %s", path, msg.Method)
			}
		}
		return nil
	})
}

func TestHostileTextStaysText(t *testing.T) {
	t.Parallel()
	const hostile = "a */ throw 1 /* </script><!-- ` ${x} \\ \"\r//go:generate boom\n+build never\n//go:build never\u2028throw 2\u2029\x00\ufeff\u202e\u061c\u2060\U000e0041\n@ts-nocheck\n/// <reference path=\"nowhere\" />"
	root := pinned(t)
	walkJSON(root, "#", func(pointer string, node object) {
		if _, ok := node["description"].(string); ok || strings.Count(pointer, "/") == 2 {
			node["description"] = hostile
		}
	})
	at(root, "$defs/McpUiOpenLinkRequest/properties/method")["const"] = "ui/" + hostile
	renameKey(at(root, "$defs/McpUiOpenLinkRequest/properties/params"), "url", hostile)
	renameKey(at(root, "$defs/McpUiClientCapabilities"), "mimeTypes", hostile)
	at(root, "$defs")["McpUi"+hostile] = object{"enum": []any{hostile, "b"}}
	at(root, "$defs")["McpUiTagged"] = object{"required": []any{"type", "n"}, "properties": object{"type": object{"const": hostile}, "n": object{"type": "string", "default": hostile}}}

	dir := newModule(t)
	set := mustWrite(t, Options{Spec: save(t, root), Out: filepath.Join(dir, "p"), Renames: []string{"ui/open-link=ui/" + hostile, "OpenLinkParams.url=" + hostile, "ClientCapabilities.mimeTypes=" + hostile}})
	for path, body := range set.Files {
		directive := map[string]string{".go": `(?m)^\s*//(\s*\+build|go:generate|go:build)|`, ".ts": `(?m)^\s*///|@ts-nocheck\s*$|`}[filepath.Ext(path)]
		if regexp.MustCompile(directive + `[\x00\p{Zl}\p{Cf}]`).Match(body) {
			t.Errorf("%s holds a directive or a raw control character", path)
		}
		if filepath.Ext(path) != ".go" && regexp.MustCompile(`(?i)</script|<!--`).Match(body) {
			t.Errorf("%s could end a script element", path)
		}
		if filepath.Ext(path) == ".js" {
			testkit.Run(t, dir, "node", "--check", path)
		}
	}
	testkit.Write(t, filepath.Join(dir, "main.go"), `package main
import ("encoding/json"; "os"; "scratch/p")
func main() { json.NewEncoder(os.Stdout).Encode([]any{p.OpenLinkRequest{}, p.Tagged{}}) }`)
	testkit.Run(t, dir, "go", "vet", "./...")
	testkit.Run(t, dir, "go", "generate", "./...")
	want, _ := json.Marshal([]any{object{"jsonrpc": "2.0", "id": 0, "method": "ui/" + hostile, "params": object{hostile: ""}}, object{"type": hostile, "n": hostile}})
	if got := testkit.Run(t, dir, "go", "run", "."); !testkit.SameJSON([]byte(got), want) {
		t.Errorf("got %s", got)
	}
	if text, err := testkit.TSC(t, dir, []string{"**/*.ts"}); err != nil {
		t.Error(text)
	}
}
