package headless

import (
	"context"
	"slices"
	"testing"

	"github.com/synapsegen/synapsegen/internal/host"
)

func TestSettleReportsALostTab(t *testing.T) {
	tab, lose := context.WithCancel(t.Context())
	lose()
	earlier := host.Finding{ID: "overflow"}
	v := &View{tab: tab, options: Options{Tool: "a", Profile: "spec"}, findings: []host.Finding{earlier}}
	err := v.call(t.Context(), nil, "settle", nil)
	if err == nil {
		t.Fatal("a lost tab answered")
	}
	lost := host.Raise("page-lost", map[string]string{"tool": "a", "host": "spec", "error": err.Error()})
	if got, want := v.Settle(t.Context()), []host.Finding{earlier, lost}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
