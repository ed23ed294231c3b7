package bundle

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/generator/load"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// StatedSpec returns the spec that a page's client must speak, for [LoadSpec]. A project file states one
// even without the key. With neither that nor --spec it is "", and the client may speak any.
func StatedSpec(ref string, hasProjectFile bool) string {
	if ref == "" && hasProjectFile {
		return slices.Max(load.BuiltIn())
	}
	return ref
}

// otherClient reports a client among the generated files that does not speak the spec.
func (s Spec) otherClient(generated map[string]*file) problem.List {
	folders := map[string]map[string]string{}
	for path, f := range generated {
		if dir := filepath.Dir(path); generator.IsClientFile(path) {
			if folders[dir] == nil {
				folders[dir] = map[string]string{}
			}
			folders[dir][path] = f.text
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		path, difference, err := generator.OtherSpeech(folders[dir], s.ref, s.renames...)
		if err != nil {
			return problem.List{{File: dir, Text: err.Error()}}
		}
		if path != "" {
			return problem.List{{
				File: generated[path].name, Text: "this client was generated from another spec or other renames: " + difference,
				Remedy: "Generate it again, with the spec and the renames that the page is bundled with.",
			}}
		}
	}
	return nil
}

// OtherClient reports a client in the page that does not speak the spec. If the spec was stated, that
// is among the Errors too.
func (p *Page) OtherClient() problem.List { return p.otherClient() }
