package validate

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/jsonfile"
	"github.com/synapsegen/synapsegen/internal/report"
)

// A failure is one keyword that a value did not meet.
type failure struct {
	keyword string
	steps   []string // to the value
	value   any
	want    []string // the types, values or keys that would have done
	detail  string
}

// check validates the member of a frame that has the name root.
func (v *Validator) check(t *model.Type, root string, value any) (findings []report.Fault) {
	defer func() {
		if recover() != nil { // the library panics on a number such as 1e9999999
			findings = []report.Fault{{Path: root, Text: "It holds a number that is too large to check."}}
		}
	}()
	var invalid *jsonschema.ValidationError
	if !errors.As(v.compiled[t].Validate(value), &invalid) {
		return nil
	}
	for _, f := range v.failures(invalid, value) {
		if f.keyword == "required" && len(f.want) > 1 { // any of several keys would do
			f.steps = f.steps[:len(f.steps)-1]
		}
		findings = append(findings, report.Fault{Path: path(root, value, f.steps), Text: f.sentence()})
	}
	slices.SortStableFunc(findings, func(a, b report.Fault) int { return strings.Compare(a.Path, b.Path) })
	return findings
}

func (v *Validator) failures(e *jsonschema.ValidationError, root any) []failure {
	location := strings.Split(e.AbsoluteKeywordLocation, "/")
	f := failure{keyword: location[len(location)-1], steps: schema.Segments(schema.InstancePointer(e)), detail: e.Message}
	f.value = at(root, f.steps)
	if len(e.Causes) > 0 {
		var branches [][]failure
		for _, cause := range e.Causes {
			branches = append(branches, v.failures(cause, root))
		}
		if f.keyword == "anyOf" {
			return intended(branches, len(f.steps))
		}
		return slices.Concat(branches...)
	}
	i, _ := strconv.Atoi(location[len(location)-2])
	switch n := v.nodes[i]; f.keyword {
	case "type":
		f.want = []string{article(string(n.Kind))}
	case "enum":
		for _, value := range allowedValues(n) {
			f.want = append(f.want, show(value))
		}
	case "required":
		var all []failure
		for _, key := range requiredKeys(n) {
			if _, present := f.value.(map[string]any)[key]; !present {
				all = append(all, failure{keyword: f.keyword, steps: append(slices.Clip(f.steps), key), want: []string{show(key)}})
			}
		}
		return all
	}
	return []failure{f}
}

// intended picks, of a union's branches, the one that the sender meant: of the right type, with
// the right tag, and the fewest faults. Branches that tie on one fault are told as one.
func intended(branches [][]failure, depth int) []failure {
	const wrongType, wrongTag = 2000, 1000
	distance := func(branch []failure) int {
		for _, f := range branch {
			if f.keyword == "type" && len(f.steps) == depth {
				return wrongType
			}
		}
		if i := slices.IndexFunc(branch, func(f failure) bool { return isTagFault(f, depth) }); i >= 0 {
			branch[0] = branch[i]
			return wrongTag
		}
		return min(len(branch), wrongTag-1)
	}
	slices.SortStableFunc(branches, func(a, b []failure) int { return distance(a) - distance(b) })
	best, least := branches[0], distance(branches[0])
	if least >= wrongTag {
		best = best[:1]
	}
	for _, other := range branches[1:] {
		if distance(other) == least && len(best) == 1 && other[0].keyword == best[0].keyword && len(other[0].steps) == len(best[0].steps) {
			for _, want := range other[0].want {
				if !slices.Contains(best[0].want, want) {
					best[0].want = append(best[0].want, want)
				}
			}
		}
	}
	return best
}

func isTagFault(f failure, depth int) bool {
	return f.keyword == "enum" && len(f.want) == 1 && len(f.steps) == depth+1
}

func (f failure) sentence() string {
	switch f.keyword {
	case "type":
		return fmt.Sprintf("It must be %s, not %s.", either(f.want), kindOf(f.value))
	case "enum":
		return fmt.Sprintf("It must be %s, not %s.", either(f.want), show(f.value))
	case "required":
		if len(f.want) > 1 {
			return fmt.Sprintf("It needs %s.", either(f.want))
		}
		return missing
	case "not":
		return "This key is not allowed here."
	case "pattern":
		return fmt.Sprintf("%s is not in the form that the spec requires.", show(f.value))
	}
	return fmt.Sprintf("It breaks the spec's %s: %s.", f.keyword, f.detail)
}

const missing = "It is required but missing."

func either(choices []string) string {
	const most = 8
	if len(choices) > most {
		choices = append(slices.Clip(choices[:most]), fmt.Sprintf("one of %d more", len(choices)-most))
	}
	if last := len(choices) - 1; last > 0 {
		return strings.Join(choices[:last], ", ") + " or " + choices[last]
	}
	return choices[0]
}

func article(kind string) string {
	switch kind {
	case "null":
		return kind
	case "array", "integer", "object":
		return "an " + kind
	}
	return "a " + kind
}

func kindOf(value any) string {
	switch value := value.(type) {
	case map[string]any:
		return "an object"
	case []any:
		return "an array"
	case string:
		return "a string"
	case json.Number:
		return "the number " + show(value)
	}
	return show(value)
}

func show(value any) string {
	text := []rune(string(jsonfile.Encode(value)))
	if len(text) > 60 {
		return string(text[:60]) + "…"
	}
	return string(text)
}

func at(value any, steps []string) any {
	for _, step := range steps {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[step]
		case []any:
			i, _ := strconv.Atoi(step)
			value = parent[i]
		}
	}
	return value
}

// path spells steps as the generated Go does: params.content[1].text.
func path(root string, value any, steps []string) string {
	for i, step := range steps {
		if _, isList := at(value, steps[:i]).([]any); isList {
			root += "[" + step + "]"
		} else {
			root += "." + step
		}
	}
	return root
}
