package profile

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/synapsegen/synapsegen/internal/generator/similar"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// The limits of a file, in bytes, and of its texts, in characters.
const (
	MaxSize   = 64 << 10
	MaxName   = 100 // also of the host and its version
	maxSource = 500
)

var domainEnd = regexp.MustCompile(`^(\.[a-z0-9-]{1,63}){0,8}$`)

// Parse reads a profile's file, and reports every fault in it.
func Parse(file string, data []byte) (Recording, error) {
	if len(data) > MaxSize {
		return Recording{}, problem.Problem{File: file, Text: fmt.Sprintf("larger than the limit of %d KiB for a host profile", MaxSize>>10)}
	}
	tree, err := jsonfile.Parse(file, data)
	if err != nil {
		return Recording{}, err
	}
	if err := checkFormat(file, tree); err != nil {
		return Recording{}, err
	}
	if err := jsonfile.CheckKeys(file, data); err != nil {
		return Recording{}, err
	}
	p := parser{file: file, given: map[string]string{}}
	r := p.recording(tree)
	return r, p.faults.Err()
}

// checkFormat comes first, because a later format's keys are no mistakes.
func checkFormat(file string, tree any) error {
	root, _ := tree.(map[string]any)
	value, present := root["format"]
	switch format, ok := whole(value); {
	case !present:
		return problem.Problem{File: file, Text: `this is not a host profile, as it has no "format"`, Remedy: "`synapsegen probe` records one."}
	case !ok || format < 1:
		return problem.Problem{File: file, Place: "#/format", Text: fmt.Sprintf("this must be a whole number, such as %d", Format)}
	case format > Format:
		return problem.Problem{
			File:   file,
			Place:  "#/format",
			Text:   fmt.Sprintf("the profile has format %d, and this synapsegen reads up to format %d", format, Format),
			Remedy: "Upgrade synapsegen.",
		}
	}
	return nil
}

func whole(value any) (int, bool) {
	number, _ := value.(json.Number)
	n, err := number.Float64()
	return int(n), err == nil && n == math.Trunc(n) && math.Abs(n) <= math.MaxInt32
}

// A parser's methods take a value and its JSON Pointer.
type parser struct {
	file   string
	faults problem.List
	given  map[string]string // where each fact is
}

func (p *parser) fault(at, text, remedy string) {
	p.faults = append(p.faults, problem.Problem{File: p.file, Place: "#" + at, Text: text, Remedy: remedy})
}

func (p *parser) recording(tree any) Recording {
	root := p.object(tree, "", []string{"format", "name", "host", "version", "date", "measured", "reported", "unknown"})
	r := Recording{Format: Format, Name: p.requiredText(root["name"], "/name", MaxName), Date: p.date(root["date"], "/date")}
	r.Host, r.Version = p.text(root["host"], "/host", MaxName), p.text(root["version"], "/version", MaxName)
	r.Measured = p.facts(root["measured"], "/measured")
	for i, item := range p.array(root["reported"], "/reported") {
		at := fmt.Sprint("/reported/", i)
		report := p.object(item, at, []string{"source", "date", "facts"})
		r.Reported = append(r.Reported, Report{
			Source: p.requiredText(report["source"], at+"/source", maxSource),
			Date:   p.date(report["date"], at+"/date"),
			Facts:  p.facts(report["facts"], at+"/facts"),
		})
	}
	// The list binds nothing, so that a user can add a fact without striking it from there.
	r.Unknown = p.members(root["unknown"], "/unknown", factNames())
	return r
}

func factNames() (names []string) {
	for _, fact := range Table {
		names = append(names, fact.Name)
	}
	return names
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

func (p *parser) object(value any, at string, keys []string) map[string]any {
	object, ok := value.(map[string]any)
	if !ok && value != nil {
		p.fault(at, "this must be an object", "")
	}
	for key := range object {
		if !slices.Contains(keys, key) {
			remedy := suggest(key, keys)
			if _, isFact := FactNamed(key); isFact {
				remedy = `A fact belongs under "measured", or under a report's "facts".`
			}
			p.fault(at+"/"+pointerEscapes.Replace(key), fmt.Sprintf("unknown key %q", key), remedy)
		}
	}
	return object
}

func suggest(wrong string, known []string) string {
	if best, found := similar.Name(wrong, known); found {
		return fmt.Sprintf("Did you mean %s?", best)
	}
	return "Use one of: " + strings.Join(known, ", ")
}

func (p *parser) array(value any, at string) []any {
	array, ok := value.([]any)
	if !ok && value != nil {
		p.fault(at, "this must be an array", "")
	}
	return array
}

func (p *parser) text(value any, at string, limit int) string {
	text, ok := value.(string)
	switch {
	case !ok && value != nil:
		p.fault(at, "this must be a string", "")
	case utf8.RuneCountInString(text) > limit:
		p.fault(at, fmt.Sprintf("longer than the limit of %d characters", limit), "")
	case strings.ContainsFunc(text, problem.IsInvisible):
		p.fault(at, fmt.Sprintf("%q holds a control or hidden character", text), "")
	}
	return text
}

func (p *parser) requiredText(value any, at string, limit int) string {
	if text, ok := value.(string); value == nil || ok && strings.TrimSpace(text) == "" {
		p.fault(at, "this is missing or empty", "")
		return ""
	}
	return p.text(value, at, limit)
}

func (p *parser) date(value any, at string) string {
	text, _ := value.(string)
	if _, err := time.Parse(time.DateOnly, text); err != nil {
		p.fault(at, `this must be a date, such as "2026-01-26"`, "")
	}
	return text
}

func (p *parser) facts(value any, at string) Values {
	object, values := p.object(value, at, factNames()), Values{}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		fact, ok := FactNamed(name)
		if !ok {
			continue
		}
		if first, twice := p.given[name]; twice {
			p.fault(at+"/"+name, "this fact is also given at #"+first, "Keep one of them.")
		}
		p.given[name] = at + "/" + name
		values[name] = p.value(fact, object[name], at+"/"+name)
	}
	return values
}

func (p *parser) value(fact Fact, value any, at string) any {
	if value == nil {
		p.fault(at, "a fact cannot be null", "Leave out a fact that is unknown.")
		return nil
	}
	switch fact.Kind {
	case Switch:
		if _, ok := value.(bool); !ok {
			p.fault(at, "this must be true or false", "")
		}
	case Number:
		n, ok := whole(value)
		if !ok || n < 0 || n > fact.Max {
			p.fault(at, "this must be a whole number from 0 to "+grouped(fact.Max), "")
		}
		return n
	case Word:
		if fact.Choices != nil {
			return p.choice(value, at, fact.Choices)
		}
		if text, ok := value.(string); !ok || !domainEnd.MatchString(text) {
			p.fault(at, `this must be the end of a domain, such as ".example.com", or empty`, "")
		}
	case List:
		return p.members(value, at, fact.Choices)
	}
	return value
}

func (p *parser) choice(value any, at string, choices []string) string {
	text, ok := value.(string)
	if !ok {
		p.fault(at, "this must be a string", suggest("", choices))
	} else if !slices.Contains(choices, text) {
		p.fault(at, fmt.Sprintf("unknown value %q", text), suggest(text, choices))
	}
	return text
}

// members returns a set in the order of its choices, so that equal sets are equal lists.
func (p *parser) members(value any, at string, choices []string) []string {
	var listed []string
	for i, item := range p.array(value, at) {
		listed = append(listed, p.choice(item, fmt.Sprint(at, "/", i), choices))
	}
	return slices.DeleteFunc(slices.Clone(choices), func(c string) bool { return !slices.Contains(listed, c) })
}
