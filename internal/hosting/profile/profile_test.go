package profile

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
)

func TestFactsHasAFieldForEachRow(t *testing.T) {
	for _, p := range BuiltIn() {
		var fields map[string]any
		if err := json.Unmarshal(jsonfile.Encode(p.Facts), &fields); err != nil {
			t.Fatal(err)
		}
		if got, want := jsonfile.Encode(fields), jsonfile.Encode(p.Recording.Played()); !bytes.Equal(got, want) {
			t.Errorf("%s has the fields\n%s\nfor the facts\n%s", p.Name, got, want)
		}
	}
}
