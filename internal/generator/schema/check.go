package schema

import (
	"errors"
	"io"
	"net/url"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// newCompiler returns a compiler that loads nothing from a URL or a file.
func newCompiler() *jsonschema.Compiler {
	c := jsonschema.NewCompiler()
	c.LoadURL = func(string) (io.ReadCloser, error) { return nil, errors.New("nothing is fetched") }
	return c
}

// CheckHasDefinitions refuses a JSON file that is no schema of ours to generate from.
func CheckHasDefinitions(file string, root any) error {
	object, _ := root.(map[string]any)
	for _, keyword := range []string{"$defs", "definitions"} {
		if definitions, _ := object[keyword].(map[string]any); len(definitions) > 0 {
			return nil
		}
	}
	p := problem.Problem{
		File:   file,
		Place:  "#",
		Text:   "not a schema with definitions: there are none under $defs or definitions",
		Remedy: "The schema is dist/src/generated/schema.json in the npm package.",
	}
	if object["name"] != nil && object["version"] != nil {
		p.Text, p.Remedy = "this is a package.json, not a schema", "Pass the folder of the ext-apps package instead."
	}
	return p
}

// Check validates a schema against its draft's meta-schema. Compiling it would prove less: the
// compiler skips the definitions that the root does not reference.
func Check(file string, root any) problem.List {
	object, _ := root.(map[string]any)
	draft, _ := object["$schema"].(string)
	meta, err := newCompiler().Compile(draft)
	if draft == "" || err != nil {
		meta = newCompiler().MustCompile(jsonschema.Draft2020.URL())
	}
	var invalid *jsonschema.ValidationError
	// Most of a published schema is inlined copies. Only a fault needs them all, for its places.
	if meta.Validate(withoutCopies(root, map[uint64]bool{})) == nil || !errors.As(meta.Validate(root), &invalid) {
		return nil
	}
	var problems problem.List
	seen := map[string]bool{}
	var collect func(e *jsonschema.ValidationError)
	collect = func(e *jsonschema.ValidationError) {
		for _, cause := range e.Causes {
			collect(cause)
		}
		// A pattern that only ECMAScript can compile fails the format, and is valid all the same.
		if len(e.Causes) == 0 && !seen[e.InstanceLocation] && !strings.HasSuffix(e.KeywordLocation, "/format") {
			seen[e.InstanceLocation] = true
			problems = append(problems, problem.Problem{File: file, Place: "#" + instancePointer(e), Text: "not valid JSON Schema: " + e.Message})
		}
	}
	collect(invalid)
	return problems
}

// instancePointer returns the JSON Pointer of the value that failed, without the library's URL escapes.
func instancePointer(e *jsonschema.ValidationError) string {
	if pointer, err := url.PathUnescape(e.InstanceLocation); err == nil {
		return pointer
	}
	return e.InstanceLocation
}
