package profile

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// These build the rows of the table. Each takes the sentences that describe its values.

func group(name string, facts ...Fact) []Fact {
	for i := range facts {
		facts[i].Group = name
	}
	return facts
}

func toggle(name, about string, spec bool, on, off string) Fact {
	return Fact{Name: name, About: about, Kind: Switch, Spec: spec, say: func(value any) string {
		if value.(bool) {
			return on
		}
		return off
	}}
}

func allowance(name, about string, spec bool) Fact {
	return toggle(name, about, spec, "Allows "+about, "Blocks "+about)
}

func number(name, about string, limit int, some, zero string) Fact {
	return Fact{Name: name, About: about, Kind: Number, Max: limit, Spec: 0, say: func(value any) string {
		if value == 0 {
			return zero
		}
		return fmt.Sprintf(some, grouped(value.(int)))
	}}
}

func suffix(name, about, some, none string) Fact {
	return Fact{Name: name, About: about, Kind: Word, Spec: "", say: func(value any) string {
		if value == "" {
			return none
		}
		return fmt.Sprintf(some, value)
	}}
}

type choice struct{ value, sentence string }

// word takes the spec's choice first.
func word(name, about string, choices ...choice) Fact {
	var values []string
	for _, c := range choices {
		values = append(values, c.value)
	}
	return Fact{Name: name, About: about, Kind: Word, Choices: values, Spec: values[0], say: func(value any) string {
		return choices[slices.Index(values, value.(string))].sentence
	}}
}

// list describes a value by the members that it lacks, since the spec has them all.
func list(name, about string, members []string, whole, lacking string) Fact {
	return Fact{Name: name, About: about, Kind: List, Choices: members, Spec: members, say: func(value any) string {
		missing := slices.DeleteFunc(slices.Clone(members), func(m string) bool { return slices.Contains(value.([]string), m) })
		if len(missing) == 0 {
			return whole
		}
		return fmt.Sprintf(lacking, plainWords.Replace(either(missing)))
	}}
}

var plainWords = strings.NewReplacer(
	"pip", "picture-in-picture", "modelContext", "model context", "viewState", "view state", "readResources", "reading resources",
)

func either(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

func grouped(n int) string { return message.NewPrinter(language.English).Sprint(n) }
