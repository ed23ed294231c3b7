package drawing

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// A Schema is a JSON Schema, or a part of one, as far as a form needs it. What it cannot follow, it does not judge.
// It is for one goroutine.
type Schema struct {
	root       any
	keywords   map[string]any // with those of the schemas that it stands for
	properties map[string]*Schema
}

// ReadSchema takes what is missing, or is no schema, for a schema that says nothing.
func ReadSchema(data []byte) *Schema {
	s := &Schema{}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(&s.root)
	return s.part(s.root)
}

// maxWrappers bounds a schema that refers to itself.
const maxWrappers = 16

// part follows a local $ref, and an allOf, anyOf or oneOf that has only one schema apart from null.
func (s *Schema) part(node any) *Schema {
	part := &Schema{s.root, map[string]any{}, map[string]*Schema{}}
	for range maxWrappers {
		keywords, _ := node.(map[string]any)
		outer := part.keywords
		part.keywords, node = map[string]any{}, s.target(keywords["$ref"])
		maps.Copy(part.keywords, keywords)
		for _, name := range combinators {
			if branches := slices.DeleteFunc(slices.Clone(listOf(keywords[name])), isNull); len(branches) == 1 {
				node = branches[0]
				delete(part.keywords, name)
			}
		}
		maps.Copy(part.keywords, outer)
		if own, hasOwn := keywords["properties"].(map[string]any); hasOwn {
			all, _ := outer["properties"].(map[string]any)
			own = maps.Clone(own)
			maps.Copy(own, all)
			part.keywords["properties"] = own
		}
		if node == nil {
			break
		}
	}
	return part
}

var combinators = []string{"allOf", "anyOf", "oneOf"}

func isNull(node any) bool { return memberOf(node, "type") == "null" }

// target returns what a local $ref refers to, or nil.
func (s *Schema) target(ref any) any {
	text, _ := ref.(string)
	address, err := url.Parse(text)
	if err != nil || text != "#" && !strings.HasPrefix(text, "#/") {
		return nil
	}
	node := s.root
	for _, name := range strings.Split(address.Fragment, "/")[1:] {
		node = memberOf(node, strings.ReplaceAll(strings.ReplaceAll(name, "~1", "/"), "~0", "~"))
	}
	return node
}

// At returns the schema of the member at a path of keys.
func (s *Schema) At(path []string) *Schema {
	for _, key := range path {
		if s.properties[key] == nil {
			s.properties[key] = s.part(memberOf(s.keywords["properties"], key))
		}
		s = s.properties[key]
	}
	return s
}

// Required returns the keys that an object must have.
func (s *Schema) Required() (keys []string) {
	for _, item := range listOf(s.keywords["required"]) {
		if key, isText := item.(string); isText {
			keys = append(keys, key)
		}
	}
	return keys
}

// Requires reports whether the member at a path must be in its object.
func (s *Schema) Requires(path []string) bool {
	last := len(path) - 1
	return slices.Contains(s.At(path[:last]).Required(), path[last])
}

// HasDefault reports whether the schema gives a value for when there is none.
func (s *Schema) HasDefault() bool { return s.keywords["default"] != nil }

// Lacks reports whether an object on a path lists its members, and the path's key is not among them.
func (s *Schema) Lacks(path []string) bool {
	if len(path) == 0 {
		return false
	}
	properties, _ := s.keywords["properties"].(map[string]any)
	if properties[path[0]] != nil {
		return s.At(path[:1]).Lacks(path[1:])
	}
	hasOthers := slices.ContainsFunc(append(combinators, "patternProperties"), func(name string) bool { return s.keywords[name] != nil })
	others := s.keywords["additionalProperties"]
	return !hasOthers && (others == false || others == nil && len(properties) > 0)
}

func (s *Schema) text(keyword string) string {
	text, _ := s.keywords[keyword].(string)
	return text
}

// number returns "" if there is none.
func (s *Schema) number(keyword string) json.Number {
	n, _ := s.keywords[keyword].(json.Number)
	return n
}

// choices returns the values of an enum, or of the branches of a union if each has its own.
func (s *Schema) choices() (choices []Choice) {
	values := listOf(s.keywords["enum"])
	if value := s.keywords["const"]; value != nil {
		values = []any{value}
	}
	for _, value := range values {
		if value != nil {
			choices = append(choices, ChoiceOf(value))
		}
	}
	if len(choices) > 0 {
		return choices
	}
	for _, branch := range slices.DeleteFunc(slices.Concat(listOf(s.keywords["oneOf"]), listOf(s.keywords["anyOf"])), isNull) {
		branch := s.part(branch)
		if branch.keywords["const"] == nil {
			return nil
		}
		choice := ChoiceOf(branch.keywords["const"])
		choice.Label = cmp.Or(branch.text("title"), choice.Label)
		choices = append(choices, choice)
	}
	return choices
}

func memberOf(node any, key string) any {
	members, _ := node.(map[string]any)
	return members[key]
}

func listOf(node any) []any {
	items, _ := node.([]any)
	return items
}
