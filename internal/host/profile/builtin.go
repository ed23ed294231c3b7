package profile

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Default names the profile of a host that follows the spec.
const Default = "spec"

//go:embed builtin/*.json
var builtInFiles embed.FS

// Names returns those of the built-in profiles, with the default first.
func Names() []string {
	return []string{Default, "harsh", "claude", "chatgpt", "vscode", "cursor", "copilot"}
}

// BuiltIn returns the profiles of [Names]. Callers share the list.
var BuiltIn = sync.OnceValue(func() (profiles []Profile) {
	for _, name := range Names() {
		path := "builtin/" + name + ".json"
		data, _ := builtInFiles.ReadFile(path)
		r, err := Parse(path, data)
		if err != nil {
			panic(err) // it is embedded
		}
		if r.Host == "" { // it is no product, so nothing about it is unknown
			r.Reported = append(r.Reported, specReport(r.Unknowns()))
		}
		profiles = append(profiles, r.Profile())
	}
	return profiles
})

func specReport(names []string) Report {
	report := Report{Source: "The MCP Apps specification", Date: "2026-01-26", Facts: Values{}}
	for _, name := range names {
		fact, _ := FactNamed(name)
		report.Facts[name] = fact.Spec
	}
	return report
}

// Named returns a built-in profile, or an error that lists them all.
func Named(name string) (Profile, error) {
	for _, p := range BuiltIn() {
		if p.Name == name {
			return p, nil
		}
	}
	return Profile{}, problem.Problem{
		Text:   fmt.Sprintf("there is no host profile %q", name),
		Remedy: "--host takes " + strings.Join(Names(), ", ") + ", or a file whose path holds a slash or ends in .json.",
	}
}
