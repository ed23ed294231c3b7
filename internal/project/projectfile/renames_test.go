package projectfile

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/generator/rename"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

func suggesting(changes ...rename.Change) (findings problem.Findings) {
	for _, change := range changes {
		findings = append(findings, rename.Problem(change, func(t rename.Terms) problem.Problem {
			return problem.Problem{File: "schema.json", Text: "lost", Remedy: t.With(change.Old, change.New)}
		}))
	}
	return findings
}

// pasted returns the renames of a file that holds only the last line of the explanation.
func pasted(t *testing.T, file string, changes ...rename.Change) []string {
	t.Helper()
	f, err := Parse(Name, []byte(file))
	if err != nil {
		t.Fatal(err)
	}
	err = f.Explain(errors.Join(suggesting(changes...)))
	text := err.Error()
	if strings.Contains(text, "--rename") || !errors.As(err, new(problem.Findings)) {
		t.Errorf("these are not findings in the file's terms: %s", text)
	}
	if f, err = Parse(Name, []byte(text[strings.LastIndex(text, "\n")+1:])); err != nil {
		t.Fatal(text, err)
	}
	return f.Rename
}

func TestTheRenameLineReadsBack(t *testing.T) {
	for _, name := range []string{"ui/open-url", "--color", "a, b", "a: b", "a #b", "x]", "{x}", `"'\`, "a\nb\x1b", "é\u2028😀", "end ", "end:", strings.Repeat("long ", 50)} {
		want := []string{"kept=as is", name + "=" + name}
		if got := pasted(t, "rename:\n  - kept=as is", rename.Change{Old: name, New: name}); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheRenameLineFollowsTheAdvice(t *testing.T) {
	gone := rename.Change{Old: "Icon", New: rename.Gone}
	for want, changes := range map[string][]rename.Change{
		"ab=c a=x":           {{Old: "a", New: "x"}},
		"":                   {{Old: "a"}, {Old: "ab"}},
		"a=b ab=c Icon=none": {gone},
		"a=b ab=c d=e":       {gone, {Old: "d", New: "e"}},
	} {
		if got := strings.Join(pasted(t, "rename: [a=b, ab=c]", changes...), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
