package bind

import (
	"go/token"

	"github.com/synapsegen/synapsegen/internal/generator/model"
)

// expect checks a type against the words of a want, all the way down, and binds its labels:
//
//	KIND [Label] [of WANT]
//
// A map with no "of" holds whatever the user's own code puts in it.
func (b *Binder) expect(t *model.Type, want []string, sends bool) bool {
	if t = t.Resolve(); t.Kind == model.Nullable && sends {
		t = t.Elem.Resolve()
	}
	kind, rest := want[0], want[1:]
	if !fits(t, kind, sends) {
		return false
	}
	if len(rest) > 0 && token.IsExported(rest[0]) {
		b.label(rest[0], t, sends && t.Kind == model.Struct && kind == "object")
		rest = rest[1:]
	}
	switch {
	case t.Kind == model.Any:
		return true
	case len(rest) > 0:
		return b.expect(t.Elem, rest[1:], sends)
	case kind == "map" && sends:
		return t.Key == nil && t.Elem.Resolve().Kind == model.Any
	}
	return true
}

func fits(t *model.Type, kind string, sends bool) bool {
	if sends && t.Values != nil && t.Kind != model.Enum { // the code sends any number, not a listed one
		return false
	}
	switch model.Kind(kind) {
	case model.Any, t.Kind:
		return true
	case model.Struct:
		return t.Kind == model.Empty
	case model.Number:
		return t.Kind == model.Integer
	case model.Map, model.String:
		return sends && t.Kind == model.Any
	}
	return false
}

// describe spells a type as a want does, since a name would hide what changed in it.
func describe(t *model.Type) string {
	text := ""
	for seen := map[*model.Type]bool{}; !seen[t]; t = t.Elem {
		seen[t] = true
		switch t.Kind {
		case model.Alias:
		case model.List, model.Map:
			text += string(t.Kind) + " of "
		case model.Nullable:
			text += "null or "
		case model.Struct, model.Enum, model.Union:
			return text + string(t.Kind)
		default:
			return text + t.String()
		}
	}
	return text + t.String()
}
