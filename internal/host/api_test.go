package host

import (
	"encoding/json"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/synapsegen/synapsegen/internal/generator/tools"
	"github.com/synapsegen/synapsegen/internal/generator/validate"
	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// named are the types that the page imports.
var named = map[string]reflect.Type{
	"Cause":       reflect.TypeFor[finding.Cause](),
	"Event":       reflect.TypeFor[event](),
	"Explanation": reflect.TypeFor[profile.Explanation](),
	"Failure":     reflect.TypeFor[failure](),
	"Fault":       reflect.TypeFor[frameFault](),
	"Finding":     reflect.TypeFor[finding.Finding](),
	"ListedTool":  reflect.TypeFor[listedTool](),
	"Prepared":    reflect.TypeFor[prepared](),
	"Profile":     reflect.TypeFor[profile.Profile](),
	"Sender":      reflect.TypeFor[sender](),
	"ServerState": reflect.TypeFor[serverState](),
	"Setup":       reflect.TypeFor[setup](),
}

func enumOf[T ~string](values ...T) *jsonschema.Schema {
	s := &jsonschema.Schema{}
	for _, value := range values {
		s.Enum = append(s.Enum, string(value))
	}
	return s
}

// stated are the schemas that reflection cannot find.
var stated = map[reflect.Type]*jsonschema.Schema{
	reflect.TypeFor[json.RawMessage]():  {},
	reflect.TypeFor[finding.Cause]():    enumOf(slices.Sorted(maps.Keys(finding.Table))...),
	reflect.TypeFor[finding.Severity](): enumOf(finding.Error, finding.Warning, finding.Allowed),
	reflect.TypeFor[phase]():            enumOf(starting, ready, down),
	reflect.TypeFor[sender]():           enumOf(validate.Host, validate.View),
	reflect.TypeFor[Starter]():          enumOf(byLaunch, ByUser, ByWatch, bySession),
}

// schemaOf refers to each other named type by its name.
func schemaOf(t *testing.T, of reflect.Type, define bool) *jsonschema.Schema {
	known := maps.Clone(stated)
	for name, other := range named {
		if other != of || !define {
			known[other] = &jsonschema.Schema{Ref: "#/$defs/" + name}
		}
	}
	s, err := jsonschema.ForType(of, &jsonschema.ForOptions{TypeSchemas: known})
	must(t, err)
	return s
}

func definitions(t *testing.T) map[string]*jsonschema.Schema {
	defs := map[string]*jsonschema.Schema{}
	for name, of := range named {
		defs[name] = schemaOf(t, of, true)
	}
	for _, fact := range profile.Table {
		s := map[profile.Kind]*jsonschema.Schema{
			profile.Switch: {Type: "boolean"},
			profile.Number: {Type: "number"},
			profile.Word:   {Type: "string", Enum: enumOf(fact.Choices...).Enum},
			profile.List:   {Type: "array", Items: enumOf(fact.Choices...)},
		}[fact.Kind]
		defs["Profile"].Properties[fact.Name], defs["Profile"].Required = s, append(defs["Profile"].Required, fact.Name)
	}
	defs["Event"].Properties["state"] = &jsonschema.Schema{Ref: "#/$defs/ServerState"}
	defs["ListedTool"].Properties["definition"] = enumOf("spec.Tool")
	defs["Prepared"].Properties["meta"] = enumOf("spec.ResourceMeta | null")
	defs["ServerState"].Properties["server"] = enumOf("spec.Implementation | null")
	return defs
}

var (
	// No list or event of ours is null in JSON.
	neverNull = strings.NewReplacer(`["null","array"]`, `"array"`, `["null","object"]`, `"object"`)
	specType  = regexp.MustCompile(`"(spec\.[^"]+)"`)
)

// apiTypeScript puts the routes through the emitter of tools.ts, as the output of one tool.
func apiTypeScript(t *testing.T) string {
	object := func(properties map[string]*jsonschema.Schema) *jsonschema.Schema {
		return &jsonschema.Schema{Type: "object", Properties: properties, Required: slices.Sorted(maps.Keys(properties))}
	}
	all := map[string]*jsonschema.Schema{}
	for name, r := range routes {
		all[name] = object(map[string]*jsonschema.Schema{"query": schemaOf(t, r.query, false), "answer": schemaOf(t, r.answer, false)})
	}
	// Reflection cannot join a pointer with a reference.
	view := all["prepare"].Properties["answer"].Properties
	view["view"] = &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Ref: "#/$defs/Prepared"}, {Type: "null"}}}
	root := object(map[string]*jsonschema.Schema{"routes": {Ref: "#/$defs/Routes"}, "event": {Ref: "#/$defs/Event"}, "failure": {Ref: "#/$defs/Failure"}})
	root.Defs = definitions(t)
	root.Defs["Routes"] = object(all)
	text, err := json.Marshal(root)
	must(t, err)
	emitted, warnings := tools.Emit([]wire.Tool{{Name: "api", OutputSchema: json.RawMessage(neverNull.Replace(string(text)))}})
	if len(warnings) > 0 {
		t.Fatal(warnings)
	}
	// The tool itself comes first, and each type has its name in front.
	emitted = strings.ReplaceAll(emitted[strings.Index(emitted, "export type APIOutputCause"):], "APIOutput", "")
	return "// Code generated from the routes in internal/host/api.go. DO NOT EDIT.\n\n" +
		"import type * as spec from \"./types.js\";\n\n" + specType.ReplaceAllString(emitted, "$1")
}

func TestGeneratedAPIIsCurrent(t *testing.T) {
	wantGenerated(t, "browser/common/api.ts", apiTypeScript(t))
}

func wantGenerated(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		testkit.Write(t, path, want)
	}
	if testkit.Read(t, path) != want {
		t.Errorf("%s is out of date; run go generate . at the root", path)
	}
}

func TestEveryIDHasAnEntryInTheDocs(t *testing.T) {
	docs := testkit.Read(t, testkit.Root("docs", "blank-view.md"))
	for cause, f := range finding.Table {
		if !strings.Contains(docs, "| `"+f.ID+"` |") && !slices.Contains(slices.Collect(maps.Values(stepCauses)), cause) {
			t.Errorf("%s has none", f.ID)
		}
	}
}
