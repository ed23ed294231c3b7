package profile

import (
	"reflect"
	"slices"
	"testing"
)

func TestOnlyWhatDiffersIsExplained(t *testing.T) {
	got := mustParse(t, fileWith(`"host": "Chat", "version": "2",
		"measured": {"width": 1250, "forms": true, "modes": ["pip", "inline", "fullscreen"], "advertises": ["message", "download", "logging", "readResources", "modelContext"]},
		"reported": [{"source": "A", "date": "2026-01-01", "facts": {"eval": false}}, {"source": "B", "date": "2026-02-02", "facts": {"links": "web", "viewState": true}}]`)).Profile().Explanation
	want := []Basis{
		{Measured: true, Date: "2026-12-29", Differences: []string{"Limits an inline view to 1,250 px of width", "Does not advertise sampling or view state"}},
		{Source: "B", Date: "2026-02-02", Differences: []string{"Opens only http and https links"}},
	}
	if got.Product != "Chat 2" || !reflect.DeepEqual(got.Bases, want) || !slices.Equal(got.Refused, []string{"sampling"}) || len(got.Assumed) != len(Table)-8 {
		t.Errorf("got %+v", got)
	}
}

func TestNoProductGetsFeaturesThatItsSourceOmits(t *testing.T) {
	for _, name := range []string{"claude", "chatgpt", "cursor", "copilot"} {
		p, _ := Named(name)
		if Sampling.In(p) || ViewState.In(p) || slices.Contains(Advertises.In(p), "sampling") || slices.Contains(Advertises.In(p), "viewState") {
			t.Errorf("%s has sampling or view state, which its source does not say", name)
		}
	}
}
