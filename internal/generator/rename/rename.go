// Package rename holds the user's word that a name in the spec is now another.
package rename

import (
	"fmt"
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
			problems = append(problems, Problem(Change{}, func(t Terms) problem.Problem {
				return problem.Problem{
					Text:   t.Given(value) + " is not OLD=NEW",
					Remedy: "For example: " + t.Either("--rename ", "") + "OpenLinkParams.url=href",
				}
			}))
		} else if other, ok := flags[old]; ok && other != name {
			problems = append(problems, Problem(Change{}, func(t Terms) problem.Problem {
				return problem.Problem{
					Text:   fmt.Sprintf("%s gives %s two new names: %s and %s", t.Either("--rename", "the key rename"), old, other, name),
					Remedy: "Keep one of the two " + t.Noun() + "s.",
				}
			}))
		}
		flags[old] = name
	}
	return flags, problems
}

// Gone is the new name of an inlined type that the spec has dropped.
const Gone = "none"
