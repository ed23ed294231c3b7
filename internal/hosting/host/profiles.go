package host

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

const defaultProfile = "spec"

//go:embed profiles.json
var profileData []byte

// A Profile is how one host behaves, or is reported to. browser/common/api.ts explains the fields.
type Profile struct {
	Name         string       `json:"name"`
	Source       string       `json:"source"`
	Date         string       `json:"date"`
	Modes        list[string] `json:"modes"`
	Width        int          `json:"width"`
	Flexible     bool         `json:"flexible"`
	HeightLimit  int          `json:"heightLimit"`
	Sandbox      list[string] `json:"sandbox"`
	Eval         bool         `json:"eval"`
	BlobWorkers  bool         `json:"blobWorkers"`
	Grants       list[string] `json:"grants"`
	Lacks        list[string] `json:"lacks"`
	Unadvertised list[string] `json:"unadvertised"`
	Strips       bool         `json:"strips"`
	Echoes       bool         `json:"echoes"`
	Sparse       bool         `json:"sparse"`
	ResultLimit  int          `json:"resultLimit"`
	PageLimit    int          `json:"pageLimit"`
	DomainSuffix string       `json:"domainSuffix"`
	Undeclared   bool         `json:"undeclared"`
}

// Profiles returns every profile, with the default first. Callers share the list.
var Profiles = sync.OnceValue(func() (profiles []Profile) {
	if err := jsonfile.Strict("profiles.json", profileData, &profiles); err != nil {
		panic(err) // it is embedded
	}
	return profiles
})

// ProfileNamed returns a profile, or an error that lists them all.
func ProfileNamed(name string) (Profile, error) {
	var names []string
	for _, profile := range Profiles() {
		if profile.Name == name {
			return profile, nil
		}
		names = append(names, profile.Name)
	}
	return Profile{}, problem.Problem{Text: fmt.Sprintf("there is no host profile %q", name), Remedy: "--host takes " + strings.Join(names, ", ") + "."}
}
