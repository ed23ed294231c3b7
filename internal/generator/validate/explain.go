package validate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
)

// A failure is one keyword that a value did not meet.
type failure struct {
	at      *place
	keyword string
	want    []string // the types, values or keys that would have done
	text    string   // for a keyword without want
	reason  string   // the condition under which the keyword applies
}

// check validates the member of a frame that has the name root.
func (v *Validator) check(t *model.Type, root string, value any) (findings []Fault) {
	for _, f := range v.applyNode(t.Schema, &place{value: value, step: root}).failures {
		if f.keyword == "required" && len(f.want) > 1 { // any of several keys would do
			f.at = f.at.parent
		}
		text := f.sentence()
		if f.reason != "" {
			text += " This applies because " + f.reason + "."
		}
		findings = append(findings, Fault{Path: f.at.name(), Text: text})
	}
	slices.SortStableFunc(findings, func(a, b Fault) int { return strings.Compare(a.Path, b.Path) })
	return findings
}

// withReason gives a reason to each failure that has none.
func withReason(o outcome, reason string) outcome {
	o.failures = slices.Clone(o.failures)
	for i, f := range o.failures {
		o.failures[i].reason = cmp.Or(f.reason, reason)
	}
	return o
}

// intendedBranch picks, of a union's branches, the one that the sender meant: of the right type, with
// the right tag, and the fewest faults. Branches that tie on one fault are told as one.
func intendedBranch(branches [][]failure, union *place) []failure {
	const wrongType, excluded, wrongTag = 3000, 2000, 1000
	judge := func(branch []failure) (int, []failure) {
		distance, faults := min(len(branch), wrongTag-1), branch
		for _, f := range branch {
			d := 0
			switch {
			case f.at == union && f.keyword == "type":
				d = wrongType
			case f.at == union && f.keyword == "not":
				d = excluded
			case f.at.parent == union && f.keyword == "enum" && len(f.want) == 1:
				d = wrongTag
			}
			if d > distance {
				distance, faults = d, []failure{f}
			}
		}
		return distance, faults
	}
	least, best := judge(branches[0])
	for _, branch := range branches[1:] {
		distance, other := judge(branch)
		if distance < least {
			least, best = distance, other
		} else if f := best[0]; distance == least && len(best) == 1 && f.isLike(other[0]) {
			f.want = distinct(slices.Concat(f.want, other[0].want), func(want string) any { return want })
			best = []failure{f}
		}
	}
	return best
}

// isLike reports whether two failures differ only in what would have done.
func (f failure) isLike(other failure) bool {
	return other.keyword == f.keyword && other.at.parent == f.at.parent && (other.at == f.at || f.keyword == "required")
}

func (f failure) sentence() string {
	switch f.keyword {
	case "type":
		return fmt.Sprintf("It must be %s, not %s.", either(f.want), kindOf(f.at.value))
	case "enum":
		return fmt.Sprintf("It must be %s, not %s.", either(f.want), show(f.at.value))
	case "required":
		if len(f.want) > 1 {
			return fmt.Sprintf("It needs %s.", either(f.want))
		}
		return missing
	}
	return f.text
}

const forbidden = "This key is not allowed here."

const missing = "It is required but missing."

func either(choices []string) string {
	const most = 8
	if len(choices) == 0 {
		return "absent"
	}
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

func show(value any) string { return abridge(value, 60) }

func showRule(r any) string { return abridge(r, 160) }

func abridge(value any, most int) string {
	text := []rune(string(jsonfile.Encode(value)))
	if len(text) > most {
		return string(text[:most]) + "…"
	}
	return string(text)
}

// name spells the path to p as the generated Go does: params.content[1].text.
func (p *place) name() string {
	var steps []string
	for ; p.parent != nil; p = p.parent {
		if _, isList := p.parent.value.([]any); isList {
			steps = append(steps, "["+p.step+"]")
		} else {
			steps = append(steps, "."+p.step)
		}
	}
	slices.Reverse(steps)
	return p.step + strings.Join(steps, "")
}
