package probe

import (
	"reflect"

	"github.com/synapsegen/synapsegen/internal/host/profile"
)

// A report is Report of page/api.ts.
type report struct {
	Lines   []line   `json:"lines"`
	Unknown []string `json:"unknown"`
	Refusal string   `json:"refusal,omitempty"`
}

type line struct {
	Fact    string `json:"fact"`
	Text    string `json:"text"`
	Differs bool   `json:"differs"`
}

func reportOf(facts profile.Values, refusal string) report {
	r := report{Lines: []line{}, Unknown: []string{}, Refusal: refusal}
	for _, fact := range profile.Table {
		if value, known := facts[fact.Name]; known {
			r.Lines = append(r.Lines, line{fact.Name, fact.Say(value), !reflect.DeepEqual(value, fact.Spec)})
		} else {
			r.Unknown = append(r.Unknown, fact.About)
		}
	}
	return r
}
