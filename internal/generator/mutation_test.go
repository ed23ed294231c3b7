package generator

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/protocol"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestMain(m *testing.M) {
	// Each generation leaves much garbage and keeps little, so by default the collector would hardly rest.
	debug.SetGCPercent(800)
	m.Run()
}

// fresh is unlike any name in the spec, so a successor cannot be guessed from its spelling.
const fresh = "qqq"

// A mutant is the pinned schema with one name changed, in every copy that the schema inlines.
type mutant struct {
	kind, name string
	apply      func(root object)
	wire       string // the old name on the wire
	goID       string // "Name" or "Type.Field"; empty for a tag, which Go does not expose
	handler    string // the field of HostHandlers, for a method that a host receives
	tsType     string // compiles only while the old name is there
}

func walkJSON(value any, pointer string, visit func(pointer string, node object)) {
	switch value := value.(type) {
	case object:
		visit(pointer, value)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			walkJSON(value[key], pointer+"/"+strings.ReplaceAll(key, "/", "~1"), visit)
		}
	case []any:
		for i, item := range value {
			walkJSON(item, pointer+"/"+strconv.Itoa(i), visit)
		}
	}
}

func renameKey(node object, old, name string) {
	properties := node["properties"].(object)
	properties[name] = properties[old]
	delete(properties, old)
	replace(node["required"], old, name)
}

func replace(list any, old, name string) {
	if list, ok := list.([]any); ok && slices.Contains(list, any(old)) {
		list[slices.Index(list, any(old))] = name
	}
}

// outline is enough of a node to find its copies: its keys with their constants, or its values.
func outline(node object) string {
	var parts []string
	properties, _ := node["properties"].(object)
	for key, prop := range properties {
		prop, _ := prop.(object)
		parts = append(parts, fmt.Sprint(key, ":", prop["const"], prop["type"]))
	}
	values, _ := node["enum"].([]any)
	members, _ := node["anyOf"].([]any)
	for _, member := range members {
		values = append(slices.Clip(values), member.(object)["const"])
	}
	for _, value := range values {
		parts = append(parts, fmt.Sprint("=", value))
	}
	slices.Sort(parts)
	return fmt.Sprint(parts)
}

func mutants(t *testing.T) []mutant {
	m := mustOpen(t, pinnedPath)
	nodes, owners := map[string]object{}, map[string]*model.Type{}
	walkJSON(pinned(t), "#", func(pointer string, node object) { nodes[pointer] = node })
	for _, typ := range m.Types {
		if typ.File == pinnedPath && typ.Kind != model.Alias {
			owners[typ.Pointer] = typ
		}
	}
	// inCopies edits the node at pointer and its look-alikes, unless one is a type in its own right.
	inCopies := func(typ *model.Type, pointer string, edit func(node object)) func(object) {
		want := outline(nodes[pointer])
		return func(root object) {
			var copies []object
			walkJSON(root, "#", func(p string, node object) {
				if (owners[p] == nil || owners[p] == typ) && !strings.HasSuffix(p, "/properties") && outline(node) == want {
					copies = append(copies, node)
				}
			})
			for _, node := range copies {
				edit(node)
			}
		}
	}

	var all []mutant
	for _, name := range slices.Sorted(maps.Keys(nodes["#/$defs"])) {
		typ := owners["#/$defs/"+name]
		renamed := "McpUiQqq" + regexp.MustCompile(`(Request|Notification|Result)$`).FindString(name)
		all = append(all, mutant{kind: "definition", name: name, goID: typ.Name, tsType: "x." + typ.Name, apply: func(root object) {
			renameDefinition(root, name, renamed)
		}})
		if msg := typ.Message; msg != nil {
			all = append(all, mutant{kind: "method", name: msg.Method, wire: msg.Method, goID: msg.Const, handler: handlerOf(msg), tsType: "typeof x." + msg.TSConst, apply: func(root object) {
				at(root, "$defs/"+name+"/properties/method")["const"] = "ui/" + fresh
			}})
		}
	}
	for _, pointer := range slices.Sorted(maps.Keys(owners)) {
		typ := owners[pointer]
		for _, f := range typ.Fields {
			parent := f.Pointer[:strings.LastIndex(f.Pointer, "/properties/")]
			field := mutant{kind: "field", name: typ.Name + "." + f.Key, wire: f.Key, tsType: fmt.Sprintf("Has<Keys<x.%s>, %q>", typ.Name, f.Key)}
			if f.Name != "" {
				field.goID = typ.Name + "." + f.Name
			}
			field.apply = inCopies(typ, parent, func(node object) { renameKey(node, f.Key, fresh) })
			all = append(all, field)
			if values := f.Type.Values; len(values) == 1 {
				all = append(all, mutant{
					kind: "value", name: field.name + "=" + values[0].Text, wire: values[0].Text, goID: values[0].Name,
					tsType: fmt.Sprintf("Has<x.%s[%q], %q>", typ.Name, f.Key, values[0].Text),
					apply:  inCopies(typ, parent, func(node object) { at(node, "properties/"+f.Key)["const"] = fresh }),
				})
			}
		}
		for _, v := range typ.Values {
			if len(typ.Values) == 1 {
				break
			}
			all = append(all, mutant{
				kind: "value", name: typ.Name + "." + v.Text, wire: v.Text, goID: v.Name, tsType: fmt.Sprintf("Has<x.%s, %q>", typ.Name, v.Text),
				apply: inCopies(typ, pointer, func(node object) {
					replace(node["enum"], v.Text, fresh)
					members, _ := node["anyOf"].([]any)
					for _, member := range members {
						if member.(object)["const"] == v.Text {
							member.(object)["const"] = fresh
						}
					}
				}),
			})
		}
	}
	return all
}

