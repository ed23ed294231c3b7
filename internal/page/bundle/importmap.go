package bundle

import (
	"encoding/json"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// importMap notes the page's import map. The element stays, for the remote modules that rely on it.
func (b *build) importMap(content *piece) {
	var parsed struct {
		Imports map[string]string
		Scopes  map[string]map[string]string
	}
	at := b.page.at(content.start)
	if err := json.Unmarshal([]byte(content.text), &parsed); err != nil {
		b.report(at, problem.Problem{Text: "this import map is not valid: " + err.Error()})
		return
	}
	if b.imports == nil {
		b.imports = map[string]string{}
	}
	for name, target := range parsed.Imports {
		b.needResource(target)
		if _, ok := b.imports[name]; !ok { // the first map wins
			b.imports[name] = target
		}
	}
	for scope, imports := range parsed.Scopes {
		for _, target := range imports {
			if b.needResource(target); isLocal(scope) || isLocal(target) {
				b.fail(at, "cannot bundle with a scope that names local files", `Move its entries to "imports".`)
			}
		}
	}
}

// mapImport applies the import map: an exact entry, or else the longest prefix that ends in a slash.
func (b *build) mapImport(specifier string) (string, bool) {
	if target, ok := b.imports[specifier]; ok {
		return target, true
	}
	for end := len(specifier); end > 0; end-- {
		if target, ok := b.imports[specifier[:end]]; ok && specifier[end-1] == '/' {
			return target + specifier[end:], true
		}
	}
	return "", false
}
