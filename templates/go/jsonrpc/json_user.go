package jsonrpc

// encoding/json cannot fill a union, so Unmarshal also reads structs from other packages. It finds
// their fields much as encoding/json does, and leaves to it each field that holds no union.

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

type userField struct {
	key   string
	index []int
	plan  *plan // nil if encoding/json can read the field
}

func (b *planner) planUserStruct(p *plan) {
	p.form = formUserStruct
	b.addUserFields(p, p.typ, nil)
	// Of two fields with one key, the less deeply embedded is found first.
	slices.SortStableFunc(p.userFields, func(x, y userField) int { return len(x.index) - len(y.index) })
}

// addUserFields adds the fields of t, which is p's type or is embedded in it at the index outer.
func (b *planner) addUserFields(p *plan, t reflect.Type, outer []int) {
	for i := range t.NumField() {
		goField, index := t.Field(i), append(slices.Clip(outer), i)
		tag := goField.Tag.Get("json")
		key, _, _ := strings.Cut(tag, ",")
		embedded, kind := goField.Anonymous && key == "", goField.Type.Kind()
		switch {
		case tag == "-":
		case embedded && (kind == reflect.Pointer || decodesItself(goField.Type)):
			b.err = fmt.Errorf("%v embeds %v: give that field a name", t, goField.Type)
		case embedded && kind == reflect.Struct:
			b.addUserFields(p, goField.Type, index)
		case goField.IsExported():
			f := userField{key: cmp.Or(key, goField.Name), index: index}
			if holdsUnion(goField.Type, map[reflect.Type]bool{}) {
				f.plan = b.plan(goField.Type)
			}
			p.userFields = append(p.userFields, f)
		}
	}
}

func decodesItself(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())
}

// holdsUnion reports whether encoding/json could meet a union while it fills a t.
func holdsUnion(t reflect.Type, visited map[reflect.Type]bool) bool {
	if visited[t] || decodesItself(t) {
		return false
	}
	visited[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return holdsUnion(t.Elem(), visited)
	case reflect.Struct:
		return slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool {
			return f.IsExported() && holdsUnion(f.Type, visited)
		})
	default:
		return variantsOf(t) != nil
	}
}

func (p *plan) decodeUserStruct(s *scanner, v reflect.Value) error {
	if s.take("null") {
		return nil
	}
	return s.object(func(text []byte) error {
		key := string(text)
		i := slices.IndexFunc(p.userFields, func(f userField) bool { return f.key == key })
		if i < 0 {
			i = slices.IndexFunc(p.userFields, func(f userField) bool { return strings.EqualFold(f.key, key) })
		}
		if i < 0 {
			return s.skip()
		}
		if err := p.userFields[i].decode(s, v); err != nil {
			return &stepError{key, err}
		}
		return nil
	})
}

func (f *userField) decode(s *scanner, object reflect.Value) error {
	v := object.FieldByIndex(f.index)
	if f.plan != nil {
		v.SetZero() // the key may come twice
		if s.take("null") {
			return nil
		}
		return f.plan.decode(s, v)
	}
	raw, err := s.raw()
	if err != nil {
		return err
	}
	if err := json.Unmarshal(raw, v.Addr().Interface()); err != nil {
		return inUserField(err)
	}
	return nil
}

// inUserField makes a [DecodeError] of an error from encoding/json, so that it can take a path.
func inUserField(err error) error {
	if errors.As(err, new(*DecodeError)) {
		return err
	}
	return &DecodeError{Reason: err.Error()}
}
