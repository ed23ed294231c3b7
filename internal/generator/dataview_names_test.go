package generator

import (
	"flag"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

var updateNames = flag.Bool("update-names", false, "rewrite templates/dataview/common/names.ts")

func TestCommittedDataViewNamesAreCurrent(t *testing.T) {
	m, flags, err := openRenamed("", nil)
	if err != nil {
		t.Fatal(err)
	}
	texts, _, err := bindSome(m, flags, dataViewTemplates...)
	if err != nil {
		t.Fatal(err)
	}
	path := testkit.Root("templates", "dataview", "common", "names.ts")
	if *updateNames {
		testkit.Write(t, path, texts[dataViewNamesTemplate])
	}
	if testkit.Read(t, path) != texts[dataViewNamesTemplate] {
		t.Error("names.ts is out of date; run go test ./internal/generator -run DataViewNames -update-names")
	}
}
