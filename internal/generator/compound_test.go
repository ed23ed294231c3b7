package generator

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/synapsegen/synapsegen/internal/generator/load"
	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/rename"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// A release is the pinned schema after several changes at once, with the truth about them.
type release struct {
	*rand.Rand
	base    *model.Model
	root    object
	copies  map[*model.Type][]object // of each struct that is not changed yet
	changes []string
	names   int

	keys        map[string]map[string]string // by type, the new key of each field; "" if it left
	methods     map[string]string
	definitions map[string]string // the new name of each message's type
	reused      map[string]string // by type, the flag for the value whose name another has taken
	// lossy is set by a change that may take away what the clients need, which no flag can mend.
	lossy bool
}

func newRelease(t *testing.T, base *model.Model, seed uint64) *release {
	r := &release{Rand: rand.New(rand.NewPCG(seed, 10)), base: base, root: pinned(t), keys: map[string]map[string]string{}, methods: map[string]string{}}
	r.definitions, r.reused = map[string]string{}, map[string]string{}
	r.copies = copiesByType(base, r.root)
	for _, typ := range base.Types {
		r.keys[typ.Name] = map[string]string{}
		for _, f := range typ.Fields {
			r.keys[typ.Name][f.Key] = f.Key
		}
	}
	edits := []func(){r.renameKeys, r.renameKeys, r.swapKeys, r.chainKeys, r.moveField, r.retype, r.addFields, r.shiftMethods, r.chainValues, r.renameMessage}
	for i := range 1 + r.IntN(3) {
		if i == 0 { // so that each kind has its share
			edits[seed%uint64(len(edits))]()
		} else {
			edits[r.IntN(len(edits))]()
		}
	}
	return r
}

// copiesByType finds every copy of each struct that the schema states in one piece.
func copiesByType(m *model.Model, root object) map[*model.Type][]object {
	nodes, byOutline := map[string]object{}, map[string][]string{}
	walkJSON(root, "#", func(pointer string, node object) {
		if node["properties"] != nil && !strings.HasSuffix(pointer, "/properties") {
			nodes[pointer], byOutline[outline(node)] = node, append(byOutline[outline(node)], pointer)
		}
	})
	owners := map[string]*model.Type{}
	for _, typ := range m.Types {
		if typ.File == pinnedPath && typ.Kind != model.Alias {
			owners[typ.Pointer] = typ
		}
	}
	copies := map[*model.Type][]object{}
	for pointer, typ := range owners {
		if nodes[pointer] == nil || typ.Kind != model.Struct || len(typ.Fields) < 2 {
			continue
		}
		for _, p := range byOutline[outline(nodes[pointer])] {
			if owners[p] == nil || owners[p] == typ {
				copies[typ] = append(copies[typ], nodes[p])
			}
		}
	}
	return copies
}

func (r *release) fresh() string {
	r.names++
	return fmt.Sprint(fresh, r.names)
}

// pick returns a struct that has not been changed, and its keys in a random order. Every other pick
// is an inlined MCP type, since those have no name in the schema.
func (r *release) pick(change string) (*model.Type, []object, []string) {
	inlined := r.IntN(2) == 0
	var choices []*model.Type
	for _, typ := range r.base.Types {
		if r.copies[typ] != nil && (!inlined || typ.Use == "" && typ.Definition() == typ.Name && !strings.HasSuffix(typ.Name, "Params")) {
			choices = append(choices, typ)
		}
	}
	typ := choices[r.IntN(len(choices))]
	copies, keys := r.copies[typ], slices.Sorted(maps.Keys(r.keys[typ.Name]))
	delete(r.copies, typ)
	r.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	r.changes = append(r.changes, change+" "+typ.Name)
	return typ, copies, keys
}

// rekey gives keys their new names all at once.
func (r *release) rekey(typ *model.Type, copies []object, names map[string]string) {
	for _, node := range copies {
		for old := range names {
			renameKey(node, old, "from "+old)
		}
		for old, name := range names {
			renameKey(node, "from "+old, name)
		}
	}
	maps.Copy(r.keys[typ.Name], names)
	r.changes = append(r.changes, fmt.Sprint(names))
}

