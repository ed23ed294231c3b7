package jsonrpc

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// encoding/json cannot pass a message through unchanged: it drops unknown keys, ignores the case of
// keys, and reads null as absent. This codec takes its place for this package's types. It first works
// out from a Go type a plan of how its values are read and written.

type form int

const (
	formRaw form = iota
	formString
	formBool
	formInt
	formFloat
	formID
	formNull
	formNullable
	formPointer
	formSlice
	formMap
	formStruct
	formUnion
	formUserStruct
)

type plan struct {
	form form
	typ  reflect.Type
	elem *plan // of a nullable, pointer, slice or map; of a struct, the values in Extra

	fields []field // of a struct: its tags, then its Go fields
	extra  int     // the Go index of Extra

	variants []*plan // of a union; the last one holds unknown members

	userFields []userField // of a struct from another package
}

type field struct {
	key      string
	optional bool
	tag      string // the JSON that a tag must be; a tag has no Go field
	index    int
	plan     *plan
	fallback string // the JSON to write for a zero value, from the struct tag "default"
}

// tags are the constant members of an object, as JSON.
type tags map[string]string

// asDecoded lists the keys that have a default and were absent, zero or null in the input. A value
// built in Go gets the default, and a decoded one is written as it was read.
type asDecoded struct{ zeroKeys, nullKeys []string }

func (a *asDecoded) decoded() *asDecoded { return a }

func asDecodedOf(v reflect.Value) *asDecoded {
	return v.Addr().Interface().(interface{ decoded() *asDecoded }).decoded()
}

// A unionTable lists the variants of each union, as zero values.
type unionTable map[any][]any

func variantsOf(t reflect.Type) []any { return unions[reflect.Zero(reflect.PointerTo(t)).Interface()] }

var plans sync.Map // from reflect.Type to *plan

func planFor(t reflect.Type) (*plan, error) {
	if p, ok := plans.Load(t); ok {
		return p.(*plan), nil
	}
	b := planner{plans: map[reflect.Type]*plan{}}
	p := b.plan(t)
	if b.err == nil {
		plans.Store(t, p)
	}
	return p, b.err
}

type planner struct {
	plans map[reflect.Type]*plan // with those under way, since types recurse
	err   error
}

func (b *planner) plan(t reflect.Type) *plan {
	if p := b.plans[t]; p != nil {
		return p
	}
	p := &plan{typ: t}
	b.plans[t] = p
	switch kind := t.Kind(); {
	case kind == reflect.String:
		p.form = formString
	case kind == reflect.Bool:
		p.form = formBool
	case kind == reflect.Int64:
		p.form = formInt
	case kind == reflect.Float64:
		p.form = formFloat
	case kind == reflect.Pointer:
		p.form, p.elem = formPointer, b.plan(t.Elem())
	case kind == reflect.Slice && t.ConvertibleTo(reflect.TypeFor[json.RawMessage]()):
		p.form = formRaw
	case kind == reflect.Slice:
		p.form, p.elem = formSlice, b.plan(t.Elem())
	case kind == reflect.Map && t.Key().Kind() == reflect.String:
		p.form, p.elem = formMap, b.plan(t.Elem())
	case t == reflect.TypeFor[RequestID]():
		p.form = formID
	case t == reflect.TypeFor[Null]():
		p.form = formNull
	case kind == reflect.Struct && t.Implements(reflect.TypeFor[interface{ isNullable() }]()):
		p.form, p.elem = formNullable, b.plan(t.Field(0).Type)
	case kind == reflect.Struct && t.PkgPath() == reflect.TypeFor[Empty]().PkgPath():
		b.planStruct(p)
	case kind == reflect.Struct:
		b.planUserStruct(p)
	default:
		p.form = formUnion
		for _, variant := range variantsOf(t) {
			p.variants = append(p.variants, b.plan(reflect.TypeOf(variant)))
		}
		if p.variants == nil {
			b.err = fmt.Errorf("%v is not a type of the spec", t)
		}
	}
	return p
}

func (b *planner) planStruct(p *plan) {
	p.form = formStruct
	switch zero := reflect.New(p.typ).Interface().(type) {
	case interface{ Method() Method }: // a message
		// Decode insists on jsonrpc. A message that is nested in another value may lack it.
		p.fields = []field{{key: "jsonrpc", tag: `"2.0"`, optional: true}}
		if method := zero.Method(); method != "" {
			p.fields = append(p.fields, field{key: "method", tag: string(appendString(nil, string(method)))})
		}
	case interface{ tags() tags }:
		for _, key := range slices.Sorted(maps.Keys(zero.tags())) {
			p.fields = append(p.fields, field{key: key, tag: zero.tags()[key]})
		}
	}
	for i := range p.typ.NumField() {
		switch goField := p.typ.Field(i); {
		case goField.Name == "Extra":
			p.extra, p.elem = i, b.plan(goField.Type.Elem())
		case goField.IsExported():
			f := field{index: i, plan: b.plan(goField.Type), fallback: goField.Tag.Get("default")}
			f.key, f.optional = strings.CutSuffix(goField.Tag.Get("json"), ",omitzero")
			if key, ok := goField.Tag.Lookup("key"); ok { // one that a json tag cannot spell
				f.key = key
			}
			p.fields = append(p.fields, f)
		}
	}
	if p.elem == nil {
		b.err = fmt.Errorf("%v is not a type of the spec", p.typ)
	}
}

// fieldIndex returns the index in p.fields of a key, or -1. Structs have few enough fields that a
// search beats a map.
func (p *plan) fieldIndex(key []byte) int {
	for i := range p.fields {
		if p.fields[i].key == string(key) {
			return i
		}
	}
	return -1
}