func handlerOf(msg *model.Message) string {
	if msg.Direction == protocol.HostToView || msg.Direction == protocol.HostToSandbox {
		return ""
	}
	return "HostHandlers." + strings.TrimPrefix(msg.Const, "Method")
}

const callerPrelude = `import type * as x from "./ts/index.js";
export type Keys<T> = keyof { [K in keyof T as string extends K ? never : K]: 0 };
export type Has<T, K extends T> = K;
`

func TestEveryRename(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	all, dir := mutants(t), t.TempDir()
	base := mustGenerate(t, Options{Spec: pinnedPath, Out: "p"}).Files
	checker := newGoChecker()
	basePackage := checker.check(t, base)
	control := callerPrelude
	var mu sync.Mutex
	counts := map[string]int{}

	t.Run("mutants", func(t *testing.T) {
		for i, m := range all {
			control += fmt.Sprintf("export type Old%d = %s;\n", i, m.tsType)
			t.Run(m.kind+" "+m.name, func(t *testing.T) {
				t.Parallel()
				files, affected := generateMutant(t, m)
				pkg := checker.check(t, files)
				for _, id := range []string{m.goID, m.handler} {
					if id != "" && (!declares(basePackage, id) || declares(pkg, id)) {
						t.Errorf("Go must have had %s, and have it no more", id)
					}
				}
				if m.kind == "method" && declares(pkg, "HostHandlers.Qqq") != (m.handler != "") {
					t.Error("the new name must have a handler if, and only if, the old one had")
				}
				if !declares(pkg, "ToolMetaOf") {
					t.Error("ToolMetaOf did not follow the rename")
				}
				checkWire(t, m, base, files, affected)
				writeTypeScript(t, filepath.Join(dir, fmt.Sprint(i/batch), fmt.Sprint(i)), files, callerPrelude+"// @ts-expect-error\nexport type Old = "+m.tsType+";\n")
				mu.Lock()
				defer mu.Unlock()
				counts[m.kind]++
				if affected != "" {
					counts["compile errors"]++
				}
			})
		}
	})

	writeTypeScript(t, filepath.Join(dir, "0", "control"), base, control)
	for i := 0; i*batch < len(all); i++ {
		if text, err := testkit.TSC(t, filepath.Join(dir, fmt.Sprint(i)), []string{"*/caller.ts"}); err != nil {
			t.Error(regexp.MustCompile(`(?m)^\d+/`).ReplaceAllStringFunc(text, func(folder string) string {
				i, _ := strconv.Atoi(strings.TrimSuffix(folder, "/"))
				return all[i].name + ": "
			}))
		}
	}
	t.Log(len(all), counts)
	for _, kind := range []string{"method", "definition", "field", "value", "compile errors"} {
		if counts[kind] == 0 {
			t.Errorf("no mutant counts as %q", kind)
		}
	}
}

// batch is how many mutants one run of tsc checks.
const batch = 100

// generateMutant does as a user would: on a compile error it passes the printed flags.
func generateMutant(t *testing.T, mu mutant, targets ...string) (files files, affected string) {
	root := pinned(t)
	mu.apply(root)
	o := Options{Spec: save(t, root), Out: "p", Targets: targets}
	set, _, err := Generate(o)
	if err == nil {
		return set.Files, ""
	}
	var findings problem.Findings
	if !errors.As(err, &findings) {
		t.Fatal(err)
	}
	for _, f := range findings {
		match := regexp.MustCompile(`It affects: (.*)\n.*--rename (\S+)$`).FindStringSubmatch(f.Remedy)
		line, _ := strconv.Atoi(f.Place)
		if match == nil || line == 0 {
			t.Fatalf("no flag, or no line, in: %v", f)
		}
		lost, _, _ := strings.Cut(match[2], "=")
		testkit.WantAll(t, strings.Split(testkit.Read(t, testkit.Root(f.File)), "\n")[line-1], strconv.Quote(lost))
		o.Renames, affected = append(o.Renames, match[2]), affected+match[1]
	}
	return mustGenerate(t, o).Files, affected
}

