package tools

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/synapsegen/synapsegen/internal/generator/typescript"
)

var kindsByName = map[string]kinds{
	"string": strs, "number": numbers, "integer": numbers, "boolean": booleans, "array": arrays, "object": objects, "null": nulls,
}

// read gives each declaration its shape, and returns them in the order of their pointers.
func (d *document) read() []*declaration {
	var all []*declaration
	for _, pointer := range sortedKeys(d.declared) {
		d.declared[pointer].shape = d.translate(pointer, 0)
		all = append(all, d.declared[pointer])
	}
	d.breakCycles(all)
	simplifyAll(all)
	return all
}

// at returns the shape of a subschema. outer holds the JSON types, if any, that the schemas which
// apply it to their own value have declared.
func (d *document) at(pointer string, outer kinds) *shape {
	if target := d.declared[pointer]; target != nil {
		return &shape{form: reference, target: target}
	}
	return d.translate(pointer, outer)
}

// under returns the shape under the first of the keywords that a subschema has, or nil.
func (d *document) under(pointer string, keywords ...string) *shape {
	for _, keyword := range keywords {
		if d.nodes[child(pointer, keyword)] != nil {
			return d.at(child(pointer, keyword), 0)
		}
	}
	return nil
}

// translate intersects what each keyword says, so that one which TypeScript cannot express costs
// nothing but itself.
func (d *document) translate(pointer string, outer kinds) *shape {
	raw := d.nodes[pointer]
	node, ok := raw.(map[string]any)
	switch {
	case raw == true:
		return unknown()
	case raw == false, allowsAll(node["not"]):
		return never()
	case !ok:
		return d.giveUp(pointer, "not a schema")
	}
	all := allOf()
	if target, ok := d.targets[pointer]; ok {
		all.parts = append(all.parts, d.at(target, 0))
	}
	if node["$ref"] == nil || !olderDraft.MatchString(text(members(d.root)["$schema"])) {
		declared := d.declaredKinds(pointer)
		if declared != 0 {
			outer = declared
		}
		all.parts = append(all.parts, d.readOwnKeywords(pointer, declared, outer))
		all.parts = append(all.parts, d.appliedShapes(pointer, outer)...)
	}
	if node["nullable"] == true {
		return anyOf(all, null())
	}
	return all
}

func allowsAll(raw any) bool {
	node, ok := raw.(map[string]any)
	return raw == true || ok && len(node) == 0
}

// declaredKinds reads the type keyword. It returns none if that is missing or wrong.
func (d *document) declaredKinds(pointer string) (declared kinds) {
	names := members(d.nodes[pointer])["type"]
	if _, isList := names.([]any); !isList && names != nil {
		names = []any{names}
	}
	for _, name := range elements(names) {
		kind := kindsByName[text(name)]
		if kind == 0 {
			d.warn(child(pointer, "type"), fmt.Sprintf("%q is not a JSON type", fmt.Sprint(name)), "It is ignored in tools.ts.")
			return 0
		}
		declared |= kind
	}
	return declared
}

// impliedKinds are the JSON types whose keywords a schema uses.
func impliedKinds(node map[string]any) (implied kinds) {
	for keyword := range node {
		switch keyword {
		case "properties", "required", "additionalProperties", "patternProperties", "propertyNames":
			implied |= objects
		case "items", "prefixItems":
			implied |= arrays
		}
	}
	return implied
}

// readOwnKeywords reads const, enum, type and the keywords of objects and arrays.
func (d *document) readOwnKeywords(pointer string, declared, outer kinds) *shape {
	node := members(d.nodes[pointer])
	values, listed := node["enum"].([]any)
	if value, ok := node["const"]; ok {
		values, listed = []any{value}, true
	}
	choice := anyOf()
	if listed {
		for _, value := range values {
			if s := constant(value); declared == 0 || s.kinds&declared != 0 {
				choice.parts = append(choice.parts, s)
			}
		}
		return choice
	}
	allowed := impliedKinds(node)
	if declared == 0 && allowed == 0 {
		return unknown()
	}
	if outer != 0 {
		allowed = outer
	}
	for _, name := range []string{"string", "number", "boolean", "array", "object", "null"} {
		switch kind := kindsByName[name]; allowed & kind {
		case 0:
		case arrays:
			choice.parts = append(choice.parts, d.array(pointer))
		case objects:
			choice.parts = append(choice.parts, d.object(pointer))
		default:
			choice.parts = append(choice.parts, &shape{text: name, kinds: kind})
		}
	}
	return choice
}

