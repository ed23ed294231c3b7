package check

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/shared/secret"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

func TestPlanMountsASharedViewOnce(t *testing.T) {
	tools := []wire.Tool{
		{Name: "page", ResourceURI: "ui://list", ForView: true},
		{Name: "list", ResourceURI: "ui://list", ForModel: true},
		{Name: "get", ResourceURI: "ui://form", ForModel: true},
		{Name: "update", ResourceURI: "ui://form", ForModel: true},
	}
	subjects, _, err := plan(tools, []Call{{"update", []byte("1")}, {"update", []byte("2")}}, wire.Names{})
	var got []string
	for _, s := range subjects {
		got = append(got, s.tool.Name+string(s.args))
	}
	if want := []string{"update1", "update2", "list"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	if _, _, err := plan(tools, []Call{{"page", []byte("{}")}}, wire.Names{}); err == nil {
		t.Error("a tool that only a view may call was planned")
	}
}

func TestTextJoinsRepeatsAndStaysText(t *testing.T) {
	r := Report{secrets: &secret.Set{}}
	for _, tool := range []string{"a", "b\x1b[2J"} {
		for _, name := range []string{"spec", "spec", "harsh"} {
			r.add(finding.Finding{ID: "tool-error", Severity: "error", Tool: tool, Host: name, Text: "one\nerror forged\u202e", Remedy: "Mend it."})
		}
	}
	want := "error tool-error: a, b\\u001b[2J (spec, harsh)\n    one\n    error forged\\u202e\n    Mend it.\n\n"
	if got := r.Text(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	var decoded struct{ Findings []finding.Finding }
	if err := json.Unmarshal([]byte(r.JSON()), &decoded); err != nil || len(decoded.Findings) != 4 || !slices.Equal(decoded.Findings, r.Findings) {
		t.Errorf("%v in %s", err, r.JSON())
	}
	if got := r.JSON(); strings.ContainsAny(got, "\x1b\u202e") || strings.Contains(got, "title") {
		t.Errorf("got %q", got)
	}
}

func TestNoFindingsAreAnEmptyList(t *testing.T) {
	if got := new(Report).JSON(); got != "{\n  \"findings\": []\n}\n" {
		t.Errorf("got %q", got)
	}
}

func TestGalleryTakesAnyName(t *testing.T) {
	var subjects []*subject
	for _, name := range []string{"../up", "Show", "show", "<b>", "-rf"} {
		subjects = append(subjects, &subject{tool: wire.Tool{Name: name}, mounts: []*mount{{host: "spec", picture: []byte("png")}}})
	}
	dir := t.TempDir()
	if err := writeGallery(dir, subjects, &secret.Set{}); err != nil {
		t.Fatal(err)
	}
	page := testkit.Read(t, filepath.Join(dir, IndexName))
	for _, stem := range []string{"_up", "Show", "show-2", "_b_", "_rf"} {
		name := stem + "-spec-light.png"
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil || !strings.Contains(page, fmt.Sprintf("src=%q", name)) {
			t.Errorf("%s is not saved and shown: %v", name, err)
		}
	}
	if !strings.Contains(page, "<h2>&lt;b&gt;</h2>") {
		t.Error("a name became markup")
	}
	if err := claimFolder(dir); err != nil {
		t.Errorf("a second run is refused: %v", err)
	}
}
