package load

import (
	"maps"
	"path"
	"path/filepath"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// openBuiltIn warns if the user has vendored something else under the same version, since they
// probably meant that.
func openBuiltIn(version string) (*Spec, error) {
	s, err := read(builtIn(version))
	if dir := path.Join("spec", version); err == nil && disk.Exists(filepath.Join(dir, schemaFile)) && !s.sameAs(dir) {
		s.Warnings = append(s.Warnings, problem.Problem{
			Text:   "using the built-in spec " + version + ", which differs from the one vendored in " + dir,
			Remedy: "To use the vendored one, pass: --spec " + dir,
		})
	}
	return s, err
}

// sameAs reports whether dir holds the same release as s, with nothing of the user's added.
func (s *Spec) sameAs(dir string) bool {
	disk := onDisk(dir)
	other, err := read(disk)
	if err != nil || other.Hash != s.Hash || other.Overrides.File != "" || !maps.Equal(other.Provenance.Constants, s.Provenance.Constants) {
		return false
	}
	for _, file := range []string{supplementFile, coreFile} {
		if _, data, err := disk(file); err == nil && edited(file, data, other.Provenance) {
			return false
		}
	}
	return true
}
