package validate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/schema"
)

// A place is a value in a frame. It remembers how it fared against each node, so that no union or
// condition checks it twice.
type place struct {
	value    any
	parent   *place
	step     string // a key or an index
	parts    map[string]*place
	outcomes map[*schema.Node]outcome
}

func (p *place) part(step string, value any) *place {
	if p.parts == nil {
		p.parts = map[string]*place{}
	}
	if p.parts[step] == nil {
		p.parts[step] = &place{value: value, parent: p, step: step}
	}
	return p.parts[step]
}

// An outcome is how a value fared against a rule.
type outcome struct {
	failures  []failure
	evaluated []*place // the parts that the rule spoke of
}

func (o outcome) passed() bool { return len(o.failures) == 0 }

func (o *outcome) include(other outcome) {
	o.failures, o.evaluated = append(o.failures, other.failures...), append(o.evaluated, other.evaluated...)
}

func (o *outcome) fail(p *place, keyword, format string, args ...any) {
	o.failures = append(o.failures, failure{at: p, keyword: keyword, text: fmt.Sprintf(format, args...)})
}

func (v *Validator) applyNode(n *schema.Node, p *place) outcome {
	o, ok := p.outcomes[n]
	if ok {
		return o
	}
	if p.outcomes == nil {
		p.outcomes = map[*schema.Node]outcome{}
	}
	p.outcomes[n] = o // a condition may refer to the node that it stands in
	o = v.apply(v.rule(n), p)
	o.failures = distinct(o.failures, func(f failure) any { return [4]any{f.at, f.keyword, f.text, strings.Join(f.want, " ")} })
	o.evaluated = distinct(o.evaluated, func(part *place) any { return part })
	p.outcomes[n] = o
	return o
}

// apply checks a value against a rule, true or false. A missing rule admits anything.
func (v *Validator) apply(raw any, p *place) (o outcome) {
	r, ok := raw.(rule)
	if !ok {
		if raw == false {
			o.fail(p, "false", forbidden)
		}
		return o
	}
	if o.checkType(r, p); !o.passed() {
		return o
	}
	if link, ok := r["$ref"].(schema.Link); ok {
		o.include(v.applyNode(link.Node, p))
	}
	v.checkBounds(&o, r, p)
	v.applyChoices(&o, r, p)
	v.applyConditions(&o, r, p)
	switch value := p.value.(type) {
	case map[string]any:
		v.applyToObject(&o, r, p, value)
	case []any:
		v.applyToArray(&o, r, p, value)
	}
	return o
}

func (v *Validator) applyToPart(o *outcome, r any, part *place) {
	o.failures, o.evaluated = append(o.failures, v.apply(r, part).failures...), append(o.evaluated, part)
}

func (v *Validator) applyChoices(o *outcome, r rule, p *place) {
	for _, member := range list(r["allOf"]) {
		o.include(v.apply(member, p))
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		var failed [][]failure
		members := list(r[keyword])
		for _, member := range members {
			if branch := v.apply(member, p); branch.passed() {
				o.include(branch)
			} else {
				failed = append(failed, branch.failures)
			}
		}
		if fits := len(members) - len(failed); fits == 0 && failed != nil {
			o.failures = append(o.failures, intendedBranch(failed, p)...)
		} else if fits > 1 && keyword == "oneOf" {
			o.fail(p, keyword, "It fits %d of the spec's choices, and must fit exactly one.", fits)
		}
	}
}

func (v *Validator) applyConditions(o *outcome, r rule, p *place) {
	if r["not"] == true {
		o.fail(p, "false", forbidden)
	} else if not, ok := r["not"]; ok && v.apply(not, p).passed() {
		o.fail(p, "not", "It must not match %s.", showRule(not))
	}
	condition, ok := r["if"]
	if !ok {
		return
	}
	if test := v.apply(condition, p); test.passed() {
		o.include(test)
		o.include(withReason(v.apply(r["then"], p), p.name()+" matches "+showRule(condition)))
	} else {
		o.include(withReason(v.apply(r["else"], p), p.name()+" does not match "+showRule(condition)))
	}
}

