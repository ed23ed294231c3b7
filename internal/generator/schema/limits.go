package schema

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// bounds narrow the values of a type. Validation enforces them, and generated types do not.
var bounds = strings.Fields(`dependentRequired exclusiveMaximum exclusiveMinimum format maxContains maxItems
	maxLength maxProperties maximum minContains minItems minLength minProperties minimum multipleOf pattern uniqueItems`)

// conditions are bounds that hold schemas. Those are never repaired: they make no type, and a
// repair that admits more would make "not" admit less.
var conditions = strings.Fields(`contains dependencies dependentSchemas else if not then unevaluatedItems unevaluatedProperties`)

// A Link is the value of a $ref in a limit.
type Link struct {
	Text string
	Node *Node
}

// MarshalJSON writes the reference as the schema has it.
func (l Link) MarshalJSON() ([]byte, error) { return json.Marshal(l.Text) }

func (p *parser) limits(pointer string, object map[string]any) map[string]any {
	var limits map[string]any
	for keyword, value := range object {
		if slices.Contains(bounds, keyword) || isCondition(keyword, value) || isChoiceOfConditions(keyword, value) {
			if limits == nil {
				limits = map[string]any{}
			}
			limits[keyword] = p.link(pointer, keyword, value)
		}
	}
	return limits
}

// isCondition leaves out what only closes an object, since peers may send more.
func isCondition(keyword string, value any) bool {
	return slices.Contains(conditions, keyword) && (keyword != "unevaluatedProperties" || value != false)
}

// isChoiceOfConditions reports whether a union has a member that says nothing but conditions.
// That member admits any type, so the union narrows values alone.
func isChoiceOfConditions(keyword string, value any) bool {
	members, _ := value.([]any)
	return (keyword == "anyOf" || keyword == "oneOf") && slices.ContainsFunc(members, func(member any) bool {
		object, _ := member.(map[string]any)
		found := false
		for keyword, value := range object {
			if slices.Contains([]string{"$ref", "allOf", "anyOf", "const", "enum", "oneOf"}, keyword) {
				return false
			}
			found = found || isCondition(keyword, value)
		}
		return found && declaredKinds(object) == nil && !isEmpty(object["not"])
	})
}

// link returns a keyword's value with a Link for each reference, and without descriptions, so that
// new wording is no change to the limit.
func (p *parser) link(parent, keyword string, value any) any {
	pointer := parent + "/" + escaper.Replace(keyword)
	switch keyword {
	case "$dynamicRef", "$recursiveRef":
		p.refuse(pointer, keyword)
	case "$ref":
		if to, ok := value.(string); ok {
			n := &Node{Place: Place{p.file, parent}}
			p.refs = append(p.refs, reference{node: n, to: to, inLimit: true})
			return Link{to, n}
		}
	case "dependencies", "dependentSchemas", "patternProperties", "properties":
		parts, _ := value.(map[string]any)
		linked := map[string]any{}
		for key, part := range parts {
			linked[key] = p.linkSchema(pointer+"/"+escaper.Replace(key), part)
		}
		return linked
	case "const", "default", "dependentRequired", "enum":
	default:
		return p.linkSchema(pointer, value)
	}
	return value
}

func (p *parser) linkSchema(pointer string, raw any) any {
	switch raw := raw.(type) {
	case []any:
		linked := make([]any, len(raw))
		for i, part := range raw {
			linked[i] = p.linkSchema(fmt.Sprintf("%s/%d", pointer, i), part)
		}
		return linked
	case map[string]any:
		linked := map[string]any{}
		for keyword, value := range raw {
			if !slices.Contains([]string{"$comment", "$defs", "definitions", "description", "examples", "title"}, keyword) {
				linked[keyword] = p.link(pointer, keyword, value)
			}
		}
		return linked
	}
	return raw
}

// JoinLimits returns the limits of values that meet both a and b. Where both have a keyword, b's
// goes under allOf.
func JoinLimits(a, b map[string]any) map[string]any {
	if len(a) == 0 {
		return b
	}
	joined, own := maps.Clone(a), clauses(a)
	more, _ := a["allOf"].([]any)
	add := func(clause any) {
		if !slices.ContainsFunc(more, func(other any) bool { return reflect.DeepEqual(other, clause) }) {
			more = append(slices.Clip(more), clause)
			joined["allOf"] = more
		}
	}
	others := clauses(b)
	for _, lead := range slices.Sorted(maps.Keys(others)) {
		switch clause := others[lead]; {
		case lead == "allOf":
			for _, nested := range clause[lead].([]any) {
				add(nested)
			}
		// Under allOf, an unevaluated keyword would not see the keys and items beside it.
		case own[lead] == nil || strings.HasPrefix(lead, "unevaluated"):
			maps.Copy(joined, clause)
		case !reflect.DeepEqual(own[lead], clause):
			add(clause)
		}
	}
	return joined
}

// clauses groups the keywords that only mean something together, by the one that leads them.
func clauses(limits map[string]any) map[string]map[string]any {
	grouped := map[string]map[string]any{}
	for keyword, value := range limits {
		lead := keyword
		switch keyword {
		case "then", "else":
			lead = "if"
		case "minContains", "maxContains":
			lead = "contains"
		}
		if grouped[lead] == nil {
			grouped[lead] = map[string]any{}
		}
		grouped[lead][keyword] = value
	}
	return grouped
}