func (r *release) renameKeys() {
	typ, copies, keys := r.pick("rename")
	names := map[string]string{}
	for _, key := range keys[:min(len(keys), 2+r.IntN(3))] {
		names[key] = r.fresh()
	}
	r.rekey(typ, copies, names)
}

func (r *release) swapKeys() {
	typ, copies, keys := r.pick("swap")
	r.rekey(typ, copies, map[string]string{keys[0]: keys[1], keys[1]: keys[0]})
}

func (r *release) chainKeys() {
	typ, copies, keys := r.pick("chain")
	r.rekey(typ, copies, map[string]string{keys[0]: r.fresh(), keys[1]: keys[0]})
}

func (r *release) moveField() {
	from, sources, keys := r.pick("move from")
	key, name := keys[0], r.fresh()
	moved := clone(at(sources[0], "properties")[key])
	for _, node := range sources {
		delete(at(node, "properties"), key)
		if required, ok := node["required"].([]any); ok {
			node["required"] = slices.DeleteFunc(required, func(k any) bool { return k == key })
		}
	}
	r.keys[from.Name][key], r.lossy = "", true
	if strings.Contains(fmt.Sprint(moved), "$ref") { // it would dangle elsewhere
		moved = object{"type": "string"}
	}
	to, targets, _ := r.pick(key + " to")
	for _, node := range targets {
		at(node, "properties")[name] = clone(moved)
	}
	r.keys[to.Name]["new "+name] = name
}

func (r *release) retype() {
	_, copies, keys := r.pick("retype")
	next := []object{{"type": "number"}, {"type": "array", "items": object{"type": "boolean"}}, {"additionalProperties": object{"type": "number"}}}[r.IntN(3)]
	for _, node := range copies {
		at(node, "properties")[keys[0]] = clone(next)
	}
	r.changes, r.lossy = append(r.changes, keys[0]), true
}

func (r *release) addFields() {
	typ, copies, _ := r.pick("add to")
	for range 1 + r.IntN(8) {
		name := r.fresh()
		for _, node := range copies {
			at(node, "properties")[name] = object{"type": "string"}
		}
		r.keys[typ.Name]["new "+name] = name
	}
}

// shiftMethods passes two or three methods along, in a ring or in a chain.
func (r *release) shiftMethods() {
	own := slices.DeleteFunc(slices.Clone(r.base.Messages), func(m *model.Message) bool { return m.Type.File != pinnedPath || r.methods[m.Method] != "" })
	r.Shuffle(len(own), func(i, j int) { own[i], own[j] = own[j], own[i] })
	own = own[:2+r.IntN(2)]
	name := []string{own[len(own)-1].Method, "ui/" + r.fresh()}[r.IntN(2)]
	for _, m := range own {
		at(r.root, "$defs/"+m.Type.Definition()+"/properties/method")["const"] = name
		r.methods[m.Method], name = name, m.Method
	}
	r.changes = append(r.changes, fmt.Sprint(r.methods))
}

// chainValues gives one value of an enum a new name, and its old name to another.
func (r *release) chainValues() {
	enums := slices.DeleteFunc(slices.Clone(r.base.Types), func(t *model.Type) bool {
		return t.Kind != model.Enum || t.File != pinnedPath || len(t.Values) < 2 || t.Use != "" || r.reused[t.Name] != ""
	})
	typ := enums[r.IntN(len(enums))]
	order := r.Perm(len(typ.Values))
	lost, passed, name := typ.Values[order[0]].Text, typ.Values[order[1]].Text, r.fresh()
	names := map[any]string{lost: passed, passed: name}
	walkJSON(r.root, "#", func(_ string, node object) {
		values, _ := node["enum"].([]any)
		members, _ := node["anyOf"].([]any)
		for _, member := range members {
			values = append(values, member.(object)["const"])
		}
		if len(values) != len(typ.Values) || !slices.Contains(values, any(lost)) || !slices.Contains(values, any(passed)) {
			return
		}
		for i, value := range values {
			if values[i] = cmp.Or(names[value], value.(string)); members != nil {
				members[i].(object)["const"] = values[i]
			}
		}
	})
	r.reused[typ.Name] = typ.Name + "." + passed + "=" + name
	r.changes = append(r.changes, fmt.Sprint("chain ", typ.Name, names))
}

