package profile

import (
	"reflect"
	"slices"
	"strings"
)

// An Explanation says in plain words how a host differs from the spec, and how we know.
type Explanation struct {
	Product string   `json:"product"` // with its version; empty if the profile names none
	Bases   []Basis  `json:"bases"`
	Assumed []string `json:"assumed"` // the unknown facts that are played as the spec has them
	Refused []string `json:"refused"` // the unknown features that are refused, as they are not advertised
}

// A Basis is the measurement or one report, with the differences that rest on it.
type Basis struct {
	Measured    bool     `json:"measured"`
	Source      string   `json:"source"` // of a report
	Date        string   `json:"date"`
	Differences []string `json:"differences"`
}

func (r Recording) explain() Explanation {
	e := Explanation{Product: strings.TrimSpace(r.Host + " " + r.Version), Bases: []Basis{}, Assumed: []string{}, Refused: []string{}}
	add := func(basis Basis, values Values) {
		if basis.Differences = differences(values); basis.Differences != nil {
			e.Bases = append(e.Bases, basis)
		}
	}
	add(Basis{Measured: true, Date: r.Date}, r.Measured)
	for _, report := range r.Reported {
		add(Basis{Source: report.Source, Date: report.Date}, report.Facts)
	}
	played := r.Played()
	for _, name := range r.Unknowns() {
		if fact, _ := FactNamed(name); slices.Contains(Advertisable, name) && played[name] == absent(name) {
			e.Refused = append(e.Refused, fact.About)
		} else {
			e.Assumed = append(e.Assumed, fact.About)
		}
	}
	return e
}

func differences(values Values) (sentences []string) {
	for _, fact := range Table {
		if value, ok := values[fact.Name]; ok && !reflect.DeepEqual(value, fact.Spec) {
			sentences = append(sentences, fact.Say(value))
		}
	}
	return sentences
}
