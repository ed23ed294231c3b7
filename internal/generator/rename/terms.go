package rename

import (
	"strconv"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Terms are the words of a message for one place where users state their renames: flags, or a project file.
type Terms struct{ inFile bool }

// A Change is what a message asks of the user's renames: that Old gets the name New or, if New is
// empty, that its rename is dropped. The zero Change asks nothing.
type Change struct{ Old, New string }

// Problem words a problem in terms of flags, and gives it the change and the project file's wording as its advice.
func Problem(change Change, word func(Terms) problem.Problem) problem.Problem {
	inFile := word(Terms{inFile: true})
	return problem.WithAdvice(word(Terms{}), problem.Advice{Text: inFile.Text, Remedy: inFile.Remedy, Old: change.Old, New: change.New})
}

// Either returns the words that suit.
func (t Terms) Either(forFlags, forFile string) string {
	if t.inFile {
		return forFile
	}
	return forFlags
}

// Noun is what one rename is called.
func (t Terms) Noun() string { return t.Either("flag", "rename") }

// Given names a rename that the user has stated.
func (t Terms) Given(value string) string { return t.Either("--rename ", "the rename ") + value }

// Offer spells a rename for the user to state. A flag is quoted as both a shell and go:generate read it.
func (t Terms) Offer(old, successor string) string {
	value := old + "=" + successor
	if !t.inFile && strings.ContainsAny(value, " \t\n\"'`\\$<>|&;*?()[]{}#~!") {
		value = strconv.Quote(value)
	}
	return t.Given(value)
}

// With is [Terms.Offer] as the end of a sentence.
func (t Terms) With(old, successor string) string {
	return t.Either("with: ", "with ") + t.Offer(old, successor)
}

// Pattern spells a rename whose new name the user must fill in.
func (t Terms) Pattern(old, placeholder string) string {
	return t.Given(old+"="+placeholder) + t.Either("", " in the project file")
}

// GoOnly is the setting that generates only the Go types.
func (t Terms) GoOnly() string { return t.Either("--targets go", "targets: [go]") }