// renameMessage renames a notification's method, its definition and two of its params at once.
// Every other pick carries an inlined MCP type, whose place starts at that definition.
func (r *release) renameMessage() {
	own := slices.DeleteFunc(slices.Clone(r.base.Messages), func(m *model.Message) bool {
		return m.Type.File != pinnedPath || m.Request || r.methods[m.Method] != "" || r.copies[m.Params.Resolve()] == nil
	})
	m := own[r.IntN(len(own))]
	if i := slices.IndexFunc(own, func(m *model.Message) bool { return m.Params.Resolve().Name == "CallToolResult" }); i >= 0 && r.IntN(2) == 0 {
		m = own[i]
	}
	method, name := "ui/notifications/"+r.fresh(), fmt.Sprint("Renamed", r.names, "Notification")
	at(r.root, "$defs/"+m.Type.Definition()+"/properties/method")["const"] = method
	renameDefinition(r.root, m.Type.Definition(), "McpUi"+name)
	r.methods[m.Method], r.definitions[m.Type.Name] = method, name
	r.changes = append(r.changes, "rename all of "+m.Method)

	params := m.Params.Resolve()
	order := r.Perm(len(params.Fields))
	r.rekey(params, r.copies[params], map[string]string{params.Fields[order[0]].Key: r.fresh(), params.Fields[order[1]].Key: r.fresh()})
	delete(r.copies, params)
}

func clone(value any) any {
	switch value := value.(type) {
	case object:
		copied := object{}
		for key, part := range value {
			copied[key] = clone(part)
		}
		return copied
	case []any:
		copied := make([]any, len(value))
		for i, part := range value {
			copied[i] = clone(part)
		}
		return copied
	}
	return value
}

func TestCompoundChanges(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	const releases = 160
	base, checker, dir := mustOpen(t, pinnedPath), newGoChecker(), t.TempDir()
	var mu sync.Mutex
	counts, described := map[string]int{}, map[string]string{}
	t.Run("releases", func(t *testing.T) {
		for seed := range uint64(releases) {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				r := newRelease(t, base, seed)
				t.Log(r.changes)
				o, files := r.followFlags(t)
				checker.check(t, files)
				r.checkModel(t, o)
				for _, flag := range r.reused {
					if !slices.Contains(o.Renames, flag) {
						t.Errorf("nothing asked for %s", flag)
					}
				}
				outcome := "generate"
				switch {
				case o.Targets != nil:
					outcome = "need --targets go"
				case o.Renames != nil:
					outcome = "need --rename"
				}
				if o.Targets == nil {
					r.checkWire(t, string(files[filepath.Join("p", "ts", "wire.ts")]))
					writeTypeScript(t, filepath.Join(dir, fmt.Sprint(seed)), files, `export * from "./ts/index.js";`)
				}
				mu.Lock()
				defer mu.Unlock()
				counts[outcome]++
				described[fmt.Sprint(seed, "/")] = fmt.Sprint(seed, r.changes, ": ")
			})
		}
	})
	if text, err := testkit.TSC(t, dir, []string{"*/caller.ts"}); err != nil {
		t.Error(regexp.MustCompile(`(?m)^\d+/`).ReplaceAllStringFunc(text, func(folder string) string { return described[folder] }))
	}
	t.Log(releases, counts)
}

var printedFlag = regexp.MustCompile(`--rename ("[^"]*"|\S+)$`)

// followFlags does as the errors say until the release generates.
func (r *release) followFlags(t *testing.T) (Options, files) {
	o := Options{Spec: save(t, r.root), Out: "p"}
	for range 4 {
		set, _, err := Generate(o)
		if err == nil && o.Targets == nil { // one list of flags must serve check and preview too
			_, err = NewHostSpec(o.Spec, o.Renames...)
		}
		if err == nil {
			return o, set.Files
		}
		var findings problem.Findings
		if !errors.As(err, &findings) {
			t.Fatal(o.Renames, err)
		}
		t.Log(err)
		stuck := slices.ContainsFunc(findings, func(f problem.Problem) bool { return !printedFlag.MatchString(f.Remedy) })
		if stuck && o.Targets == nil {
			if testkit.WantAll(t, err, "--targets go"); !r.lossy && !r.ambiguous() {
				t.Error("these are only renames, so flags should accept them")
			}
			o.Targets, o.Renames = []string{"go"}, nil
			continue
		}
		for _, f := range findings {
			match := printedFlag.FindStringSubmatch(f.Remedy)
			if f.File == "" || f.Place == "" || match == nil {
				t.Fatalf("no place, or no flag, in: %v", f)
			}
			o.Renames = append(o.Renames, strings.Trim(match[1], `"`))
		}
	}
	t.Fatal("the printed flags lead nowhere:", o.Renames)
	return o, nil
}