var comments = regexp.MustCompile(`(?m)^\s*(//|/?\*).*\n`)

// afterHeader leaves out a script's stamp, which names every rename.
func afterHeader(script []byte) []byte {
	for bytes.HasPrefix(script, []byte("//")) {
		_, script, _ = bytes.Cut(script, []byte("\n"))
	}
	return script
}

func checkWire(t *testing.T, mu mutant, base, files files, affected string) {
	code := func(group map[string][]byte, path string) []byte { return comments.ReplaceAll(group[path], nil) }
	for _, script := range []string{"synapse-ui.iife.js", "synapse.iife.js"} {
		path := filepath.Join("p", script)
		speaksNew := bytes.Contains(afterHeader(files[path]), []byte(fresh))
		if want := mu.wire != "" && strings.Contains(affected, script); speaksNew != want {
			t.Errorf("%s has the new name: %t, but the error said it affects %q", script, speaksNew, affected)
		}
		if !speaksNew && !bytes.Equal(afterHeader(files[path]), afterHeader(base[path])) {
			t.Errorf("%s changed for no reason", script)
		}
	}
	// Other types may have a field or a value of the same name. If the schema and the core messages
	// have none, no output may. tsc finds the rest, since the clients are typed by the spec.
	if mu.wire == "" {
		return
	}
	quoted := []byte(strconv.Quote(mu.wire))
	stillInSpec := regexp.MustCompile(`(?m)(^\s*|")` + regexp.QuoteMeta(mu.wire) + `("|\??:)`).Match(code(files, filepath.Join("p", "ts", "types.ts")))
	for path := range files {
		// The façade has "light" and "dark" in its own API, and JSON-RPC's errors have a "message".
		ownWord := mu.wire == "message" || mu.kind == "value" && strings.HasPrefix(mu.name, "Theme.") && filepath.Ext(path) != ".go" && filepath.Base(path) != "wire.ts"
		if !stillInSpec && !ownWord && bytes.Contains(files[path], quoted) && bytes.Contains(code(files, path), quoted) {
			t.Errorf("%s still has %s", path, quoted)
		}
	}
	if mu.kind == "method" && stillInSpec {
		t.Error("types.ts still has the method")
	}
}

func writeTypeScript(t *testing.T, dir string, files files, caller string) {
	for path, body := range files {
		if filepath.Base(filepath.Dir(path)) == "ts" {
			testkit.Write(t, filepath.Join(dir, "ts", filepath.Base(path)), string(body))
		}
	}
	testkit.Write(t, filepath.Join(dir, "caller.ts"), caller)
}

// A goChecker type-checks in this process, which is many times quicker than go build.
type goChecker struct {
	mu       sync.Mutex // guards standard
	standard types.Importer
}

func newGoChecker() *goChecker { return &goChecker{standard: importer.Default()} }

func (c *goChecker) Import(path string) (*types.Package, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.standard.Import(path)
}

// check returns the outermost package of an output.
func (c *goChecker) check(t *testing.T, files files) *types.Package {
	t.Helper()
	var dirs []string
	for name := range files {
		if filepath.Ext(name) == ".go" {
			dirs = append(dirs, filepath.Dir(name))
		}
	}
	o := Options{Out: slices.Min(dirs), Package: "p"}
	root, _ := o.importPath()
	pkg, err := (&outputImporter{c, files, o.Out, root, map[string]*types.Package{}}).Import(root)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

// An outputImporter finds the packages of an output in memory.
type outputImporter struct {
	standard types.Importer
	files    files
	dir      string
	root     string // its import path
	checked  map[string]*types.Package
}

func (o *outputImporter) Import(path string) (pkg *types.Package, err error) {
	below, isOurs := strings.CutPrefix(path+"/", o.root+"/")
	if !isOurs {
		return o.standard.Import(path)
	}
	if o.checked[path] != nil {
		return o.checked[path], nil
	}
	fset := token.NewFileSet()
	var parsed []*ast.File
	for name, body := range o.files {
		if filepath.Dir(name) == filepath.Join(o.dir, below) && filepath.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") {
			file, err := parser.ParseFile(fset, name, body, parser.SkipObjectResolution)
			if err != nil {
				return nil, err
			}
			parsed = append(parsed, file)
		}
	}
	if parsed == nil {
		return nil, fmt.Errorf("the output has no package %s", path)
	}
	o.checked[path], err = (&types.Config{Importer: o, GoVersion: "go1.24"}).Check(path, fset, parsed, nil)
	return o.checked[path], err
}

func declares(pkg *types.Package, id string) bool {
	name, field, isField := strings.Cut(id, ".")
	found := pkg.Scope().Lookup(name)
	if found != nil && isField {
		found, _, _ = types.LookupFieldOrMethod(found.Type(), true, pkg, field)
	}
	return found != nil
}
