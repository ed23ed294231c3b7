package dataview

import (
	"cmp"
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// A viewKey is a field that encoding/json writes. Its Index starts at the outermost struct.
type viewKey struct {
	reflect.StructField
	owner    reflect.Type // the struct that declares it
	key      string
	named    bool // by its json tag
	optional bool
	quoted   bool // the option "string" applies
}

func (k viewKey) String() string { return k.owner.String() + "." + k.Name }

// viewKeys returns the keys of a struct in the order of its JSON, and the embedded structs that
// they were promoted from.
func viewKeys(t reflect.Type) (keys, embedded []viewKey) {
	opened, claimed := map[reflect.Type]bool{}, map[string]bool{}
	for level := []viewKey{{StructField: reflect.StructField{Type: t}}}; len(level) > 0; {
		var next []viewKey
		rivals := map[string][]viewKey{}
		copies := map[reflect.Type]int{}
		for _, outer := range level {
			copies[viewElem(outer.Type)]++
		}
		for _, outer := range level {
			owner := viewElem(outer.Type)
			if opened[owner] {
				continue
			}
			opened[owner] = true
			own, inner := viewOwnKeys(owner, outer.Index)
			next = append(next, inner...)
			for _, k := range own { // a struct that is embedded twice is its own rival
				rivals[k.key] = append(rivals[k.key], slices.Repeat([]viewKey{k}, copies[owner])...)
			}
		}
		// The shallowest field wins, and then the tagged one. After a tie, none does.
		for key, group := range rivals {
			if slices.ContainsFunc(group, func(k viewKey) bool { return k.named }) {
				group = slices.DeleteFunc(group, func(k viewKey) bool { return !k.named })
			}
			if !claimed[key] && len(group) == 1 {
				keys = append(keys, group[0])
			}
			claimed[key] = true
		}
		level, embedded = next, append(embedded, next...)
	}
	slices.SortFunc(keys, func(a, b viewKey) int { return slices.Compare(a.Index, b.Index) })
	return keys, embedded
}

// viewOwnKeys is viewKeys for the fields that one struct declares.
func viewOwnKeys(owner reflect.Type, index []int) (keys, embedded []viewKey) {
	for i := range owner.NumField() {
		field := owner.Field(i)
		field.Index = append(slices.Clip(index), i)
		tag, kind := field.Tag.Get("json"), viewElem(field.Type).Kind()
		embeds := field.Anonymous && kind == reflect.Struct
		if tag == "-" || !field.IsExported() && !embeds {
			continue
		}
		parts := strings.Split(tag, ",")
		name, options := parts[0], parts[1:]
		if strings.ContainsFunc(name, viewBreaksName) {
			name = ""
		}
		k := viewKey{
			StructField: field, owner: owner, key: cmp.Or(name, field.Name), named: name != "",
			optional: slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero"),
			quoted:   slices.Contains(options, "string") && viewJSONType(field.Type) != "json" && !viewEncodesItself(viewElem(field.Type)),
		}
		if embeds && !k.named {
			embedded = append(embedded, k)
		} else {
			keys = append(keys, k)
		}
	}
	return keys, embedded
}

// viewBreaksName reports whether encoding/json ignores a name that has this character.
func viewBreaksName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", r)
}

// viewElem returns the type behind any pointers.
func viewElem(t reflect.Type) reflect.Type {
	for seen := []reflect.Type{}; t.Kind() == reflect.Pointer && !slices.Contains(seen, t); t = t.Elem() {
		seen = append(seen, t)
	}
	return t
}

func viewImplements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

func viewEncodesItself(t reflect.Type) bool {
	return viewImplements[json.Marshaler](t) || viewImplements[encoding.TextMarshaler](t)
}

// viewIsRecord reports whether the JSON of t is an object of its fields.
func viewIsRecord(t reflect.Type) bool { return t.Kind() == reflect.Struct && !viewEncodesItself(t) }

// viewJSONType returns the JSON type of a single value, and "json" for all else.
func viewJSONType(t reflect.Type) string {
	t = viewElem(t)
	switch zero := reflect.Zero(t); {
	case viewImplements[encoding.TextMarshaler](t):
		return "string"
	case viewImplements[json.Marshaler](t):
		return "json"
	case zero.CanFloat(), t == reflect.TypeFor[json.Number]():
		return "number"
	case zero.CanInt(), zero.CanUint():
		return "integer"
	case t.Kind() == reflect.Bool:
		return "boolean"
	case t.Kind() == reflect.String, t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && !viewEncodesItself(t.Elem()):
		return "string"
	}
	return "json"
}
