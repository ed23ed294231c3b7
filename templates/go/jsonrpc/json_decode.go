package jsonrpc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"unicode/utf8"
)

// A DecodeError says where JSON departs from the spec.
type DecodeError struct {
	Path   string // such as params.content[1].text; empty for the value as a whole
	Reason string
	// ID and Method are those of the frame that [Decode] refused, so that a request can still be
	// answered. Each is zero if the frame has none that can be read.
	ID     *RequestID
	Method Method
}

func (e *DecodeError) Error() string {
	if e.Path == "" {
		return e.Reason
	}
	return e.Path + ": " + e.Reason
}

func missing(key string) error { return &DecodeError{Path: key, Reason: "is required but missing"} }

// A stepError is an error one step down a path. Joining the steps at every level would take
// quadratic time, so withPath does it once, at the top.
type stepError struct {
	step string
	error
}

// withPath turns a chain of steps into the [DecodeError] that it ends in, with the whole path.
func withPath(err error) error {
	var path []byte
	add := func(step string) {
		if len(path) > 0 && step != "" && step[0] != '[' {
			path = append(path, '.')
		}
		path = append(path, step...)
	}
	for outer := (*stepError)(nil); errors.As(err, &outer); err = outer.error {
		add(outer.step)
	}
	var e *DecodeError
	if errors.As(err, &e) {
		add(e.Path)
		e.Path = string(path)
	}
	return err
}

// within adds an outer step to the path of err.
func within(step string, err error) error { return withPath(&stepError{step, err}) }

// Unmarshal decodes data into the value that v points to. Unlike [json.Unmarshal], it can fill a
// union. It replaces the whole value, or on an error none of it.
//
// The value has a type of this package, or is a struct of your own. Such a struct's fields are found
// by their json tags, and those that hold no union are left to [json.Unmarshal]. Its UnmarshalJSON
// method is not called, so that method can call Unmarshal.
func Unmarshal(data []byte, v any) error {
	target := reflect.ValueOf(v)
	if target.Kind() != reflect.Pointer || target.IsNil() {
		return &json.InvalidUnmarshalError{Type: reflect.TypeOf(v)}
	}
	p, err := planFor(target.Type().Elem())
	if err != nil {
		return err
	}
	if !utf8.Valid(data) {
		return &DecodeError{Reason: "the JSON is not UTF-8"}
	}
	s, value := &scanner{data: data}, reflect.New(p.typ).Elem()
	if err := p.decode(s, value); err != nil {
		return withPath(err)
	}
	if s.peek(); s.pos < len(data) {
		return s.malformed()
	}
	target.Elem().Set(value)
	return nil
}

// decode reads the next value into v, which is zero.
func (p *plan) decode(s *scanner, v reflect.Value) error {
	if s.outcomes != nil && (s.peek() == '{' || s.peek() == '[') {
		return p.decodeOnce(s, v)
	}
	return p.decodeForm(s, v)
}

func (p *plan) decodeForm(s *scanner, v reflect.Value) error {
	switch p.form {
	case formRaw:
		raw, err := s.rawCopy()
		v.SetBytes(raw)
		return err
	case formString:
		text, err := s.string()
		v.SetString(text)
		return err
	case formBool:
		if v.SetBool(s.take("true")); !v.Bool() && !s.take("false") {
			return s.mismatch("true or false")
		}
	case formInt, formFloat:
		return p.decodeNumber(s, v)
	case formID:
		return decodeID(s, v.Addr().Interface().(*RequestID))
	case formNull:
		if !s.take("null") {
			return s.mismatch("null")
		}
	case formNullable:
		if !s.take("null") {
			v.Field(1).SetBool(true)
			return p.elem.decode(s, v.Field(0))
		}
	case formPointer:
		if p.elem.form == formUserStruct && s.take("null") {
			return nil
		}
		v.Set(reflect.New(p.elem.typ))
		return p.elem.decode(s, v.Elem())
	case formSlice:
		return p.decodeSlice(s, v)
	case formMap:
		v.Set(reflect.MakeMap(p.typ))
		return s.object(func(key []byte) error { return p.elem.decodeEntry(s, v, string(key)) })
	case formStruct:
		return p.decodeStruct(s, v)
	case formUnion:
		return p.decodeUnion(s, v)
	case formUserStruct:
		return p.decodeUserStruct(s, v)
	}
	return nil
}

