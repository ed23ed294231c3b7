package tools

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/naming"
	"github.com/synapsegen/synapsegen/internal/generator/repair"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
)

// nameAsProtocol declares each subschema that the protocol's model would name, under that name.
// Users import these names, so one set of rules settles them; no type comes from that model.
// It returns an alias for each further name of one subschema.
func nameAsProtocol(documents []*document) (aliases []*declaration) {
	var definitions []*schema.Node
	byFile := map[string]*document{}
	for _, d := range documents {
		byFile[d.file] = d
		parsed, _ := schema.Parse(d.file, d.root, "")
		if repair.Normalize(parsed.Definitions) != nil {
			continue
		}
		for _, n := range parsed.Definitions {
			if n.Pointer == "#" {
				n.Name = d.prefix
			} else {
				n.Name = d.prefix + naming.Suffix(n.Name)
			}
		}
		definitions = append(definitions, parsed.Definitions...)
	}
	for _, t := range model.Inline(definitions) {
		d := byFile[t.File]
		if d == nil || d.bases[t.Pointer] == nil {
			continue
		}
		if named := d.declare(t.Pointer); named.name == "" {
			named.name = t.Name
		} else if named.name != t.Name {
			aliases = append(aliases, &declaration{place: named.place, name: t.Name, shape: &shape{form: reference, target: named}})
		}
	}
	return aliases
}

// positionName returns what a pointer adds to the name of its document.
func positionName(pointer string) (name string) {
	segments := schema.Segments(pointer)
	for i := 0; i < len(segments); i++ {
		switch segment := segments[i]; {
		case slices.Contains(keyedApplicators, segment) && i+1 < len(segments):
			i++
			name += naming.Suffix(segments[i])
		case segment == "items" || segment == "prefixItems":
			name += "Item"
		case segment == "additionalProperties":
			name += "Value"
		default:
			name += naming.Suffix(segment)
		}
	}
	return name
}

// A scope holds the names that are taken.
type scope map[string]bool

func newScope(all []*declaration) scope {
	taken := scope{}
	for _, name := range model.Reserved {
		taken[name] = true
	}
	for _, d := range all {
		taken[d.name] = true
	}
	return taken
}

// claim returns a name, with a hash of what it is for if it is taken.
func (taken scope) claim(name string, purpose []byte) string {
	free := name
	for sum := sha256.Sum256(purpose); taken[free]; sum = sha256.Sum256(sum[:]) {
		free = fmt.Sprintf("%s_%x", name, sum[:3])
	}
	taken[free] = true
	return free
}
