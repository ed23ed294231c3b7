package tools

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// emit types one tool for each input schema, named a, b and so on. The result is on one line.
func emit(t *testing.T, schemas ...string) (types, warnings string) {
	t.Helper()
	var list []wire.Tool
	for i, source := range schemas {
		tool := wire.Tool{Name: string(rune('a' + i))}
		if err := json.Unmarshal([]byte(source), &tool.InputSchema); err != nil {
			t.Fatal(err)
		}
		list = append(list, tool)
	}
	body, problems := Emit(list)
	for _, p := range problems {
		warnings += p.Place + ": " + p.Text + "\n"
	}
	return strings.Join(strings.Fields(body), " "), warnings
}

func TestMeaning(t *testing.T) {
	for _, c := range []struct{ schema, want, warning string }{
		{`{"type": "object", "properties": {}}`, `{ [key: string]: unknown }`, ""},
		{`{"type": "object", "additionalProperties": false}`, `{ [key: string]: never }`, ""},
		{`{"properties": {"a": {"type": "string"}}, "additionalProperties": true}`, `{ a?: string; [key: string]: unknown; }`, ""},
		{`{"properties": {"a": {"type": "string"}}, "required": ["a"], "additionalProperties": {"type": "number"}}`, `{ a: string; [key: string]: number | string; }`, ""},
		{`{"anyOf": [{}, {"type": "null"}]}`, `unknown`, ""},
		{`{"type": "object", "oneOf": [{"required": ["a"]}, {"required": ["b"]}]}`, `{ a: unknown; } | { b: unknown; }`, ""},
		{`{"properties": {"a": {"type": "number", "default": 1}}, "required": ["a"]}`, `{ a: number; }`, ""},
		{`{"type": "string", "nullable": true}`, `string | null`, ""},
		{`{"enum": [1, 2.5, "a", null]}`, `1 | 2.5 | "a" | null`, ""},
		{`{"prefixItems": [{"type": "string"}, {"type": "number"}], "minItems": 2, "maxItems": 2}`, `[string, number]`, ""},
		{`{"items": [{"type": "string"}], "additionalItems": {"type": "number"}}`, `[string?, ...number[]]`, ""},
		{`{"patternProperties": {"^a": {"type": "number"}}, "additionalProperties": false}`, `{ [key: string]: number }`, ""},
		{`{"propertyNames": {"enum": ["a", "b"]}, "additionalProperties": {"type": "number"}}`, `{ [key in "a" | "b"]?: number }`, ""},
		{`{"type": "string", "not": {"const": "a"}}`, `string`, ""},
		{`{"type": "string", "$ref": "other.json"}`, `string`, "points outside this schema"},
		{`{"$ref": "#/$defs/Nope"}`, `unknown`, "dangles"},
		{`{"properties": {"a": {"type": "string"}}, "if": {"required": ["a"]}, "then": {"required": ["b"]}}`, `{ a?: string; b?: unknown; }`, "depends on a condition"},
	} {
		got, warnings := emit(t, `{"type": "object", "required": ["x"], "properties": {"x": `+c.schema+`}}`)
		if !strings.HasSuffix(got, "export interface AInput { x: "+c.want+"; }") {
			t.Errorf("%s: want %s in %s", c.schema, c.want, got)
		}
		if (warnings == "") != (c.warning == "") || !strings.Contains(warnings, c.warning) {
			t.Errorf("%s: want the warning %q, got %q", c.schema, c.warning, warnings)
		}
	}
}

func TestRootThatIsOneWord(t *testing.T) {
	got, _ := emit(t, `{"type": "string", "patternProperties": {}}`)
	testkit.WantAll(t, got, "input: AInput;", "export type AInput = string;")
}

func TestSharedShapesKeepTheirNames(t *testing.T) {
	const source = `{"type": "object", "properties": {"%s": {"$ref": "#/$defs/Node"}, "at": {"properties": {"lat": {"type": "number"}}}},
		"$defs": {"Node": {"type": "object", "properties": {"next": {"$ref": "#/$defs/Node"}}}}}`
	got, _ := emit(t, fmt.Sprintf(source, "first"), fmt.Sprintf(source, "second"))
	testkit.WantAll(t, got, "export interface AInputNode {", "export type BInputNode = AInputNode;", "export type AInputAt = {")
	for _, key := range []string{"next?:", "lat?:"} {
		if n := strings.Count(got, key); n != 1 {
			t.Errorf("%s is written %d times in %s", key, n, got)
		}
	}
}

func TestOutputGrowsWithInput(t *testing.T) {
	for _, level := range []string{
		`{"type": "object", "properties": {"a": @}, "oneOf": [{"required": ["b"]}, {"required": ["c"]}]}`,
		`{"type": "object", "properties": {"a": @}, "additionalProperties": {"type": "number"}}`,
		`{"type": "object", "required": ["a", "b"], "additionalProperties": @}`,
		`{"type": ["array", "null"], "prefixItems": [@]}`,
		`{"allOf": [@, {"anyOf": [{"required": ["a"]}, {"required": ["b"]}]}]}`,
	} {
		source := `{"type": "object"}`
		for range 14 {
			source = strings.Replace(level, "@", source, 1)
		}
		if got, _ := emit(t, source); len(got) > 4*len(source) {
			t.Errorf("%s: %d bytes from %d", level, len(got), len(source))
		}
	}
}
