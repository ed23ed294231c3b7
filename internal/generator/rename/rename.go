// Package rename holds the user's word that a name in the spec is now another.
package rename

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Flags holds each new name by the old one. No stage changes it.
type Flags map[string]string

// Parse reads the values of --rename.
func Parse(values []string) (Flags, problem.List) {
	flags := Flags{}
	var problems problem.List
	for _, value := range values {
		old, name, _ := strings.Cut(value, "=")
		if old == "" || name == "" {
			problems = append(problems, problem.Problem{Text: fmt.Sprintf("--rename %s is not OLD=NEW", value), Remedy: "For example: --rename OpenLinkParams.url=href"})
		} else if other, ok := flags[old]; ok && other != name {
			problems = append(problems, problem.Problem{Text: fmt.Sprintf("--rename gives %s two new names: %s and %s", old, other, name), Remedy: "Keep one of the two flags."})
		}
		flags[old] = name
	}
	return flags, problems
}

// Flag spells a flag, quoted as both a shell and go:generate read it.
func Flag(old, successor string) string {
	arg := old + "=" + successor
	if strings.ContainsAny(arg, " \t\n\"'`\\$<>|&;*?()[]{}#~!") {
		arg = strconv.Quote(arg)
	}
	return "--rename " + arg
}

// Gone is the new name of an inlined type that the spec has dropped.
const Gone = "none"
