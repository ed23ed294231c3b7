// Package validate checks JSON-RPC frames against a repaired schema.
package validate

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/jsonfile"
)

const schemaURL = "synapsegen:///repaired"

// A Validator holds a spec, compiled. It is safe for concurrent use.
type Validator struct {
	model    *model.Model
	nodes    []*schema.Node // each is a definition, named by its index, so errors lead back to it
	index    map[*schema.Node]int
	compiled map[*model.Type]*jsonschema.Schema
}

// New compiles the params and the result of every message.
func New(m *model.Model) (*Validator, error) {
	v := &Validator{model: m, index: map[*schema.Node]int{}, compiled: map[*model.Type]*jsonschema.Schema{}}
	var payloads []*model.Type
	for _, msg := range m.Messages {
		for _, t := range []*model.Type{msg.Params, msg.Result} {
			if t != nil {
				payloads = append(payloads, t)
				v.ref(t.Schema)
			}
		}
	}
	definitions := map[string]any{}
	for i := 0; i < len(v.nodes); i++ { // describing one adds its parts
		definitions[strconv.Itoa(i)] = v.describe(v.nodes[i])
	}
	compiler := schema.NewCompiler()
	document := jsonfile.Encode(map[string]any{"$schema": jsonschema.Draft2020.URL(), "$defs": definitions})
	if err := compiler.AddResource(schemaURL, bytes.NewReader(document)); err != nil {
		return nil, err
	}
	for _, t := range payloads {
		// A failed compile returns a partial schema that accepts too much, so it is never kept.
		compiled, err := compiler.Compile(schemaURL + v.ref(t.Schema)["$ref"])
		if err != nil {
			return nil, fmt.Errorf("compiling %s: %w", t, err)
		}
		v.compiled[t] = compiled
	}
	return v, nil
}

func (v *Validator) ref(n *schema.Node) map[string]string {
	if _, ok := v.index[n]; !ok {
		v.index[n], v.nodes = len(v.nodes), append(v.nodes, n)
	}
	return map[string]string{"$ref": fmt.Sprintf("#/$defs/%d", v.index[n])}
}

// describe turns a repaired node back into JSON Schema. Every object is open, as real peers need.
func (v *Validator) describe(n *schema.Node) map[string]any {
	out := map[string]any{}
	for keyword, value := range n.Limits {
		if pattern, ok := value.(string); keyword == "pattern" && ok {
			if _, err := regexp.Compile(pattern); err != nil {
				continue // it needs ECMAScript's engine
			}
		}
		if keyword != "format" {
			out[keyword] = value
		}
	}
	switch n.Kind {
	case schema.Any:
	case schema.Never:
		out["not"] = true
	case schema.Ref:
		out["$ref"] = v.ref(n.Target)["$ref"]
	case schema.AnyOf:
		var members []any
		for _, member := range n.Members {
			members = append(members, v.ref(member))
		}
		out["anyOf"] = members
	default:
		out["type"] = n.Kind
	}
	if n.Values != nil {
		out["enum"] = allowedValues(n)
	}
	if n.Items != nil {
		out["items"] = v.ref(n.Items)
	}
	if n.Rest != nil {
		out["additionalProperties"] = v.ref(n.Rest)
	}
	if len(n.Props) > 0 {
		properties := map[string]any{}
		for _, key := range n.PropKeys() {
			properties[key] = v.ref(n.Props[key])
		}
		out["properties"], out["required"] = properties, requiredKeys(n)
	}
	return out
}

func allowedValues(n *schema.Node) []any {
	var values []any
	for _, value := range n.Values {
		if n.Kind == schema.String {
			values = append(values, value.Text)
		} else {
			values = append(values, json.RawMessage(value.Text))
		}
	}
	return values
}

// requiredKeys leaves out those with a default, which may be absent on input.
func requiredKeys(n *schema.Node) []string {
	keys := []string{}
	for _, key := range n.PropKeys() {
		if n.Required[key] && n.Props[key].Default == "" {
			keys = append(keys, key)
		}
	}
	return keys
}
