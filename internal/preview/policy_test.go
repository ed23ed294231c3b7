package preview

import (
	"fmt"
	"testing"

	"github.com/synapsegen/synapsegen/internal/testkit"
)

func TestPolicyReportsWhatItLeavesOut(t *testing.T) {
	p := policyOf(mustHost(t, "").Policy, map[string]any{"csp": map[string]any{
		"connectDomains": []any{"blob:", "http://[::1]", "'self'", 7, "https://a.example/b/"},
		"frameDomains":   "https://a.example",
	}})
	testkit.WantAll(t, p.header, "; connect-src blob: https://a.example/b/; frame-src 'none';")
	var got []string
	for _, fault := range p.faults {
		got = append(got, fmt.Sprint(fault.Warning, " ", fault.Text))
	}
	if len(got) != 4 {
		t.Fatalf("got %q", got)
	}
	testkit.WantAll(t, got[0], `true "http://[::1]" in the CSP's connectDomains is ignored by browsers`)
	testkit.WantAll(t, got[1], `false "'self'" in the CSP's connectDomains is not an origin`)
	testkit.WantAll(t, got[2], `false "7" in the CSP's connectDomains is not an origin`)
	testkit.WantAll(t, got[3], "false The CSP's frameDomains is not a list.")
}
