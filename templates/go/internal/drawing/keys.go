package drawing

import (
	"cmp"
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A Key is a field that encoding/json writes. Its Index starts at the outermost struct.
type Key struct {
	reflect.StructField
	JSON       string // the key itself
	Optional   bool   // by the option "omitempty" or "omitzero"
	Quoted     bool   // the option "string" applies
	IsIndirect bool   // it is promoted through a pointer

	owner reflect.Type // the struct that declares it
	named bool         // by its json tag
}

func (k Key) String() string { return k.owner.String() + "." + k.Name }

// OmitsZero reports whether encoding/json leaves out the field's zero value. The option "omitempty" does not for a struct.
func (k Key) OmitsZero() bool {
	kind := k.Type.Kind()
	isNeverEmpty := kind == reflect.Struct || kind == reflect.Array && k.Type.Len() > 0
	return k.Optional && (!isNeverEmpty || slices.Contains(strings.Split(k.Tag.Get("json"), ",")[1:], "omitzero"))
}

// Encode returns a value of the field's type as encoding/json writes it under this key, or nil if it cannot.
func (k Key) Encode(v reflect.Value) (data json.RawMessage) {
	defer func() { _ = recover() }() // a type's own method may not expect a blank value
	addressable := reflect.New(v.Type())
	addressable.Elem().Set(v)
	data, _ = json.Marshal(addressable.Interface())
	if k.Quoted && string(data) != "null" {
		data, _ = json.Marshal(string(data))
	}
	return data
}

var keysByType sync.Map

// Keys returns the keys of a struct in the order of its JSON, and the embedded structs that
// they were promoted from. The caller must not change them.
func Keys(t reflect.Type) (keys, embedded []Key) {
	known, found := keysByType.Load(t)
	if !found {
		keys, embedded = findKeys(t)
		known, _ = keysByType.LoadOrStore(t, [2][]Key{keys, embedded})
	}
	return known.([2][]Key)[0], known.([2][]Key)[1]
}

func findKeys(t reflect.Type) (keys, embedded []Key) {
	opened, claimed := map[reflect.Type]bool{}, map[string]bool{}
	for level := []Key{{StructField: reflect.StructField{Type: t}}}; len(level) > 0; {
		var next []Key
		rivals := map[string][]Key{}
		copies := map[reflect.Type]int{}
		for _, outer := range level {
			copies[Elem(outer.Type)]++
		}
		for _, outer := range level {
			owner := Elem(outer.Type)
			if opened[owner] {
				continue
			}
			opened[owner] = true
			own, inner := ownKeys(owner, outer)
			next = append(next, inner...)
			for _, k := range own { // a struct that is embedded twice is its own rival
				rivals[k.JSON] = append(rivals[k.JSON], slices.Repeat([]Key{k}, copies[owner])...)
			}
		}
		// The shallowest field wins, and then the tagged one. After a tie, none does.
		for key, group := range rivals {
			if slices.ContainsFunc(group, func(k Key) bool { return k.named }) {
				group = slices.DeleteFunc(group, func(k Key) bool { return !k.named })
			}
			if !claimed[key] && len(group) == 1 {
				keys = append(keys, group[0])
			}
			claimed[key] = true
		}
		level, embedded = next, append(embedded, next...)
	}
	slices.SortFunc(keys, func(a, b Key) int { return slices.Compare(a.Index, b.Index) })
	return keys, embedded
}

// ownKeys is Keys for the fields that one struct declares.
func ownKeys(owner reflect.Type, outer Key) (keys, embedded []Key) {
	for i := range owner.NumField() {
		field := owner.Field(i)
		field.Index = append(slices.Clip(outer.Index), i)
		tag, kind := field.Tag.Get("json"), Elem(field.Type).Kind()
		embeds := field.Anonymous && kind == reflect.Struct
		if tag == "-" || !field.IsExported() && !embeds {
			continue
		}
		parts := strings.Split(tag, ",")
		name, options := parts[0], parts[1:]
		if strings.ContainsFunc(name, breaksName) {
			name = ""
		}
		k := Key{
			StructField: field, owner: owner, JSON: cmp.Or(name, field.Name), named: name != "",
			IsIndirect: outer.IsIndirect || outer.Type.Kind() == reflect.Pointer,
			Optional:   slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero"),
			Quoted:     slices.Contains(options, "string") && JSONType(field.Type) != "json" && !EncodesItself(Elem(field.Type)),
		}
		if embeds && !k.named {
			embedded = append(embedded, k)
		} else {
			keys = append(keys, k)
		}
	}
	return keys, embedded
}

// breaksName reports whether encoding/json ignores a name that has this character.
func breaksName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", r)
}

// Elem returns the type behind any pointers.
func Elem(t reflect.Type) reflect.Type {
	for seen := []reflect.Type{}; t.Kind() == reflect.Pointer && !slices.Contains(seen, t); t = t.Elem() {
		seen = append(seen, t)
	}
	return t
}

func implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

// EncodesItself reports whether t has a method that writes its JSON.
func EncodesItself(t reflect.Type) bool {
	return implements[json.Marshaler](t) || implements[encoding.TextMarshaler](t)
}

// IsRecord reports whether the JSON of t is an object of its fields.
func IsRecord(t reflect.Type) bool { return t.Kind() == reflect.Struct && !EncodesItself(t) }

// JSONType returns the JSON type of a single value, and "json" for all else.
func JSONType(t reflect.Type) string {
	t = Elem(t)
	switch zero := reflect.Zero(t); {
	case implements[encoding.TextMarshaler](t):
		return "string"
	case implements[json.Marshaler](t):
		return "json"
	case zero.CanFloat(), t == reflect.TypeFor[json.Number]():
		return "number"
	case zero.CanInt(), zero.CanUint():
		return "integer"
	case t.Kind() == reflect.Bool:
		return "boolean"
	case t.Kind() == reflect.String, t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && !EncodesItself(t.Elem()):
		return "string"
	}
	return "json"
}
