package profile

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// These add the rows to the table. Each takes the sentences that describe its values.
// They use no variable of this file, or Go would add their rows after the others.

func add[T any](g Group, fact Fact) Key[T] {
	fact.Group = g
	Table = append(Table, fact)
	return Key[T](fact.Name)
}

func (g Group) toggle(name, about string, spec bool, on, off string) Key[bool] {
	return add[bool](g, Fact{Name: name, About: about, Kind: Switch, Spec: spec, say: func(value any) string {
		if value.(bool) {
			return on
		}
		return off
	}})
}

func (g Group) allowance(name, about string, spec bool) Key[bool] {
	return g.toggle(name, about, spec, "Allows "+about, "Blocks "+about)
}

func (g Group) number(name, about string, limit int, some, zero string) Key[int] {
	return add[int](g, Fact{Name: name, About: about, Kind: Number, Max: limit, Spec: 0, say: func(value any) string {
		if value == 0 {
			return zero
		}
		return fmt.Sprintf(some, grouped(value.(int)))
	}})
}

func (g Group) suffix(name, about, some, none string) Key[string] {
	return add[string](g, Fact{Name: name, About: about, Kind: Word, Spec: "", say: func(value any) string {
		if value == "" {
			return none
		}
		return fmt.Sprintf(some, value)
	}})
}

type choice struct{ value, sentence string }

// word takes the spec's choice first.
func (g Group) word(name, about string, choices ...choice) Key[string] {
	var values []string
	for _, c := range choices {
		values = append(values, c.value)
	}
	return add[string](g, Fact{Name: name, About: about, Kind: Word, Choices: values, Spec: values[0], say: func(value any) string {
		return choices[slices.Index(values, value.(string))].sentence
	}})
}

// list describes a value by the members that it lacks, since the spec has them all.
func (g Group) list(name, about string, members []string, whole, lacking string) Key[[]string] {
	return add[[]string](g, Fact{Name: name, About: about, Kind: List, Choices: members, Spec: members, say: func(value any) string {
		missing := slices.DeleteFunc(slices.Clone(members), func(m string) bool { return slices.Contains(value.([]string), m) })
		if len(missing) == 0 {
			return whole
		}
		plainWords := strings.NewReplacer(
			"pip", "picture-in-picture", "modelContext", "model context", "viewState", "view state", "readResources", "reading resources",
		)
		return fmt.Sprintf(lacking, plainWords.Replace(either(missing)))
	}})
}

func either(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

func grouped(n int) string { return message.NewPrinter(language.English).Sprint(n) }
