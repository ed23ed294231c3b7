// Package profile says how hosts behave: the table of facts, the file that records them, and the built-in files.
package profile

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
)

// A Profile is a recording that is ready to be played.
type Profile struct {
	Name        string      `json:"name"`
	Source      string      `json:"source"` // of all its facts
	Date        string      `json:"date"`
	Facts       Values      `json:"-"`       // all of them; in JSON they stand beside these fields
	Sandbox     []string    `json:"sandbox"` // the tokens of the view's sandbox attribute
	Explanation Explanation `json:"explanation"`
	Recording   Recording   `json:"-"`
}

// MarshalJSON writes the profile for the host's page.
func (p Profile) MarshalJSON() ([]byte, error) {
	type fields Profile
	all := maps.Clone(p.Facts)
	err := json.Unmarshal(jsonfile.Encode(fields(p)), &all)
	return jsonfile.Encode(all), err
}

// Profile returns what our host plays for a valid recording.
func (r Recording) Profile() Profile {
	p := Profile{Name: r.Name, Source: r.sources(), Date: r.Date, Facts: r.Played(), Explanation: r.explain(), Recording: r}
	p.Sandbox = p.sandbox()
	return p
}

// Played returns a value for every fact. One that is unknown is as the spec has it, but a feature and
// its advertisement follow each other if only one of them is known.
func (r Recording) Played() Values {
	played, known := Values{}, r.Known()
	for _, fact := range Table {
		played[fact.Name] = fact.Spec
		if value, ok := known[fact.Name]; ok {
			played[fact.Name] = value
		}
	}
	advertised, ok := known["advertises"].([]string)
	if !ok {
		played["advertises"] = slices.DeleteFunc(slices.Clone(Advertisable), func(name string) bool { return played[name] == absent(name) })
		return played
	}
	for _, name := range Advertisable {
		if known[name] == nil && !slices.Contains(advertised, name) {
			played[name] = absent(name)
		}
	}
	return played
}

// absent returns the value of a feature in a host that lacks it.
func absent(feature string) any {
	if fact, _ := FactNamed(feature); fact.Kind == Word {
		return "none"
	}
	return false
}

func (r Recording) sources() string {
	var sources []string
	if len(r.Measured) > 0 {
		sources = append(sources, strings.TrimSpace("Measured in "+cmp.Or(r.Host, r.Name)+" "+r.Version))
	}
	for _, report := range r.Reported {
		sources = append(sources, report.Source)
	}
	return strings.Join(sources, "; ")
}

func (p Profile) sandbox() []string {
	tokens := []string{"allow-scripts"}
	allow := func(fact Key[bool], more ...string) {
		if fact.In(p) {
			tokens = append(tokens, more...)
		}
	}
	allow(SameOrigin, "allow-same-origin")
	allow(Forms, "allow-forms")
	allow(Popups, "allow-popups", "allow-popups-to-escape-sandbox")
	allow(SandboxDownloads, "allow-downloads")
	allow(PointerLock, "allow-pointer-lock")
	return tokens
}
