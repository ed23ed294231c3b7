package generator

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/synapsegen/synapsegen/internal/generator/typescript"
	"github.com/synapsegen/synapsegen/internal/generator/validate"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// specOf returns a schema with one notification, whose params.v is a V.
func specOf(t testing.TB, v string) string {
	t.Helper()
	return testkit.Write(t, filepath.Join(t.TempDir(), "s.json"), `{"$defs": {"V": `+v+`, "Word": {"type": "string"},
		"MNotification": {"properties": {"method": {"const": "m"}, "params": {"properties": {"v": {"$ref": "#/$defs/V"}}}}}}}`)
}

func faultsOf(t testing.TB, v *validate.Validator, value string) string {
	t.Helper()
	_, faults, err := v.File("f", []byte(`{"jsonrpc":"2.0","method":"m","params":{"v":`+value+`}}`))
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, f := range faults {
		lines = append(lines, strings.TrimPrefix(f.Path, "params.")+": "+f.Text)
	}
	return strings.Join(lines, "\n")
}

func TestLimitsLeaveTheTypeToValidate(t *testing.T) {
	const (
		pair  = `"type":"object","properties":{"a":{"type":"integer"},"b":{"type":"integer"}}`
		items = `"type":"array"`
	)
	for _, c := range []struct{ base, limit, good, bad, want string }{
		{`"type":"string"`, `"not":{"const":"x","description":"d"}`, `"y"`, `"x"`, `v: It must not match {"const":"x"}.`},
		{pair, `"if":{"required":["a"]},"then":{"required":["b"]}`, `{}`, `{"a":1}`, `v.b: It is required but missing. This applies because params.v matches {"required":["a"]}.`},
		{pair, `"if":{"required":["a"]},"else":{"properties":{"b":false}}`, `{"a":1,"b":1}`, `{"b":1}`, `v.b: This key is not allowed here. This applies because params.v does not match {"required":["a"]}.`},
		{pair, `"allOf":[{"if":{"required":["a"]},"then":{"required":["b"]}},{"if":{"required":["c"]},"then":{"required":["d"]}}]`, `{"a":1,"b":1}`, `{"a":1,"c":1}`, "v.b: It is required but missing. This applies because params.v matches {\"required\":[\"a\"]}.\nv.d: It is required but missing. This applies because params.v matches {\"required\":[\"c\"]}."},
		{pair, `"anyOf":[{"not":{"required":["a"]}},{"not":{"required":["b"]}}]`, `{"a":1}`, `{"a":1,"b":1}`, `v: It must not match {"required":["a"]}.`},
		{pair, `"dependentRequired":{"a":["b"]}`, `{"b":1}`, `{"a":1}`, `v.b: It is required but missing. This applies because params.v has "a".`},
		{pair, `"dependentSchemas":{"a":{"properties":{"c":{"$ref":"#/$defs/Word"}}}}`, `{"c":1}`, `{"a":1,"c":1}`, `v.c: It must be a string, not the number 1. This applies because params.v has "a".`},
		{pair, `"propertyNames":{"maxLength":1}`, `{"c":1}`, `{"cc":1}`, `v.cc: The name of this key must match {"maxLength":1}.`},
		{pair, `"unevaluatedProperties":{"type":"string"}`, `{"a":1,"c":""}`, `{"c":1}`, `v.c: It must be a string, not the number 1.`},
		{items, `"contains":{"$ref":"#/$defs/Word"}`, `[1,""]`, `[1]`, `v: At least 1 of its items must match {"$ref":"#/$defs/Word"}, not 0.`},
		{items, `"contains":{"const":1},"minContains":0,"maxContains":1`, `[]`, `[1,1.0]`, `v: At most 1 of its items may match {"const":1}, not 2.`},
		{items, `"contains":{"const":1},"unevaluatedItems":{"type":"string"}`, `[1,""]`, `[1,2]`, `v[1]: It must be a string, not the number 2.`},
		{`"type":"number"`, `"multipleOf":0.1`, `0.3`, `0.35`, `v: It breaks the spec's multipleOf: must be a multiple of 0.1 but found 0.35.`},
		{`"type":"integer"`, `"minimum":0`, `1.50e1`, `1e-999999`, `v: It must be an integer, not the number 1e-999999.`},
	} {
		plain, narrowed := specOf(t, "{"+c.base+"}"), specOf(t, "{"+c.base+","+c.limit+"}")
		m := mustOpen(t, narrowed)
		if got := typescript.Types(m); got != typescript.Types(mustOpen(t, plain)) {
			t.Errorf("%s changes the types:\n%s", c.limit, got)
		}
		if len(m.Type("V").Limits) == 0 {
			t.Errorf("%s is not among the limits, so diff would miss it", c.limit)
		}
		v := validate.New(m)
		if good, bad := faultsOf(t, v, c.good), faultsOf(t, v, c.bad); good != "" || bad != c.want {
			t.Errorf("%s\n%s: %s\n%s: %s\nwant: %s", c.limit, c.good, good, c.bad, bad, c.want)
		}
	}
}