// telling reports whether the schema says enough of a field to tell it from those beside it.
func telling(typ *model.Type, f *model.Field) bool {
	return !slices.ContainsFunc(typ.Fields, func(other *model.Field) bool {
		return other != f && other.Doc == f.Doc && other.Type.Resolve().Kind == f.Type.Resolve().Kind
	})
}

// ambiguous reports whether a renamed field could not be told from another.
func (r *release) ambiguous() bool {
	for _, typ := range r.base.Types {
		for _, f := range typ.Fields {
			if r.keys[typ.Name][f.Key] != f.Key && !telling(typ, f) {
				return true
			}
		}
	}
	return false
}

// checkModel holds that each message and each type with a name of its own is there, with the keys
// that it has in this release.
func (r *release) checkModel(t *testing.T, o Options) {
	spec, _ := load.Open(o.Spec)
	flags, _ := rename.Parse(o.Renames)
	m, problems := runStages(spec, flags) // Generate has checked the schema
	if problems != nil {
		t.Fatal(problems)
	}
	// A lossy change may take a type away altogether. The user has then said so with a flag.
	dropped := slices.Contains(slices.Collect(maps.Values(flags)), rename.Gone)
	if dropped && !r.lossy {
		t.Error("a type is dropped, though only names changed")
	}
	for _, old := range r.base.Messages {
		method := old.Method
		if r.methods[method] != "" {
			method = r.methods[method]
		}
		if r.definitions[old.Type.Name] != "" && o.Targets != nil {
			continue // the Go types need no flag for it, and without one it is a new message
		}
		if msg := m.Message(method); msg == nil && !dropped || msg != nil && (msg.Type.Name != cmp.Or(r.definitions[old.Type.Name], old.Type.Name) || msg.Direction != old.Direction) {
			t.Errorf("%s is not %s, going %s", old.Type.Name, method, old.Direction)
		}
	}
	for _, old := range r.base.Types {
		typ := m.Type(old.Name)
		if old.Use != "" || typ == nil && (dropped || r.lossy && slices.Contains([]string{"DownloadItem", "ListCapability"}, old.Name)) {
			continue // a name by position follows its key
		}
		if typ == nil && (r.definitions[old.Name] != "" || r.definitions[strings.TrimSuffix(old.Name, "Params")+"Notification"] != "") {
			continue // it is named after its message
		}
		if typ == nil {
			t.Errorf("%s is gone", old.Name)
			continue
		}
		got, want := []string{}, slices.DeleteFunc(slices.Sorted(maps.Values(r.keys[old.Resolve().Name])), func(key string) bool { return key == "" })
		for _, f := range typ.Resolve().Fields {
			got = append(got, f.Key)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s has %v, want %v", old.Name, got, want)
		}
	}
}

var boundName = regexp.MustCompile(`(?m)^export const (\w+) = .*\{\{(?:(?:reads|sends) "(\w+)\.([^"]+)"|(?:view|host)\w+ "([^"]+)")`)

// checkWire holds each name of the clients to the truth, wherever the schema shows it.
func (r *release) checkWire(t *testing.T, wire string) {
	for _, match := range boundName.FindAllStringSubmatch(testkit.Read(t, testkit.Root("templates", wireTemplate)), -1) {
		want := match[4]
		if r.methods[want] != "" {
			want = r.methods[want]
		}
		if typ := r.base.Type(match[2]); typ != nil {
			if typ = typ.Resolve(); !telling(typ, typ.Field(match[3])) || r.keys[typ.Name][match[3]] == "" {
				continue
			}
			want = r.keys[typ.Name][match[3]]
		}
		if line := fmt.Sprintf("export const %s = %s;", match[1], strconv.Quote(want)); !strings.Contains(wire, line) {
			t.Errorf("wire.ts lacks: %s", line)
		}
	}
}
