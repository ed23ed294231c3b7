package headless

import (
	"context"
	"slices"
	"testing"

	"github.com/synapsegen/synapsegen/internal/host/finding"
)

func TestSettleReportsALostTab(t *testing.T) {
	tab, lose := context.WithCancel(t.Context())
	lose()
	earlier := finding.Finding{ID: "overflow"}
	v := &View{tab: tab, options: Options{Tool: "a", Profile: "spec"}, findings: []finding.Finding{earlier}}
	err := v.call(t.Context(), nil, "settle", nil)
	if err == nil {
		t.Fatal("a lost tab answered")
	}
	lost := finding.Cause("page-lost").With(map[string]string{"tool": "a", "host": "spec", "error": err.Error()})
	if got, want := v.Settle(t.Context()), []finding.Finding{earlier, lost}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