// A condition is read literally, so the library is a second opinion on every keyword in one.
func TestConditionsAgreeWithTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 9))
	pick := func(choices string) string {
		all := strings.Fields(choices)
		return all[random.IntN(len(all))]
	}
	var rule, value func(depth int) string
	fill := func(text string, part func(int) string, depth int) string {
		for strings.Contains(text, "@") {
			text = strings.Replace(text, "@", part(depth-1), 1)
		}
		return text
	}
	rule = func(depth int) string {
		if depth == 0 {
			return pick(`true false {"type":"integer"} {"type":["string","null"]} {"const":[1]} {"enum":[0,"a",{}]} {"minimum":1} {"exclusiveMaximum":1.5}
				{"multipleOf":0.5} {"maxLength":1} {"pattern":"^a"} {"required":["a"]} {"minProperties":2} {"uniqueItems":true} {"maxItems":1} {"dependentRequired":{"a":["b"]}}`)
		}
		return fill(pick(`@ {"not":@} {"if":@,"then":@,"else":@} {"allOf":[@,@]} {"anyOf":[@,@]} {"oneOf":[@,@]} {"properties":{"a":@},"additionalProperties":@}
			{"patternProperties":{"^b":@},"additionalProperties":@} {"propertyNames":@} {"dependentSchemas":{"a":@}} {"prefixItems":[@],"items":@} {"contains":@,"maxContains":1}
			{"anyOf":[@,{"properties":{"a":@}}],"unevaluatedProperties":@} {"allOf":[{"prefixItems":[@]}],"unevaluatedItems":@}`), rule, depth)
	}
	value = func(depth int) string {
		if depth == 0 {
			return pick(`null true 0 -0 1 1.0 1.5 0.7 "a" "é" "ba" {} []`)
		}
		return fill(pick(`@ @ [@] [@,@] {"a":@} {"b":@} {"a":@,"bb":@}`), value, depth)
	}
	for range 150 {
		text := `{"if":true,"then":` + rule(3) + `}`
		v, peer := validate.New(mustOpen(t, specOf(t, text))), jsonschema.MustCompileString("peer.json", text)
		for range 30 {
			instance := value(2)
			parsed, _ := jsonfile.Parse("value", []byte(instance))
			if got, want := faultsOf(t, v, instance), peer.Validate(parsed); (got == "") != (want == nil) {
				t.Fatalf("%s against %s: got %q, want %v", instance, text, got, want)
			}
		}
	}
}

// Allocations stand in for time, which a busy machine would blur.
func TestValidateGrowsWithItsInput(t *testing.T) {
	builtIn := validate.New(mustOpen(t, ""))
	const branch = `{"properties":{"op":{"const":%q},"arg":{"$ref":"#/$defs/V"}},"required":["op"],"if":true,"then":{"properties":{"arg":{"$ref":"#/$defs/V"}}}}`
	recursive := validate.New(mustOpen(t, specOf(t, fmt.Sprintf(`{"anyOf":[`+branch+`,`+branch+`,{"type":"string"}]}`, "not", "neg"))))
	nested := func(n int, leaf string) string {
		return strings.Repeat(`{"op":"neg","arg":`, n) + leaf + strings.Repeat("}", n)
	}
	for name, run := range map[string]func(n int){
		"repeated ids": func(n int) {
			_, _, _ = builtIn.File("f", []byte(strings.Repeat(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"a"}}`, n)+strings.Repeat(`{"jsonrpc":"2.0","id":1,"result":{}}`, n)))
		},
		"recursive union": func(n int) { faultsOf(t, recursive, nested(n, `"a"`)) },
		"with a fault": func(n int) {
			testkit.WantAll(t, faultsOf(t, recursive, nested(n, "1")), "arg: It must be an object or a string")
		},
	} {
		if small, large := testing.AllocsPerRun(1, func() { run(25) }), testing.AllocsPerRun(1, func() { run(100) }); large > 6*small {
			t.Errorf("%s: 4 times the input takes %.1f times the allocations", name, large/small)
		}
	}
}

func TestMadeUpNamesYield(t *testing.T) {
	t.Parallel()
	const object = `{"properties":{"%s":{"type":"string"}}}`
	variants := []string{fmt.Sprintf(object, "p"), fmt.Sprintf(object, "q"), fmt.Sprintf(object, "r")}
	spec := func() string {
		return testkit.Write(t, filepath.Join(t.TempDir(), "s.json"), `{"$defs": {
			"FetchParams": `+fmt.Sprintf(object, "id")+`,
			"FetchRequest": {"properties": {"method": {"const": "fetch"}, "params": `+fmt.Sprintf(object, "rev")+`}},
			"MethodFetch": {"type": "string"},
			"A": {"properties": {"bC": {"enum": ["x", "y"]}, "b": {"properties": {"c": {"enum": ["x", "z"]}}}}},
			"Theme": {"enum": ["dark", "light"]}, "ThemeDark": {"type": "string"},
			"U": {"anyOf": [`+strings.Join(variants, ",")+`]}, "UnknownU": {"type": "string"}}}`)
	}
	got := identifiers(mustOpen(t, spec()))
	testkit.WantAll(t, strings.Join(got, "\n"), "FetchParams: ID", "FetchParamsInline: Rev", "MethodFetchType:", "ABC: ABCX ABCY", "ABCInline: ABCInlineX ABCInlineZ",
		"Theme: ThemeDarkValue ThemeLight", "UObject: P", "UObjectInline: Q", "UnknownUType:")
	slices.Reverse(variants)
	if again := identifiers(mustOpen(t, spec())); !slices.Equal(got, again) {
		t.Errorf("the order of a union changed %v to %v", got, again)
	}
	dir := newModule(t)
	mustWrite(t, Options{Spec: spec(), Out: filepath.Join(dir, "p"), Targets: []string{"go"}})
	testkit.Run(t, dir, "go", "vet", "./...")
}
