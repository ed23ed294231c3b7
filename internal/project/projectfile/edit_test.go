package projectfile

import (
	"slices"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestExtendOnlyInserts(t *testing.T) {
	for _, c := range []struct{ before, key, want string }{
		{"", "out", "out: a\n"},
		{"# only this", "pages", "# only this\npages: [a]\n"},
		{"# top\r\n\r\nspec:   x # why\r\n", "out", "# top\r\n\r\nspec:   x # why\r\nout: a\r\n"},
		{"out: # later\n\nspec: x\n", "out", "out: a # later\n\nspec: x\n"},
		{"pages: [] # none\n", "pages", "pages: [a] # none\n"},
		{"# é\npages: [b, # one\n  c]\n", "pages", "# é\npages: [a, b, # one\n  c]\n"},
		{"pages:\n  # first\n  - b # one\n\n# next\nout: x", "pages", "pages:\n  # first\n  - b # one\n  - a\n\n# next\nout: x\n"},
		{"\ufeffpages:\n- b\n", "pages", "pages:\n- b\n- a\n"},
	} {
		if got, err := Extend(Name, []byte(c.before), c.key, "a"); err != nil || string(got) != c.want {
			t.Errorf("%q gave %q, %v; want %q", c.before, got, err, c.want)
		}
	}
}

func TestExtendKeepsEachWord(t *testing.T) {
	words := []string{"go", "", "null", "~", "1.10", "a, b", "x: y", "*", "#", "{}", "two\nlines", `'"`, "--flag=[1]"}
	text, err := Extend(Name, nil, "command", words...)
	if err != nil {
		t.Fatal(err)
	}
	if f, err := Parse(Name, text); err != nil || !slices.Equal(f.Command, words) {
		t.Errorf("%s gave %v, %v", text, f, err)
	}
}

func TestExtendRefusesWhatItCannotEdit(t *testing.T) {
	for _, text := range []string{"{out: x}\n", "host: &h [b]\npages: *h\n", "pages: null\n"} {
		_, err := Extend(Name, []byte(text), "pages", "a")
		testkit.WantAll(t, err, "Add this yourself", "pages: [a]")
	}
}
