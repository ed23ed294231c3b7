// Package validate checks JSON-RPC frames against a repaired schema.
//
// It applies the keywords itself. The JSON Schema library that checks specs tries each branch of a
// union afresh, which is exponential on a recursive one, and expands every exponent.
package validate

import (
	"encoding/json"
	"maps"
	"regexp"
	"sync"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
)

// A rule is a JSON Schema object in which each $ref is a [schema.Link].
type rule = map[string]any

// A Validator holds a spec. It is safe for concurrent use.
type Validator struct {
	model    *model.Model
	rules    sync.Map // by node
	patterns sync.Map // by source
}

// New returns a validator for the messages of a model.
func New(m *model.Model) *Validator { return &Validator{model: m} }

func (v *Validator) rule(n *schema.Node) rule {
	r, ok := v.rules.Load(n)
	if !ok {
		r = describe(n)
		v.rules.Store(n, r)
	}
	return r.(rule)
}

// pattern returns nil for one that needs ECMAScript's engine.
func (v *Validator) pattern(source string) *regexp.Regexp {
	re, ok := v.patterns.Load(source)
	if !ok {
		re, _ = regexp.Compile(source)
		v.patterns.Store(source, re)
	}
	return re.(*regexp.Regexp)
}

func ref(n *schema.Node) rule { return rule{"$ref": schema.Link{Node: n}} }

// describe turns a repaired node back into JSON Schema. Every object is open, as real peers need.
func describe(n *schema.Node) rule {
	out := rule{}
	maps.Copy(out, n.Limits)
	switch n.Kind {
	case schema.Any:
	case schema.Never:
		out["not"] = true
	case schema.Ref:
		maps.Copy(out, ref(n.Target))
	case schema.AnyOf, schema.AllOf: // an AllOf is left where only a limit refers to it
		var members []any
		for _, member := range n.Members {
			members = append(members, ref(member))
		}
		if limit, ok := out[string(n.Kind)]; ok {
			out["allOf"] = append([]any{rule{string(n.Kind): limit}}, list(out["allOf"])...)
		}
		if n.Kind == schema.AllOf {
			members = append(members, list(out["allOf"])...)
		}
		out[string(n.Kind)] = members
	default:
		out["type"] = string(n.Kind)
	}
	if n.Values != nil {
		out["enum"] = allowedValues(n)
	}
	for keyword, part := range map[string]*schema.Node{"items": n.Items, "additionalProperties": n.Rest} {
		if part != nil && (part.Kind != schema.Any || part.Limits != nil) {
			out[keyword] = ref(part)
		}
	}
	properties, required := rule{}, []any{}
	for key, prop := range n.Props {
		properties[key] = ref(prop)
	}
	for _, key := range sortedKeys(n.Required) {
		if prop := n.Props[key]; prop == nil || prop.Default == "" { // else it may be absent on input
			required = append(required, key)
		}
	}
	out["properties"], out["required"] = properties, required
	return out
}

func allowedValues(n *schema.Node) []any {
	var values []any
	for _, value := range n.Values {
		switch n.Kind {
		case schema.String:
			values = append(values, value.Text)
		case schema.Boolean:
			values = append(values, value.Text == "true")
		default:
			values = append(values, json.Number(value.Text))
		}
	}
	return values
}
