package profile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestChosenProfilesAreNeverConfused(t *testing.T) {
	t.Chdir(t.TempDir())
	files := [][2]string{{"claude", "own"}, {"a.json", "team"}, {"b.json", "Team"}, {"c.json", "VSCode"}, {"d.json", "c.json"}}
	for i, file := range files {
		testkit.Write(t, file[0], fmt.Sprintf(`{"format": 1, "name": %q, "date": "2026-12-29", "measured": {"width": %d}}`, file[1], i+1))
	}
	for refs, want := range map[string]string{
		"":                       "spec=0",
		"claude ./claude claude": "claude=720 own=1",
		"a.json ./a.json":        "team=2",
		"a.json b.json":          "a.json=2 b.json=3",
		"c.json d.json":          "c.json=4 d.json=5",
	} {
		profiles, err := Choose(strings.Fields(refs)...)
		var got []string
		for _, p := range profiles {
			got = append(got, fmt.Sprint(p.Name, "=", Width.In(p)))
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%q gave %q, %v", refs, got, err)
		}
	}
	for ref, want := range map[string]string{"team": "ends in .json", "gone.json": "gone.json", "./": "./: "} {
		_, err := Choose(ref)
		testkit.WantAll(t, err, want)
	}
}
