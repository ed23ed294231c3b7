package host

import (
	"cmp"
	"encoding/json"
	"os/exec"
	"regexp"
	"testing"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// What either official client refuses has a finding, and what both accept has none.
func TestVerdictsOfTheOfficialClients(t *testing.T) {
	printed, err := exec.Command("node", testkit.Root("test", "support", "verdicts.js")).Output()
	must(t, err)
	var rows []struct {
		Name, Version string
		Tool, Result  json.RawMessage
		Finds         []struct{ Cause, Says string }
		Refusals      []string
	}
	must(t, json.Unmarshal(printed, &rows))
	spec, err := builtInSpec()
	must(t, err)
	for _, row := range rows {
		t.Run(row.Name, func(t *testing.T) {
			definition, err := jsonfile.Parse("the tool", row.Tool)
			must(t, err)
			result, err := jsonfile.Parse("the result", row.Result)
			must(t, err)
			d := &declaration{spec: spec, tool: wire.ToolOf(spec.Names, definition)}
			d.checkDefinition()
			for _, fault := range resultFaults(spec, d.tool, result, cmp.Or(row.Version, lastObjectsOnly)) {
				fault.Values["name"] = d.tool.Name
				d.raise(fault.Cause, fault.Values)
			}
			if len(d.findings) != len(row.Finds) || (len(row.Refusals) > 0) != (len(d.findings) > 0) {
				t.Fatalf("got %v, and the clients say %q", d.findings, row.Refusals)
			}
			for i, f := range d.findings {
				want, said := row.Finds[i], f.Text+" "+f.Remedy
				if string(f.Cause) != want.Cause || !regexp.MustCompile(want.Says).MatchString(said) || placeholder.MatchString(said) {
					t.Errorf("got %v, want %v", f, want)
				}
				if f.Severity == finding.Error && len(row.Refusals) < 2 {
					t.Errorf("%v is an error, though one client accepts it: %q", f, row.Refusals)
				}
			}
		})
	}
}

func TestNoMemberTurnsOffTheCheckOfAResult(t *testing.T) {
	spec, err := builtInSpec()
	must(t, err)
	for key, value := range map[string]any{"resultType": "partial", "task": map[string]any{"taskId": "1"}} {
		if resultFaults(spec, wire.Tool{}, map[string]any{key: value, "content": "text"}, lastObjectsOnly) == nil {
			t.Errorf("content that is no list passes beside %s", key)
		}
	}
}