func (p *plan) decodeNumber(s *scanner, v reflect.Value) error {
	want := "a number"
	if p.form == formInt {
		want = "an integer"
	}
	text, err := s.number(want)
	if err != nil {
		return err
	}
	if p.form == formInt {
		if n, ok := parseInt(text); ok {
			v.SetInt(n)
			return nil
		}
	} else if f, err := strconv.ParseFloat(string(text), 64); err == nil {
		v.SetFloat(f)
		return nil
	}
	return &DecodeError{Reason: fmt.Sprintf("want %s of 64 bits, got %s", want, describe(text))}
}

// parseInt accepts 1.0 and 1e3 too, as JSON Schema does.
func parseInt(text []byte) (int64, bool) {
	if n, err := strconv.ParseInt(string(text), 10, 64); err == nil {
		return n, true
	}
	f, err := strconv.ParseFloat(string(text), 64)
	return int64(f), err == nil && f == math.Trunc(f) && math.Abs(f) < 1<<53
}

func decodeID(s *scanner, id *RequestID) error {
	if s.peek() == '"' {
		text, err := s.string()
		*id = StringID(text)
		return err
	}
	const want = "a string or an integer"
	text, err := s.number(want)
	if err != nil {
		return err
	}
	if n, ok := parseInt(text); ok {
		*id = IntID(n)
	} else if bytes.ContainsAny(text, ".eE") {
		return &DecodeError{Reason: fmt.Sprintf("want %s, got %s", want, describe(text))}
	} else {
		*id = RequestID{text: string(text)}
	}
	return nil
}

func (p *plan) decodeSlice(s *scanner, v reflect.Value) error {
	if s.peek() != '[' {
		return s.mismatch("an array")
	}
	v.Grow(4) // most lists are short, and an empty one must not be nil
	return s.sequence(']', func() error {
		i := v.Len()
		v.Grow(1)
		v.SetLen(i + 1)
		if err := p.elem.decode(s, v.Index(i)); err != nil {
			return &stepError{fmt.Sprintf("[%d]", i), err}
		}
		return nil
	})
}

// decodeEntry reads the next value into the map m.
func (p *plan) decodeEntry(s *scanner, m reflect.Value, key string) error {
	value := reflect.New(p.typ).Elem()
	if err := p.decode(s, value); err != nil {
		return &stepError{key, err}
	}
	if m.IsNil() {
		m.Set(reflect.MakeMap(m.Type()))
	}
	m.SetMapIndex(reflect.ValueOf(key).Convert(m.Type().Key()), value)
	return nil
}

func (p *plan) decodeStruct(s *scanner, v reflect.Value) error {
	seen := make([]bool, len(p.fields))
	err := s.object(func(key []byte) error {
		i := p.fieldIndex(key)
		if i < 0 {
			return p.elem.decodeEntry(s, v.Field(p.extra), string(key))
		}
		seen[i] = true
		if err := p.fields[i].decode(s, v); err != nil {
			return &stepError{string(key), err}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for i := range p.fields {
		switch f := &p.fields[i]; {
		case !seen[i] && !f.optional:
			return missing(f.key)
		case seen[i] && f.takesNull() && v.Field(f.index).IsNil():
			read := asDecodedOf(v)
			read.nullKeys = append(read.nullKeys, f.key)
		case !seen[i] && (f.tag != "" || f.fallback != ""), f.fallback != "" && !f.optional && v.Field(f.index).IsZero():
			read := asDecodedOf(v)
			read.zeroKeys = append(read.zeroKeys, f.key)
		}
	}
	return nil
}

// takesNull reports whether f is a list with a default. Go peers write a nil slice as null.
func (f *field) takesNull() bool { return f.fallback != "" && f.plan.form == formSlice }

func (f *field) decode(s *scanner, object reflect.Value) error {
	if f.tag == "" {
		object.Field(f.index).SetZero() // the key may come twice
		if f.takesNull() && s.take("null") {
			return nil
		}
		return f.plan.decode(s, object.Field(f.index))
	}
	got, err := s.raw()
	if err == nil && !f.isTag(got) {
		return &DecodeError{Reason: fmt.Sprintf("want %s, got %.64s", f.tag, got)}
	}
	return err
}

// isTag reports whether value is the field's tag, however it is spelled.
func (f *field) isTag(value []byte) bool {
	if string(value) == f.tag {
		return true
	}
	if value[0] == '{' || value[0] == '[' || value[0] == '"' && bytes.IndexByte(value, '\\') < 0 {
		return false
	}
	var got, want any
	return json.Unmarshal(value, &got) == nil && json.Unmarshal([]byte(f.tag), &want) == nil && got == want
}
