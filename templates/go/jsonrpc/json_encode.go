package jsonrpc

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// marshal encodes the value that v points to.
func marshal(v any) ([]byte, error) {
	value := reflect.ValueOf(v).Elem()
	p, err := planFor(value.Type())
	if err != nil {
		return nil, err
	}
	var e encoder
	if err := e.value(p, value); err != nil {
		return nil, errors.New(err.Error()) // it has a path, as a DecodeError does, but is none
	}
	return e.out, nil
}

type encoder struct {
	out   []byte
	depth int
}

func (e *encoder) value(p *plan, v reflect.Value) error {
	if e.depth++; e.depth > 4*maxDepth { // a level of JSON is at most four of Go
		return errors.New("the value contains itself, or is nested too deeply")
	}
	defer func() { e.depth-- }()
	switch p.form {
	case formRaw:
		return e.raw(v.Bytes())
	case formString:
		e.out = appendString(e.out, v.String())
	case formBool:
		e.out = strconv.AppendBool(e.out, v.Bool())
	case formInt:
		e.out = strconv.AppendInt(e.out, v.Int(), 10)
	case formFloat:
		text, err := json.Marshal(v.Float())
		if err != nil {
			return &DecodeError{Reason: fmt.Sprintf("JSON has no %v", v.Float())}
		}
		e.out = append(e.out, text...)
	case formID:
		if id := v.Interface().(RequestID); id.IsString() {
			e.out = appendString(e.out, id.String())
		} else {
			e.out = append(e.out, id.String()...)
		}
	case formNull:
		return e.raw(nil)
	case formNullable:
		if !v.Field(1).Bool() {
			return e.raw(nil)
		}
		return e.value(p.elem, v.Field(0))
	case formPointer, formUnion:
		return e.indirect(p, v)
	case formSlice:
		return e.slice(p, v)
	case formMap:
		e.out = append(e.out, '{')
		return e.entries(p, v)
	case formStruct:
		return e.object(p, v)
	case formUserStruct:
		return fmt.Errorf("%v is not a type of the spec", p.typ)
	}
	return nil
}

func (e *encoder) raw(raw []byte) error {
	if len(raw) == 0 {
		raw = []byte("null")
	}
	s := scanner{data: raw}
	if err := s.skip(); err != nil {
		return err
	}
	if s.peek(); s.pos < len(raw) {
		return s.malformed()
	}
	e.out = append(e.out, raw...)
	return nil
}

func (e *encoder) indirect(p *plan, v reflect.Value) error {
	switch {
	case v.IsNil() && p.form == formPointer && p.elem.form == formNullable:
		return e.raw(nil)
	case v.IsNil():
		return &DecodeError{Reason: "is required but nil"}
	case p.form == formPointer:
		return e.value(p.elem, v.Elem())
	}
	variant, err := planFor(v.Elem().Type())
	if err != nil {
		return err
	}
	return e.value(variant, v.Elem())
}

func (e *encoder) slice(p *plan, v reflect.Value) error {
	e.out = append(e.out, '[')
	for i := range v.Len() {
		if i > 0 {
			e.out = append(e.out, ',')
		}
		if err := e.value(p.elem, v.Index(i)); err != nil {
			return within(fmt.Sprintf("[%d]", i), err)
		}
	}
	e.out = append(e.out, ']')
	return nil
}

func (e *encoder) key(key string) {
	if e.out[len(e.out)-1] != '{' {
		e.out = append(e.out, ',')
	}
	e.out = append(appendString(e.out, key), ':')
}

func (e *encoder) object(p *plan, v reflect.Value) error {
	e.out = append(e.out, '{')
	for _, f := range p.fields {
		constant := f.tag
		if f.tag == "" && v.Field(f.index).IsZero() {
			constant = f.fallback
		}
		if constant != "" && f.takesNull() && slices.Contains(asDecodedOf(v).nullKeys, f.key) {
			constant = "null"
		}
		asRead := constant != "" && (f.optional || f.tag == "") && slices.Contains(asDecodedOf(v).zeroKeys, f.key)
		switch {
		case constant != "" && !asRead:
			e.key(f.key)
			e.out = append(e.out, constant...)
		case f.optional && (asRead || v.Field(f.index).IsZero()):
		default:
			e.key(f.key)
			if err := e.value(f.plan, v.Field(f.index)); err != nil {
				return within(f.key, err)
			}
		}
	}
	return e.entries(p, v.Field(p.extra))
}

// entries writes a map, or a struct's Extra, in sorted order, and closes the object.
func (e *encoder) entries(p *plan, m reflect.Value) error {
	keys := m.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	for _, key := range keys {
		if p.fieldIndex([]byte(key.String())) >= 0 {
			return &DecodeError{Path: key.String(), Reason: "is declared by the spec, so it cannot be set in Extra"}
		}
		value := reflect.New(p.elem.typ).Elem() // a map's own values have no address
		value.Set(m.MapIndex(key))
		e.key(key.String())
		if err := e.value(p.elem, value); err != nil {
			return within(key.String(), err)
		}
	}
	e.out = append(e.out, '}')
	return nil
}

func appendString(out []byte, s string) []byte {
	out = append(out, '"')
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', s[0])
		case r == '\n':
			out = append(out, `\n`...)
		case r < ' ':
			out = fmt.Appendf(out, `\u%04x`, r)
		case size == 1 && len(s) >= 3 && s[0] == 0xED && s[1]&0xE0 == 0xA0 && s[2]&0xC0 == 0x80:
			// Half a surrogate pair, as scanner.text keeps it.
			out, size = fmt.Appendf(out, `\u%04x`, 0xD000|rune(s[1]&0x3F)<<6|rune(s[2]&0x3F)), 3
		default:
			out = utf8.AppendRune(out, r)
		}
		s = s[size:]
	}
	return append(out, '"')
}
