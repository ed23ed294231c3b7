package tooltypes

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
)

type object = map[string]any

// A shape is a schema with a source of values. The values aim to be valid, but the validator decides.
type shape struct {
	schema object
	value  func() any
}

// A maker makes one tool's input schema.
type maker struct {
	*rand.Rand
	draft7 bool
	defs   object
	refs   []shape         // one for each finished definition
	names  int             // how many it has given out
	used   map[string]bool // the features in the schema
}

// features are what the schemas must exercise.
var features = []string{
	"nesting", "optional", "default", "closed", "nullable by type", "nullable by anyOf", "enum", "const",
	"anything", "narrowing", "array", "tuple by items", "tuple by prefixItems", "map", "patternProperties",
	"additionalProperties", "union", "anyOf beside properties", "oneOf beside properties", "allOf",
	"definition", "recursion",
}

func pick[T any](m *maker, choices ...T) T { return choices[m.IntN(len(choices))] }

func (m *maker) oneIn(n int) bool { return m.IntN(n) == 0 }

func (m *maker) among(schema object, values ...any) shape {
	return shape{schema, func() any { return pick(m, values...) }}
}

// name returns a new key, which is not always an identifier.
func (m *maker) name() string {
	m.names++
	return fmt.Sprintf(pick(m, "k%d", "k%d", "snake_%d", "with-dash%d", "%d"), m.names)
}

func (m *maker) input() shape {
	root := pick(m, m.record, m.record, m.record, m.extensible, m.variants, m.intersection)(3)
	root.schema["type"] = "object"
	if m.draft7 {
		root.schema["$schema"] = "http://json-schema.org/draft-07/schema#"
	}
	if len(m.defs) > 0 {
		root.schema[m.defsKeyword()] = m.defs
	}
	return root
}

func (m *maker) shape(depth int) shape {
	if depth <= 0 || m.oneIn(3) {
		return pick(m, m.scalar, m.scalar, m.literal, m.narrowed, m.anything)()
	}
	return pick(m, m.nested, m.nullable, m.array, m.tuple, m.dictionary, m.patterned, m.extensible,
		m.union, m.variants, m.intersection, m.reference, m.recursive)(depth - 1)
}

func (m *maker) scalar() shape {
	return pick(m,
		m.among(object{"type": "string"}, "", "text"),
		m.among(object{"type": "number"}, 0, -1.5),
		m.among(object{"type": "integer"}, 0, 42),
		m.among(object{"type": "boolean"}, true, false),
		m.among(object{"type": []any{"string", "number"}}, "text", 1.5),
	)
}