func (v *Validator) applyToObject(o *outcome, r rule, p *place, object map[string]any) {
	o.include(require(r["required"], p, object))
	for _, keyword := range []string{"dependencies", "dependentRequired", "dependentSchemas"} {
		dependents, _ := r[keyword].(rule)
		for _, key := range sortedKeys(dependents) {
			if _, present := object[key]; present { // a dependent is a list of keys or a rule
				reason := p.name() + " has " + show(key)
				o.include(withReason(require(dependents[key], p, object), reason))
				o.include(withReason(v.apply(dependents[key], p), reason))
			}
		}
	}
	properties, _ := r["properties"].(rule)
	patterns, _ := r["patternProperties"].(rule)
	var parts []*place
	for _, key := range sortedKeys(object) {
		part, before := p.part(key, object[key]), len(o.evaluated)
		parts = append(parts, part)
		if property, ok := properties[key]; ok {
			v.applyToPart(o, property, part)
		}
		for _, source := range sortedKeys(patterns) {
			if re := v.pattern(source); re != nil && re.MatchString(key) {
				v.applyToPart(o, patterns[source], part)
			}
		}
		if rest, ok := r["additionalProperties"]; ok && len(o.evaluated) == before {
			v.applyToPart(o, rest, part)
		}
		if names, ok := r["propertyNames"]; ok && !v.apply(names, &place{value: key}).passed() {
			o.fail(part, "propertyNames", "The name of this key must match %s.", showRule(names))
		}
	}
	v.applyToUnevaluated(o, r["unevaluatedProperties"], parts)
}

func require(keys any, p *place, object map[string]any) (o outcome) {
	for _, key := range list(keys) {
		name, _ := key.(string)
		if _, present := object[name]; !present {
			o.failures = append(o.failures, failure{at: p.part(name, nil), keyword: "required", want: []string{show(name)}})
		}
	}
	return o
}

func (v *Validator) applyToArray(o *outcome, r rule, p *place, items []any) {
	first, rest := list(r["prefixItems"]), r["items"]
	if tuple, ok := rest.([]any); ok { // draft-07
		first, rest = tuple, r["additionalItems"]
	}
	wanted, counts := r["contains"]
	found := 0
	var parts []*place
	for i, item := range items {
		part := p.part(strconv.Itoa(i), item)
		parts = append(parts, part)
		if i < len(first) {
			v.applyToPart(o, first[i], part)
		} else if rest != nil {
			v.applyToPart(o, rest, part)
		}
		if counts && v.apply(wanted, part).passed() {
			found, o.evaluated = found+1, append(o.evaluated, part)
		}
	}
	least, ok := number(r["minContains"])
	if !ok {
		least = 1
	}
	if counts && float64(found) < least {
		o.fail(p, "contains", "At least %v of its items must match %s, not %d.", least, showRule(wanted), found)
	}
	if most, ok := number(r["maxContains"]); ok && counts && float64(found) > most {
		o.fail(p, "contains", "At most %v of its items may match %s, not %d.", most, showRule(wanted), found)
	}
	v.applyToUnevaluated(o, r["unevaluatedItems"], parts)
}

func (v *Validator) applyToUnevaluated(o *outcome, r any, parts []*place) {
	if r == nil {
		return
	}
	evaluated := map[*place]bool{}
	for _, part := range o.evaluated {
		evaluated[part] = true
	}
	for _, part := range parts {
		if !evaluated[part] {
			v.applyToPart(o, r, part)
		}
	}
}

func distinct[T any](all []T, key func(T) any) []T {
	if len(all) < 2 {
		return all
	}
	seen := map[any]bool{}
	return slices.DeleteFunc(all, func(item T) bool {
		k := key(item)
		repeated := seen[k]
		seen[k] = true
		return repeated
	})
}

func list(raw any) []any {
	items, _ := raw.([]any)
	return items
}

func sortedKeys[T any](m map[string]T) []string {
	if len(m) == 0 { // most are, and sorting allocates
		return nil
	}
	return slices.Sorted(maps.Keys(m))
}