// constant returns the type whose only value is the given one.
func constant(value any) *shape {
	switch value := value.(type) {
	case string:
		return &shape{form: literal, kinds: strs, text: typescript.Quote(value)}
	case bool:
		return &shape{form: literal, kinds: booleans, text: strconv.FormatBool(value)}
	case json.Number:
		f, _ := value.Float64()
		if math.IsInf(f, 0) {
			return &shape{text: "number", kinds: numbers}
		}
		digits, _ := json.Marshal(f) // as JavaScript writes it
		return &shape{form: literal, kinds: numbers, text: string(digits)}
	case []any:
		s := &shape{form: array, kinds: arrays, least: len(value)}
		for _, item := range value {
			s.parts = append(s.parts, constant(item))
		}
		return s
	case map[string]any:
		s := &shape{form: object, kinds: objects, closed: true}
		for _, key := range sortedKeys(value) {
			s.fields = append(s.fields, field{key: key, required: true, shape: constant(value[key])})
		}
		if len(value) == 0 {
			s.rest = never()
		}
		return s
	}
	return null()
}

func (d *document) array(pointer string) *shape {
	node := members(d.nodes[pointer])
	leading, rest := d.list(pointer, "prefixItems"), "items"
	if _, isList := node["items"].([]any); isList {
		leading, rest = d.list(pointer, "items"), "additionalItems"
	}
	s := &shape{form: array, kinds: arrays, rest: d.under(pointer, rest)}
	if s.rest == nil && !appliesOthers(node) && node["contains"] == nil {
		s.rest = d.under(pointer, "unevaluatedItems")
	}
	switch most, bounded := count(node["maxItems"]); {
	case bounded && most <= len(leading) && len(leading) > 0:
		leading, s.rest = leading[:most], nil
	case s.rest == nil:
		s.rest = unknown()
	case s.rest.is("never"):
		s.rest = nil
	}
	for _, item := range leading {
		s.parts = append(s.parts, d.at(item, 0))
	}
	least, _ := count(node["minItems"])
	s.least = min(least, len(s.parts))
	return s
}

func appliesOthers(node map[string]any) bool {
	return slices.ContainsFunc([]string{"$ref", "allOf", "anyOf", "oneOf", "if"}, func(keyword string) bool { return node[keyword] != nil })
}

func count(raw any) (int, bool) {
	number, _ := raw.(json.Number)
	f, err := number.Float64()
	return int(min(max(f, 0), math.MaxInt32)), err == nil
}

func (d *document) object(pointer string) *shape {
	node := members(d.nodes[pointer])
	s := &shape{form: object, kinds: objects, keys: d.under(pointer, "propertyNames")}
	others := d.under(pointer, "additionalProperties", "unevaluatedProperties")
	if others != nil && others.is("never") {
		s.closed, others = true, nil
	}
	s.rest, s.partial = others, node["additionalProperties"] == nil

	patterns := sortedKeys(members(node["patternProperties"]))
	matchers, values := make([]*regexp.Regexp, len(patterns)), make([]*shape, len(patterns))
	for i, pattern := range patterns {
		matchers[i], _ = regexp.Compile(pattern) // nil if only ECMAScript can compile it
		values[i] = d.at(child(pointer, "patternProperties", pattern), 0)
	}
	if len(values) > 0 {
		if s.rest = anyOf(values...); others != nil {
			s.rest = anyOf(s.rest, others)
		}
	}
	// unlisted returns the type of a key that is not among the properties.
	unlisted := func(key string) *shape {
		for i, matcher := range matchers {
			if matcher == nil {
				return unknown()
			} else if matcher.MatchString(key) {
				return values[i]
			}
		}
		if others == nil || s.partial {
			return unknown()
		}
		return others
	}

	properties, required := members(node["properties"]), requiredKeys(node)
	for _, key := range sortedKeys(properties) {
		at := child(pointer, "properties", key)
		doc, deprecated := d.describe(at)
		s.fields = append(s.fields, field{key: key, doc: doc, deprecated: deprecated, required: required[key], shape: d.at(at, 0)})
	}
	for _, key := range sortedKeys(required) {
		if _, listed := properties[key]; !listed {
			s.fields = append(s.fields, field{key: key, required: true, shape: unlisted(key)})
		}
	}
	return s
}

func requiredKeys(node map[string]any) map[string]bool {
	required := map[string]bool{}
	for _, key := range elements(node["required"]) {
		required[fmt.Sprint(key)] = true
	}
	return required
}
