package generator

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/synapsegen/synapsegen/internal/generator/typescript"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

const roundTripper = `
func try[T any](unmarshal func([]byte, any) error, text string) {
	var v T
	if err := unmarshal([]byte(text), &v); err != nil {
		fmt.Println("fails", err)
		return
	}
	out, err := json.Marshal(v)
	fmt.Printf("is %T\t%s\t%v\n", v, out, err)
}`

func TestConstructs(t *testing.T) {
	t.Parallel()
	archive, err := txtar.ParseFile("testdata/constructs.txtar")
	if err != nil {
		t.Fatal(err)
	}
	dir := newModule(t)
	var imports, calls string
	var cases [][]string
	for _, file := range archive.Files {
		pkg, extension, _ := strings.Cut(file.Name, ".")
		if extension == "json" {
			spec := testkit.Write(t, filepath.Join(dir, file.Name), string(file.Data))
			mustWrite(t, Options{Spec: spec, Out: filepath.Join(dir, pkg), Targets: []string{"go"}})
			testkit.Write(t, filepath.Join(dir, pkg+".ts"), typescript.Types(mustOpen(t, spec)))
			imports += fmt.Sprintf("import %q\n", "scratch/"+pkg)
			continue
		}
		for _, c := range regexp.MustCompile(`(?m)^(\w+) (.*?)(?: ((?:is|fails) .*))?$`).FindAllStringSubmatch(string(file.Data), -1) {
			cases = append(cases, c)
			calls += fmt.Sprintf("try[%s.%s](%[1]s.Unmarshal, %[3]q)\n", pkg, c[1], c[2])
		}
	}
	testkit.Write(t, filepath.Join(dir, "main.go"), `package main; import ("encoding/json"; "fmt");`+imports+"func main() {\n"+calls+`
		_ = []names.MessageOp{names.MessageOpLess, names.MessageOpLessEqual, names.MessageOpEmpty, names.MessageOpMinus1, names.MessageOp1}
		_ = names.Request{X2fa: nil, ExtraField: nil, X名前: nil}
	}`+roundTripper)
	testkit.Run(t, dir, "go", "vet", "./...")
	results := strings.Split(testkit.Run(t, dir, "go", "run", "."), "\n")
	for i, c := range cases {
		got := strings.Split(results[i], "\t")
		if c[3] != "" && got[0] != c[3] || !strings.HasPrefix(c[3], "fails") && (len(got) < 2 || !testkit.SameJSON([]byte(got[1]), []byte(c[2]))) {
			t.Errorf("%s\n\tgot %s", c[0], results[i])
		}
	}
	if text, err := testkit.TSC(t, dir, []string{"*.ts"}); err != nil {
		t.Error(text)
	}
}

