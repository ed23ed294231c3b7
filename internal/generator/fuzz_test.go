package generator

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/synapsegen/synapsegen/internal/generator/diff"
	"github.com/synapsegen/synapsegen/internal/generator/load"
	"github.com/synapsegen/synapsegen/internal/generator/tools"
	"github.com/synapsegen/synapsegen/internal/generator/typescript"
	"github.com/synapsegen/synapsegen/internal/generator/validate"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// checkSchema holds that a schema is either refused, or gives Go that type-checks and a model that
// every command can use.
func checkSchema(t *testing.T, checker *goChecker, data []byte) {
	spec, err := load.FromSchema("fuzz.json", data)
	if err != nil {
		return
	}
	_, _ = tools.Emit([]wire.Tool{{Name: "t", InputSchema: spec.Schema.Root}})
	m, err := build(spec, nil)
	if err != nil {
		return
	}
	t.Logf("%s", data)
	files, err := emitGo(&job{Options: Options{Package: "p"}, model: m})
	if err != nil {
		t.Fatal(err)
	}
	checker.check(t, files)
	again, _ := build(spec, nil)
	if found := diff.Compare(m, again).Findings; len(found) > 0 || typescript.Types(m) != typescript.Types(again) {
		t.Fatalf("it differs from itself: %v", found)
	}
	session := validate.New(m).NewSession()
	for _, msg := range m.Messages {
		session.Check("", object{"method": msg.Method, "params": spec.Schema.Root})
	}
}

func FuzzSchemaText(f *testing.F) {
	archive, _ := txtar.ParseFile("testdata/constructs.txtar")
	for _, file := range archive.Files {
		if strings.HasSuffix(file.Name, ".json") {
			root, _ := jsonfile.Parse("", file.Data)
			f.Add(jsonfile.Encode(root))
		}
	}
	checker := newGoChecker()
	f.Fuzz(func(t *testing.T, data []byte) { checkSchema(t, checker, data) })
}

// FuzzSchemaShape reads its bytes as choices, so that every input is a well-formed schema.
func FuzzSchemaShape(f *testing.F) {
	f.Add([]byte("\x05\x01\x00\x02\x07\x00\x01\x03\x08\x05\x02\x00\x00\x06\x00\x01"))
	checker := newGoChecker()
	f.Fuzz(func(t *testing.T, choices []byte) {
		pick := func(options ...any) any {
			if len(choices) == 0 {
				return options[0]
			}
			defer func() { choices = choices[1:] }()
			return options[int(choices[0])%len(options)]
		}
		var node func() object
		node = func() object {
			switch pick(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11) {
			case 1:
				return object{"$ref": pick("#/$defs/A", "#/$defs/B", "#/$defs/CRequest", "#/$defs/A/properties/a", "#/$defs/A/anyOf/0", "#/$defs/B/items")}
			case 2:
				return object{"type": pick("null", "integer", "number", "object", []any{"string", "null"}, []any{"string", "integer"}, []any{"array", "object"})}
			case 3:
				return object{"const": pick("x", "y", 1, true)}
			case 4:
				return object{"enum": pick([]any{"x", "y"}, []any{"y", nil}, []any{"x", 1, 2.5})}
			case 5:
				return object{"properties": object{pick("a", "type").(string): node(), "b": node()}, "required": pick([]any{}, []any{"a"}, []any{"b", "type"})}
			case 6:
				return object{"items": node()}
			case 7:
				return object{"anyOf": []any{node(), node()}}
			case 8:
				return object{"allOf": []any{node(), node()}}
			case 9:
				return object{"additionalProperties": node(), pick("propertyNames", "default").(string): node()}
			case 10:
				return pick(object{}, object{"not": object{}}, object{"additionalProperties": false}, object{"minimum": 1}).(object)
			case 11:
				return object{"anyOf": []any{node(), object{"type": "null"}}}
			}
			return object{"type": "string"}
		}
		definitions := object{"A": node(), "B": node(), "CResult": node()}
		definitions["CRequest"] = object{"properties": object{"method": object{"const": "c"}, "params": node()}, "required": pick([]any{"method"}, []any{"method", "params"})}
		checkSchema(t, checker, jsonfile.Encode(object{"$defs": definitions}))
	})
}
