package generator

import (
	"encoding/json"

	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// A PageSpec is what bundling a page needs of a spec.
type PageSpec struct {
	Variables []string // the CSS variables that a host may set, in the spec's order
	Policy    wire.Policy
	Stamp     Stamp // of a client for this spec
}

// NewPageSpec binds a spec for bundling. Its arguments and errors are those of [Names].
func NewPageSpec(ref string, renames ...string) (PageSpec, error) {
	m, flags, err := openRenamed(ref, renames)
	if err != nil {
		return PageSpec{}, err
	}
	// The clients' template finds the variables, whatever their type is called in this spec.
	texts, binder, err := bindSome(m, flags, wireTemplate, policyTemplate)
	if err != nil {
		return PageSpec{}, err
	}
	spec := PageSpec{Variables: binder.StyleVariables(), Stamp: Stamp{m.Identity, renames}}
	return spec, json.Unmarshal([]byte(texts[policyTemplate]), &spec.Policy)
}

// BuiltInVariables returns the Variables of the built-in spec.
func BuiltInVariables() []string { return baseline().StyleVariables() }