func (m *maker) literal() shape {
	values := pick(m, []any{"red", `a "b"\`, "é\n"}, []any{1, -2, 2.5}, []any{"auto", 0, true, nil})
	if m.oneIn(3) {
		m.used["const"] = true
		value := pick(m, values...)
		return m.among(object{"const": value}, value)
	}
	m.used["enum"] = true
	schema := object{"enum": values}
	if values[0] == "red" && m.oneIn(2) {
		schema["type"] = "string"
	}
	return m.among(schema, values...)
}

// narrowed has keywords that TypeScript cannot express, beside a type that must survive them.
func (m *maker) narrowed() shape {
	m.used["narrowing"] = true
	return pick(m,
		m.among(object{"type": "string", "minLength": 2, "pattern": "^a"}, "ab", "abc"),
		m.among(object{"type": "string", "format": "date"}, "2026-01-26"),
		m.among(object{"type": "string", "not": object{"const": "no"}}, "yes"),
		m.among(object{"type": "integer", "minimum": 1, "multipleOf": 2}, 2, 8),
		m.among(object{"type": "number", "if": object{"minimum": 0}, "then": object{"maximum": 9}}, -20, 3),
		m.among(object{"type": "array", "items": object{"type": "number"}, "uniqueItems": true, "contains": object{"const": 1}}, []any{1, 2}),
	)
}

func (m *maker) anything() shape {
	m.used["anything"] = true
	return pick(m,
		m.among(object{}, 1, nil, object{"free": 1}),
		m.among(object{"anyOf": []any{object{}, object{"type": "null"}}}, "text", nil, []any{1}),
		m.among(object{"type": "object", "properties": object{}}, object{}, object{"free": 1}),
		m.among(object{"type": "array"}, []any{}, []any{1, "text"}),
	)
}

// fields is an open object, whose first key is required if anchored.
func (m *maker) fields(depth int, anchored bool) shape {
	properties, required, shapes := object{}, []string{}, map[string]shape{}
	for i := range 1 + m.IntN(3) {
		key, field := m.name(), m.shape(depth)
		properties[key], shapes[key] = field.schema, field
		if anchored && i == 0 || m.oneIn(2) {
			required = append(required, key)
		} else {
			m.used["optional"] = true
			if m.oneIn(3) {
				m.used["default"] = true
				field.schema["default"] = field.value()
			}
		}
	}
	return shape{object{"type": "object", "properties": properties, "required": required}, func() any {
		value := object{}
		for _, key := range slices.Sorted(maps.Keys(shapes)) {
			if slices.Contains(required, key) || !m.oneIn(3) {
				value[key] = shapes[key].value()
			}
		}
		return value
	}}
}

func (m *maker) record(depth int) shape {
	s := m.fields(depth, false)
	if m.oneIn(3) {
		m.used["closed"] = true
		s.schema["additionalProperties"] = false
	}
	if m.oneIn(5) {
		m.used["narrowing"] = true
		maps.Copy(s.schema, pick(m, object{"maxProperties": 9}, object{"not": object{"required": []string{"banned"}}}))
	}
	return s
}

func (m *maker) nested(depth int) shape {
	m.used["nesting"] = true
	return m.record(depth)
}

func (m *maker) nullable(depth int) shape {
	s := pick(m, m.shape, m.nested, m.array)(depth)
	value := func() any {
		if m.oneIn(3) {
			return nil
		}
		return s.value()
	}
	if name, ok := s.schema["type"].(string); ok && m.oneIn(2) {
		m.used["nullable by type"] = true
		s.schema["type"] = []any{"null", name}
		return shape{s.schema, value}
	}
	m.used["nullable by anyOf"] = true
	return shape{object{"anyOf": []any{s.schema, object{"type": "null"}}}, value}
}

func (m *maker) several(s shape) []any {
	values := []any{}
	for range m.IntN(3) {
		values = append(values, s.value())
	}
	return values
}

func (m *maker) array(depth int) shape {
	m.used["array"] = true
	item := m.shape(depth)
	return shape{object{"type": "array", "items": item.schema}, func() any { return m.several(item) }}
}

func (m *maker) tuple(depth int) shape {
	head, tail := "prefixItems", "items"
	if m.draft7 {
		head, tail = "items", "additionalItems"
	}
	m.used["tuple by "+head] = true
	first, second := m.shape(depth), m.shape(depth)
	schema := object{"type": "array", head: []any{first.schema, second.schema}}
	least, rest := m.IntN(3), m.scalar()
	if least > 0 {
		schema["minItems"] = least
	}
	ending := pick(m, object{}, object{tail: rest.schema}, object{tail: false}, object{"maxItems": 2})
	maps.Copy(schema, ending)
	return shape{schema, func() any {
		values := []any{first.value(), second.value()}
		if m.oneIn(3) {
			return values[:least]
		}
		if ending[tail] == false || ending["maxItems"] != nil {
			return values
		}
		return append(values, m.several(rest)...)
	}}
}

// entries adds some keys that start with prefix to the values of base.
func (m *maker) entries(base func() any, prefix string, entry shape) func() any {
	return func() any {
		value := base().(object)
		for i, v := range m.several(entry) {
			value[fmt.Sprint(prefix, i)] = v
		}
		return value
	}
}

func empty() any { return object{} }

func (m *maker) dictionary(depth int) shape {
	m.used["map"] = true
	entry := m.shape(depth)
	schema := object{"type": "object", "additionalProperties": entry.schema}
	if m.oneIn(3) {
		schema["propertyNames"] = object{"type": "string", "minLength": 2}
	}
	return shape{schema, m.entries(empty, "entry", entry)}
}

func (m *maker) patterned(depth int) shape {
	m.used["patternProperties"] = true
	s := shape{object{"type": "object"}, empty}
	if m.oneIn(3) {
		s = m.fields(depth, false)
	}
	patterns := object{}
	for _, prefix := range []string{"x-", "y_"}[:1+m.IntN(2)] {
		entry := m.shape(depth)
		patterns["^"+prefix], s.value = entry.schema, m.entries(s.value, prefix, entry)
	}
	s.schema["patternProperties"] = patterns
	if m.oneIn(2) {
		s.schema["additionalProperties"] = false
	}
	return s
}

// extensible explicitly allows keys beside its properties.
func (m *maker) extensible(depth int) shape {
	m.used["additionalProperties"] = true
	s, extra := m.fields(depth, false), m.shape(depth-1)
	s.schema["additionalProperties"] = pick[any](m, extra.schema, extra.schema, true)
	return shape{s.schema, m.entries(s.value, "extra", extra)}
}

func (m *maker) either(keyword string, a, b shape) shape {
	return shape{object{keyword: []any{a.schema, b.schema}}, func() any { return pick(m, a, b).value() }}
}

func (m *maker) union(depth int) shape {
	m.used["union"] = true
	keyword := pick(m, "anyOf", "oneOf")
	if m.oneIn(2) {
		return m.either(keyword, m.fields(depth, true), m.fields(depth, true))
	}
	return m.either(keyword, m.scalar(), m.shape(depth))
}

// tagged is an object whose "kind" tells it from the other members of a union.
func (m *maker) tagged(depth int, tag string) shape {
	s := m.fields(depth, false)
	s.schema["properties"].(object)["kind"] = object{"const": tag}
	s.schema["required"] = append(s.schema["required"].([]string), "kind")
	if m.oneIn(2) {
		delete(s.schema, "type") // the parent has it
	}
	return shape{s.schema, merged(s.value, func() any { return object{"kind": tag} })}
}

// variants has a union beside its properties, whose members add keys or just require them.
func (m *maker) variants(depth int) shape {
	keyword := pick(m, "anyOf", "oneOf")
	m.used[keyword+" beside properties"] = true
	base := m.fields(depth-1, false)
	requiring := func() shape {
		key, field := m.name(), m.shape(depth-1)
		base.schema["properties"].(object)[key] = field.schema
		return shape{object{"required": []string{key}}, func() any { return object{key: field.value()} }}
	}
	var choice shape
	if m.oneIn(2) {
		choice = m.either(keyword, requiring(), requiring())
	} else {
		choice = m.either(keyword, m.tagged(depth-1, "a"), m.tagged(depth-1, "b"))
	}
	maps.Copy(base.schema, choice.schema)
	return shape{base.schema, merged(base.value, choice.value)}
}

func merged(a, b func() any) func() any {
	return func() any {
		value := a().(object)
		maps.Copy(value, b().(object))
		return value
	}
}

func (m *maker) intersection(depth int) shape {
	m.used["allOf"] = true
	a, b := m.fields(depth-1, false), m.fields(depth-1, false)
	if m.oneIn(2) {
		a = m.define(m.definitionName(), a)
	}
	schema := object{"allOf": []any{a.schema, b.schema}}
	if m.oneIn(2) {
		schema = b.schema
		schema["allOf"] = []any{a.schema}
	}
	return shape{schema, merged(a.value, b.value)}
}

func (m *maker) defsKeyword() string {
	if m.draft7 {
		return "definitions"
	}
	return "$defs"
}

// definitionName repeats from tool to tool, so that one name stands for different shapes.
func (m *maker) definitionName() string {
	name := fmt.Sprint("Def", len(m.defs))
	m.defs[name] = nil
	return name
}

func (m *maker) ref(name string) object { return object{"$ref": "#/" + m.defsKeyword() + "/" + name} }

func (m *maker) define(name string, s shape) shape {
	m.used["definition"] = true
	m.defs[name] = s.schema
	m.refs = append(m.refs, shape{m.ref(name), s.value})
	return shape{m.ref(name), s.value}
}

func (m *maker) reference(depth int) shape {
	if len(m.refs) > 0 && m.oneIn(2) {
		s := pick(m, m.refs...)
		return shape{maps.Clone(s.schema), s.value}
	}
	return m.define(m.definitionName(), m.shape(depth))
}

// recursive refers to itself through a key, an array or a map, from an object or from a union.
func (m *maker) recursive(depth int) shape {
	m.used["recursion"] = true
	name := m.definitionName()
	var s shape
	var wrap func(inner any) any
	link, hold := m.ref(name), func(inner any) any { return inner }
	through := m.IntN(3)
	switch through {
	case 1:
		link, hold = object{"type": "array", "items": link}, func(inner any) any { return []any{inner} }
	case 2:
		link, hold = object{"type": "object", "additionalProperties": link}, func(inner any) any { return object{"entry": inner} }
	}
	if through > 0 && m.oneIn(2) {
		s, wrap = m.scalar(), hold
		s.schema = object{"anyOf": []any{s.schema, link}}
	} else {
		s = m.record(depth)
		s.schema["properties"].(object)["next"] = link
		wrap = func(inner any) any { return merged(s.value, func() any { return object{"next": hold(inner)} })() }
	}
	return m.define(name, shape{s.schema, func() any {
		value := s.value()
		for range m.IntN(3) {
			value = wrap(value)
		}
		return value
	}})
}
