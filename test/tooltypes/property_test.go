package tooltypes

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

var seed = flag.Uint64("seed", 1, "the seed of the generated schemas")

const (
	schemaCount     = 300
	valuesPerSchema = 4
	mutantsPerValue = 3 // of each kind

	valid      = "valid"
	wrongType  = "wrong type"
	missingKey = "missing key"
)

func TestGeneratedSchemas(t *testing.T) {
	var tools []object
	var uses []use
	counts, schemasWith := map[string]int{}, map[string]int{}
	for i := range schemaCount {
		m := &maker{Rand: rand.New(rand.NewPCG(*seed, uint64(i))), draft7: i%2 == 0, defs: object{}, used: map[string]bool{}}
		name, input := fmt.Sprint("tool", i), m.input()
		tools = append(tools, object{"name": name, "inputSchema": input.schema})
		schema := toJSON(input.schema)
		accepts, typeAccepts := validator(t, schema), validator(t, toJSON(expressible(parse(schema))))

		seen := map[string]bool{}
		add := func(kind string, value any) {
			literal := toJSON(value)
			if seen[literal] {
				return
			}
			seen[literal] = true
			if kind != valid && typeAccepts(value) {
				counts["inexpressible"]++
				return
			}
			counts[kind]++
			uses = append(uses, use{give(name, "input", literal), kind != valid, schema})
		}
		for range valuesPerSchema {
			value := parse(toJSON(input.value()))
			if !accepts(value) {
				continue
			}
			add(valid, value)
			for _, kind := range []string{wrongType, missingKey} {
				all := mutants(value, kind)
				for _, j := range m.Perm(len(all))[:min(len(all), mutantsPerValue)] {
					if accepts(all[j]) {
						add(valid, all[j])
					} else {
						add(kind, all[j])
					}
				}
			}
		}
		if len(seen) > 0 {
			for feature := range m.used {
				schemasWith[feature]++
			}
		}
	}

	t.Logf("values: %v\nschemas: %v", counts, schemasWith)
	for _, kind := range []string{valid, wrongType, missingKey} {
		if counts[kind] < 800 {
			t.Errorf("only %d values of the kind %q", counts[kind], kind)
		}
	}
	if n := counts["inexpressible"]; n*20 > counts[wrongType]+counts[missingKey] {
		t.Errorf("%d mutants were left out as inexpressible, which is over 5%%", n)
	}
	for _, feature := range features {
		if schemasWith[feature] < 15 {
			t.Errorf("only %d schemas have %s", schemasWith[feature], feature)
		}
	}
	check(t, writeTypes(t, saved(t, toJSON(tools))...), uses)
}

func parse(text string) (value any) {
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		panic(err)
	}
	return value
}

func validator(t *testing.T, schema string) func(any) bool {
	t.Helper()
	compiled, err := jsonschema.CompileString("input.json", schema)
	if err != nil {
		t.Fatalf("%v\n%s", err, schema)
	}
	return func(value any) bool { return compiled.Validate(value) == nil }
}

// mutants returns each copy of value that has one part replaced by another type, or one key removed.
func mutants(value any, kind string) []any {
	var all []any
	changes := func(part any) []any {
		changed := mutants(part, kind)
		for _, other := range []any{"other", 7.0, true, nil, []any{}, object{}} {
			if kind == wrongType && fmt.Sprintf("%T", other) != fmt.Sprintf("%T", part) {
				changed = append(changed, other)
			}
		}
		return changed
	}
	switch value := value.(type) {
	case []any:
		for i := range value {
			for _, part := range changes(value[i]) {
				all = append(all, slices.Replace(slices.Clone(value), i, i+1, part))
			}
		}
	case object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			for _, part := range changes(value[key]) {
				mutant := maps.Clone(value)
				mutant[key] = part
				all = append(all, mutant)
			}
			if kind == missingKey {
				mutant := maps.Clone(value)
				delete(mutant, key)
				all = append(all, mutant)
			}
		}
	}
	return all
}

// expressible widens a parsed schema, in place, to what a TypeScript type can say. A mutant that the
// result accepts need not fail. No generated key is spelled like a keyword, so it walks everything.
func expressible(node any) any {
	switch node := node.(type) {
	case []any:
		for _, child := range node {
			expressible(child)
		}
	case object:
		for _, child := range node {
			expressible(child)
		}
		for _, keyword := range []string{"minLength", "pattern", "format", "not", "minimum", "multipleOf", "if", "then", "contains", "uniqueItems", "maxProperties"} {
			delete(node, keyword)
		}
		if node["type"] == "integer" {
			node["type"] = "number"
		} else if types, _ := node["type"].([]any); slices.Contains(types, "integer") {
			node["type"] = append(types, "number")
		}
		if members, ok := node["oneOf"]; ok { // a union does not exclude a value of both members
			node["anyOf"] = members
			delete(node, "oneOf")
		}
		// An object has one index signature for all other keys, and it must admit the properties too.
		properties, _ := node["properties"].(object)
		patterns, _ := node["patternProperties"].(object)
		members := slices.AppendSeq(slices.Collect(maps.Values(properties)), maps.Values(patterns))
		if extra, ok := node["additionalProperties"].(object); ok {
			node["additionalProperties"] = object{"anyOf": append(members, extra)}
		}
		for pattern := range patterns {
			patterns[pattern] = object{"anyOf": members}
		}
	}
	return node
}
