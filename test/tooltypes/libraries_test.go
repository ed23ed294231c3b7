package tooltypes

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// A kind is a tool that each library declares in its own way, with one shape for input and output.
type kind struct {
	good, bad []string // literals
	read      string   // what a view can do with the value v
	misread   string   // and what it cannot
}

var kinds = map[string]kind{
	"nested": {
		good:    []string{`{ owner: { name: "a", address: { city: "b" } }, stops: [{ city: "c" }] }`},
		bad:     []string{`{ owner: { name: "a", address: { city: 1 } }, stops: [] }`, `{ owner: { name: "a", address: {} }, stops: [] }`, `{ owner: { name: "a", address: { city: "b" } }, stops: [{}] }`, `{ stops: [] }`},
		read:    `is<string>(v.owner.address.city + v.stops?.[0]?.city.length)`,
		misread: `v.owner.address.town`,
	},
	"optional": {
		good:    []string{`{ query: "a" }`, `{ query: "a", limit: 1 }`},
		bad:     []string{`{ limit: 1 }`, `{ query: "a", limit: "1" }`, `{ query: "a", limit: null }`, `{ query: "a", limt: 1 }`},
		read:    `is<number | undefined>(v.limit)`,
		misread: `is<number>(v.limit)`,
	},
	"nullable": {
		good:    []string{`{ note: null, place: null }`, `{ note: "a", place: { city: "b" } }`},
		bad:     []string{`{ place: null }`, `{ note: 1, place: null }`, `{ note: null, place: {} }`},
		read:    `is<string | null>(v.place ? v.place.city : v.note)`,
		misread: `v.place.city`,
	},
	"recursive": {
		good:    []string{`{ name: "a" }`, `{ name: "a", children: [{ name: "b", children: [{ name: "c" }] }] }`},
		bad:     []string{`{ name: "a", children: [{ name: "b", children: [{ name: 1 }] }] }`, `{ name: "a", children: [{}] }`},
		read:    `is<string | undefined>(v.children?.[0]?.children?.[0]?.name)`,
		misread: `v.children?.[0]?.children?.[0]?.title`,
	},
	"enum": {
		good:    []string{`{ unit: "c" }`, `{ unit: "f" }`},
		bad:     []string{`{ unit: "k" }`, `{ unit: 1 }`, `{}`},
		read:    `is<"c" | "f">(v.unit)`,
		misread: `is<"c">(v.unit)`,
	},
	"map": {
		good:    []string{`{ scores: {}, free: {} }`, `{ scores: { a: 1, "b c": 2 }, free: { a: [1], b: null } }`},
		bad:     []string{`{ scores: { a: "1" }, free: {} }`, `{ scores: [1], free: {} }`, `{ scores: {}, free: "a" }`},
		read:    `is<number | undefined>(v.scores?.["a"])`,
		misread: `is<string | undefined>(v.free?.["a"])`,
	},
	"union": {
		good:    []string{`{ id: 1, figure: { kind: "circle", radius: 1 } }`, `{ id: "a", figure: { kind: "square", side: 1 } }`},
		bad:     []string{`{ id: true, figure: { kind: "circle", radius: 1 } }`, `{ id: 1, figure: { kind: "circle", side: 1 } }`, `{ id: 1, figure: { kind: "square" } }`},
		read:    `is<number>(v.figure.kind === "circle" ? v.figure.radius : v.figure.side)`,
		misread: `is<number>(v.figure.radius)`,
	},
	"tuple": {
		good:    []string{`{ pair: ["a", 1] }`},
		bad:     []string{`{ pair: [1, "a"] }`, `{ pair: ["a", "b"] }`},
		read:    `is<number | undefined>(v.pair[1])`,
		misread: `is<number | undefined>(v.pair[0])`,
	},
}

// usesOf returns the uses of one side of the tools that are named prefix and a kind.
func usesOf(prefix, side string, names ...string) []use {
	var uses []use
	for _, name := range names {
		k, tool := kinds[name], prefix+name
		for _, literal := range k.good {
			uses = append(uses, use{code: give(tool, side, literal)})
		}
		for _, literal := range k.bad {
			uses = append(uses, use{code: give(tool, side, literal), bad: true})
		}
		uses = append(uses, use{code: reading(tool, side, k.read)}, use{code: reading(tool, side, k.misread), bad: true})
	}
	return uses
}

func reading(tool, side, expression string) string {
	return fmt.Sprintf("(v: Tools[%q][%q]) => %s;", tool, side, expression)
}

func bothSides(names ...string) []use {
	return append(usesOf("", "input", names...), usesOf("", "output", names...)...)
}

// goServer builds a server of test/servers/schemas, and returns the arguments that run it.
func goServer(t *testing.T, name string) []string {
	t.Helper()
	program := filepath.Join(t.TempDir(), name+".exe")
	testkit.Run(t, testkit.Root("test", "servers"), "go", "build", "-o", program, "./schemas/"+name)
	return []string{"--", program}
}

func checkLibrary(t *testing.T, source []string, uses []use) {
	t.Helper()
	t.Logf("%d uses", len(uses))
	check(t, writeTypes(t, source...), uses)
}

// Neither Go library infers a tuple: a Go array has one element type.
func TestGoSDK(t *testing.T) {
	checkLibrary(t, goServer(t, "gosdk"), bothSides("nested", "optional", "nullable", "recursive", "enum", "map", "union"))
}

// mcp-go infers no recursion or union from a struct, so only its builder has those. It builds no outputs.
func TestMCPGo(t *testing.T) {
	checkLibrary(t, goServer(t, "mcpgo"), append(
		bothSides("nested", "optional", "nullable", "enum", "map"),
		usesOf("built_", "input", "nested", "optional", "nullable", "recursive", "enum", "map", "union")...))
}

func TestZod(t *testing.T) {
	uses := append(bothSides("nested", "optional", "nullable", "recursive", "enum", "map", "union", "tuple"),
		// A caller may leave out a key with a default, and a result always has it.
		use{code: give("defaulted", "input", `{}`)},
		use{code: give("defaulted", "input", `{ limit: "1" }`), bad: true},
		use{code: reading("defaulted", "output", `is<number>(v.limit)`)},
		use{code: give("loose", "input", `{ name: "a", other: 1 }`)},
		use{code: give("loose", "input", `{ other: 1 }`), bad: true},
	)
	script := testkit.Root("test", "tooltypes", "testdata", "zod.js")
	t.Run("draft 7 from the SDK's server", func(t *testing.T) {
		checkLibrary(t, []string{"--", "node", script, "serve"}, uses)
	})
	t.Run("draft 2020-12 from toJSONSchema", func(t *testing.T) {
		checkLibrary(t, saved(t, testkit.Run(t, testkit.Root(), "node", script)), uses)
	})
}
