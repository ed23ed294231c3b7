package profile

import (
	"encoding/json"
	"maps"
)

// Format is the version of the files that we write. A new key, fact or choice raises it once this one
// is released, because an older synapsegen refuses what it does not know.
const Format = 1

// A Recording is what a profile's file holds.
type Recording struct {
	Format   int      `json:"format"`
	Name     string   `json:"name"`
	Host     string   `json:"host,omitempty"` // the product
	Version  string   `json:"version,omitempty"`
	Date     string   `json:"date"` // of the measurement, as 2006-01-02
	Measured Values   `json:"measured,omitempty"`
	Reported []Report `json:"reported,omitempty"`
	Unknown  []string `json:"unknown,omitempty"` // only for the reader: see [Recording.Unknowns]
}

// A Report is what someone else says of a host.
type Report struct {
	Source string `json:"source"`
	Date   string `json:"date"`
	Facts  Values `json:"facts"`
}

// Values holds facts by name. Once parsed, each has the Go type of its [Kind], and a list is in the table's order.
type Values map[string]any

// Known returns the facts that were measured or reported. A valid recording gives each only once.
func (r Recording) Known() Values {
	known := Values{}
	for _, report := range r.Reported {
		maps.Copy(known, report.Facts)
	}
	maps.Copy(known, r.Measured)
	return known
}

// Unknowns returns the names of the other facts, in the table's order.
func (r Recording) Unknowns() (names []string) {
	known := r.Known()
	for _, fact := range Table {
		if _, ok := known[fact.Name]; !ok {
			names = append(names, fact.Name)
		}
	}
	return names
}

// Encode returns a recording's file, or what [Parse] would say against it. It fills in the format and the
// unknown facts. A value may have any Go type that gives the right JSON.
func Encode(r Recording) ([]byte, error) {
	r.Format, r.Unknown = Format, r.Unknowns()
	data, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	if r, err = Parse("the recording", data); err != nil {
		return nil, err
	}
	data, err = json.MarshalIndent(r, "", "  ")
	return append(data, '\n'), err
}