func TestUnusableInput(t *testing.T) {
	defs := func(text string) string { return `{"$defs": {` + text + `}}` }
	chain := `"A0": {"type": "string"}`
	for i := range 300 {
		chain += fmt.Sprintf(`, "A%d": {"$ref": "#/$defs/A%d"}`, i+1, i)
	}
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"empty":        {"", []string{"s.json:1:1: the file is empty"}},
		"truncated":    {"{\n\"$defs\": {", []string{"s.json:2:11: the JSON is cut off"}},
		"syntax":       {"{\n  \"a\": 1,\n}", []string{"s.json:3:1: not JSON"}},
		"two values":   {"{}\n{}", []string{"s.json:2:1: text follows"}},
		"HTML":         {"\n<!DOCTYPE html><html>", []string{"s.json:2:1: this is an HTML page"}},
		"Latin-1":      {"{\"a\": \"\xe9\"}", []string{"s.json:1:8: not UTF-8"}},
		"package.json": {`{"name": "x", "version": "1.0.0", "type": "module"}`, []string{"s.json#: this is a package.json"}},
		"array":        {"[1]", []string{"not a schema with definitions"}},
		"deep":         {strings.Repeat("[", 300) + strings.Repeat("]", 300), []string{"limit of 256 levels"}},
		"deeper":       {strings.Repeat("[", 1e6), []string{"limit of 256 levels"}},
		"large":        {strings.Repeat(" ", jsonfile.MaxSize+1), []string{"limit of 32 MiB"}},
		"invalid":      {defs(`"A": {"type": "strnig"}, "B": {"required": "x"}`), []string{"#/$defs/A/type: not valid JSON Schema", "#/$defs/B/required: not valid"}},
		"references": {
			defs(`"A": {"$ref": "#/$defs/Nope"}, "B": {"$ref": "https://example.invalid/x.json"}, "C": {"$ref": "other.json#/A"}, "D": {"$ref": "#anchor"}`),
			[]string{`#/$defs/A/$ref: "#/$defs/Nope" dangles`, "#/$defs/B/$ref: \"https://example.invalid/x.json\" points outside", "#/$defs/C/$ref", "$anchor is not supported"},
		},
		"cycle":       {defs(`"A": {"$ref": "#/$defs/B"}, "B": {"anyOf": [{"$ref": "#/$defs/A"}, {"type": "string"}]}`), []string{"#/$defs/A: a reference cycle"}},
		"long chain":  {defs(chain), []string{"references chain past the limit"}},
		"endless":     {defs(`"A": {"properties": {"n": {"$ref": "#/$defs/A"}}}, "B": {"properties": {"n": {"$ref": "#/$defs/B"}}}, "C": {"allOf": [{"$ref": "#/$defs/A"}, {"$ref": "#/$defs/B"}]}`), []string{"allOf of recursive types"}},
		"no value":    {defs(`"A": {"allOf": [{"type": "string"}, {"type": "number"}]}`), []string{"#/$defs/A: a schema that allows no value"}},
		"two methods": {defs(`"ARequest": {"properties": {"method": {"const": "m"}}}, "BRequest": {"properties": {"method": {"const": "m"}, "params": {}}}`), []string{"#/$defs/BRequest: the method m is also defined at #/$defs/ARequest"}},
		"constructs": {
			defs(`"A": {"properties": {"p": {"if": {"$ref": "#/$defs/Nope"}}, "q": {"patternProperties": {}}, "r": {"prefixItems": [{}]}, "t": {"const": []}}}`),
			[]string{`p/if/$ref: "#/$defs/Nope" dangles`, "q/patternProperties: patternProperties is", "r/prefixItems: prefixItems is", "t/const: an object or an array"},
		},
		"collisions": {
			defs(`"A": {"properties": {"a-b": {"type": "string"}, "a_b": {"type": "string"}}}, "E": {"enum": ["x+", "x-"]}, "a": {"type": "string"}`),
			[]string{"#/$defs/A/properties/a_b: this and #/$defs/A/properties/a-b would both be named AB", "#/$defs/E/enum/1: this and #/$defs/E/enum/0", "#/$defs/a: this and #/$defs/A", "overrides.json"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, _, err := Generate(Options{Spec: testkit.Write(t, filepath.Join(t.TempDir(), "s.json"), c.text), Out: "p", Targets: []string{"go"}})
			if testkit.WantAll(t, err, c.want...); errors.As(err, new(problem.Findings)) {
				t.Error("this would exit 1, not 2")
			}
		})
	}
}

func TestOverridesSettleCollisions(t *testing.T) {
	dir := t.TempDir()
	testkit.Write(t, filepath.Join(dir, "schema.json"), `{"$defs": {
		"A": {"properties": {"a-b": {"enum": ["x+", "x-"]}, "a_b": {"enum": ["y", "z"]}}}, "a": {"type": "string"}}}`)
	testkit.Write(t, filepath.Join(dir, "overrides.json"), `{"names": {
		"#/$defs/A/properties/a_b": "Under", "#/$defs/A/properties/a-b/enum/1": "Down", "#/$defs/a": "Lower"}}`)
	testkit.WantAll(t, identifiers(mustOpen(t, dir)), "A: AB Under", "AAB: AABX Down", "AUnder: AUnderY AUnderZ", "Lower:")

	testkit.Write(t, filepath.Join(dir, "overrides.json"), `{"names": {"#/$defs/Nope": "X", "#/$defs/a": "not one"}}`)
	_, err := open(dir)
	testkit.WantAll(t, err, "#/$defs/Nope matches nothing", `"not one" is not an exported Go identifier`)
}
