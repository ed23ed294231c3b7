package load

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/supplement"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// format is the version of a spec folder that we write, and the newest that we read.
// Format 2 added the places of shapes to the supplement, and [Provenance.Constants].
const format = 2

// Provenance records where a schema came from.
type Provenance struct {
	Format          int    `json:"format"`
	ProtocolVersion string `json:"protocolVersion"`
	Package         string `json:"package"`
	PackageVersion  string `json:"packageVersion"`
	Path            string `json:"path"`   // of the schema in the package
	SHA256          string `json:"sha256"` // of the schema as published
	// Constants are those that the release declares and the folder's supplement gives otherwise.
	Constants map[string]string `json:"constants,omitempty"`
	// ContentHashes tell an edit from a change of line endings or indentation.
	ContentHashes map[string]string `json:"contentHashes"`
}

// A package's name ends up in comments.
var packagePattern = regexp.MustCompile(`^[@0-9A-Za-z./_-]{0,214}$`)

func (p *Provenance) parse(name string, data []byte) error {
	err := jsonfile.Strict(name, data, p)
	if p.Format > format {
		return problem.Problem{
			File:   name,
			Text:   fmt.Sprintf("this folder has format %d, and this synapsegen reads up to %d", p.Format, format),
			Remedy: "Upgrade synapsegen.",
		}
	}
	if err != nil {
		return err
	}
	return p.check(name)
}

func (p *Provenance) check(name string) error {
	for _, version := range []string{p.ProtocolVersion, p.PackageVersion} {
		if !supplement.IsVersion(version) {
			return problem.Problem{File: name, Text: fmt.Sprintf("%q is not a version", version)}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(p.Constants)) {
		if constantsOf(&supplement.Supplement{})[key] == nil {
			return problem.Problem{File: name, Place: "#/constants", Text: fmt.Sprintf("%q is not a constant that a release declares", key)}
		}
	}
	if !packagePattern.MatchString(p.Package) {
		return problem.Problem{File: name, Text: fmt.Sprintf("%q is not a package name", p.Package)}
	}
	return nil
}
