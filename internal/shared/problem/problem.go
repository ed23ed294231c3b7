// Package problem describes what is wrong with an input: where, what, and the remedy.
package problem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Problem is one fault in one place.
type Problem struct {
	File   string
	Place  string // "line:column" or "#/json/pointer"; empty for the whole file
	Text   string
	Remedy string

	advice Advice
}

// Error escapes hidden characters, so that input cannot drive the terminal or forge a line.
func (p Problem) Error() string {
	where := p.File
	switch {
	case strings.HasPrefix(p.Place, "#"):
		where += p.Place
	case p.Place != "":
		where += ":" + p.Place
	}
	s := Escape(p.Text)
	if where != "" {
		s = Escape(where) + ": " + s
	}
	for line := range strings.Lines(p.Remedy) {
		s += "\n    " + Escape(strings.TrimSuffix(line, "\n"))
	}
	return s
}

// A List holds every reason why an input is unusable.
type List []Problem

// maxShown keeps one fault that repeats all over a file from burying the first report of it.
const maxShown = 100

func (l List) Error() string {
	var lines []string
	for _, p := range l[:min(len(l), maxShown)] {
		lines = append(lines, p.Error())
	}
	if len(l) > maxShown {
		lines = append(lines, fmt.Sprintf("and %d more", len(l)-maxShown))
	}
	return strings.Join(lines, "\n")
}

// Err returns the sorted list, or nil if it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l.Sorted()
}

// Sorted sorts the list in place, and returns it without repeats.
func (l List) Sorted() List {
	slices.SortStableFunc(l, func(a, b Problem) int {
		return cmp.Or(
			strings.Compare(a.File, b.File),
			slices.Compare(a.position(), b.position()),
			strings.Compare(a.Place+a.Text, b.Place+b.Text),
		)
	})
	return slices.Compact(l)
}

// position returns the line and the column, which are 0 for any other kind of place.
func (p Problem) position() []int {
	var line, column int
	_, _ = fmt.Sscanf(p.Place, "%d:%d", &line, &column)
	return []int{line, column}
}

// Findings are faults in an input that was itself usable. They have an exit code of their own.
type Findings List

func (f Findings) Error() string { return List(f).Error() }
