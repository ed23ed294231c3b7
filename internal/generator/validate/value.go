package validate

import (
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/model"
)

// Value checks a value against a type of the model, which must exist. root starts each fault's path.
func (v *Validator) Value(typeName, root string, value any) []Fault {
	return v.check(v.model.Type(typeName), root, value)
}

// Keys returns the keys that a type allows by name.
func (v *Validator) Keys(typeName string) []string { return keysOf(v.model.Type(typeName)) }

func keysOf(t *model.Type) (keys []string) {
	for _, f := range t.Resolve().Fields {
		if f.Type.Resolve().Kind != model.Never {
			keys = append(keys, f.Key)
		}
	}
	return keys
}

// A Stray is a key that its object's type does not allow by name. Since every object is open, only
// a forbidden one is also a fault.
type Stray struct {
	Path, Key string
	Forbidden bool
	Known     []string // the keys that are allowed there
	Meant     string   // the one of them that is absent, and differs only in case or punctuation
}

// Strays finds the stray keys in an object and in the objects below it. Its arguments are those of Value.
func (v *Validator) Strays(typeName, root string, value any) []Stray {
	return strays(v.model.Type(typeName), root, value)
}

func strays(t *model.Type, path string, value any) (found []Stray) {
	object, _ := value.(map[string]any)
	known := keysOf(t)
	if known == nil {
		return nil
	}
	for _, key := range sortedKeys(object) {
		if slices.Contains(known, key) {
			found = append(found, strays(t.Field(key).Type, path+"."+key, object[key])...)
			continue
		}
		stray := Stray{Path: path + "." + key, Key: key, Forbidden: t.Field(key) != nil, Known: known}
		for _, candidate := range known {
			if object[candidate] == nil && strings.EqualFold(unpunctuated(candidate), unpunctuated(key)) {
				stray.Meant = candidate
			}
		}
		found = append(found, stray)
	}
	return found
}

var unpunctuated = strings.NewReplacer("_", "", "-", "").Replace
