package tools

import "slices"

// appliedShapes returns the shapes of the other schemas that a subschema applies to its own value.
func (d *document) appliedShapes(pointer string, outer kinds) []*shape {
	node := members(d.nodes[pointer])
	shapes := func(pointers ...string) (parts []*shape) {
		for _, member := range pointers {
			parts = append(parts, d.at(member, outer))
		}
		return parts
	}
	parts := shapes(d.list(pointer, "allOf")...)
	for _, keyword := range []string{"anyOf", "oneOf"} {
		if choices := d.list(pointer, keyword); choices != nil {
			parts = append(parts, anyOf(shapes(choices...)...))
		}
	}
	if node["if"] != nil {
		then, otherwise := child(pointer, "then"), child(pointer, "else")
		if node["then"] != nil && node["else"] != nil {
			parts = append(parts, anyOf(shapes(then, otherwise)...))
		}
		if members(node["then"])["required"] != nil || members(node["else"])["required"] != nil {
			d.warn(child(pointer, "if"), "which keys are required depends on a condition, which tools.ts does not check",
				"To have it checked, write the cases as a oneOf.")
		}
	}
	if outer == 0 {
		outer = impliedKinds(node)
	}
	if outer&objects != 0 {
		parts = append(parts, d.conditionalKeys(pointer, outer))
	}
	return parts
}

// conditionalKeys admits the keys that a subschema mentions under a condition. Where the condition
// fails, their values may be anything.
func (d *document) conditionalKeys(pointer string, outer kinds) *shape {
	keys, seen := map[string]bool{}, map[string]bool{}
	var mention func(pointer string)
	conditions := func(pointer string) {
		node := members(d.nodes[pointer])
		for _, keyword := range []string{"if", "then", "else"} {
			mention(child(pointer, keyword))
		}
		for _, keyword := range []string{"dependencies", "dependentRequired", "dependentSchemas"} {
			for key, needs := range members(node[keyword]) {
				keys[key] = true
				for _, needed := range elements(needs) {
					keys[text(needed)] = true
				}
				mention(child(pointer, keyword, key))
			}
		}
	}
	mention = func(pointer string) {
		node := members(d.nodes[pointer])
		if node == nil || seen[pointer] {
			return
		}
		seen[pointer] = true
		for _, key := range slices.Concat(sortedKeys(members(node["properties"])), sortedKeys(requiredKeys(node))) {
			keys[key] = true
		}
		for _, next := range slices.Concat(d.list(pointer, "allOf"), d.list(pointer, "anyOf"), d.list(pointer, "oneOf")) {
			mention(next)
		}
		mention(d.targets[pointer])
		conditions(pointer)
	}
	conditions(pointer)

	s := &shape{form: object, kinds: objects}
	for _, key := range sortedKeys(keys) {
		if members(members(d.nodes[pointer])["properties"])[key] == nil {
			s.fields = append(s.fields, field{key: key, shape: unknown()})
		}
	}
	if s.fields == nil {
		return unknown()
	}
	choice := anyOf(s)
	for _, name := range []string{"string", "number", "boolean", "null"} {
		if kind := kindsByName[name]; outer&kind != 0 {
			choice.parts = append(choice.parts, &shape{text: name, kinds: kind})
		}
	}
	if outer&arrays != 0 {
		choice.parts = append(choice.parts, &shape{form: array, kinds: arrays, rest: unknown()})
	}
	return choice
}
