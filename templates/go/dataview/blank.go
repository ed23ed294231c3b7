package dataview

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// viewMostPointers bounds the blank value of a type that refers to itself.
const viewMostPointers = 3

// A viewFunction is that of an [Action]. It takes pointers to a row and to an input.
type viewFunction func(row, in reflect.Value) []Argument

// passes runs the function on blank values, and returns those and its arguments.
//
// A blank for every path through types that point to each other would take gigabytes. So the paths share their
// blanks at first, and a pointer gets one of its own only if the function turns out to need that pointer.
func (f viewFunction) passes(rowType, inType reflect.Type) (row, in any, passed []Argument, err error) {
	blanks := viewBlanks{}
	rowValue, inValue := blanks.make(rowType, 0), blanks.make(inType, 0)
	if f.assigns(rowType, inType) {
		return nil, nil, nil, errors.New("its function assigns to the input, but can only say which fields to Pass: " +
			"for a constant or a computed argument, write the view with Views and ui.Tool.Call")
	}
	run := func() []Argument {
		passed, err = f.call(rowValue, inValue)
		return passed
	}
	// If two runs differ, they have a pointer to something else, which the caller reports.
	if slices.Equal(run(), run()) && err == nil {
		blanks.narrow(rowValue.Elem(), 0, run)
		blanks.narrow(inValue.Elem(), 0, run)
		run()
	}
	return rowValue.Interface(), inValue.Interface(), passed, err
}

func (f viewFunction) call(row, in reflect.Value) (passed []Argument, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("its function panicked (%v): the row is blank, "+
				"so a field in a list, in a map or behind more than %d pointers is out of reach", fault, viewMostPointers)
		}
	}()
	return slices.Clone(f(row, in)), nil
}

// assigns reports whether the function changes a blank input, or a filled one: in.ID = row.ID leaves a blank one as it is.
func (f viewFunction) assigns(rowType, inType reflect.Type) bool {
	return slices.ContainsFunc([]bool{false, true}, func(isFilled bool) bool {
		in, untouched := viewBlanks{}.make(inType, 0), viewBlanks{}.make(inType, 0)
		if isFilled {
			viewFill(in)
			viewFill(untouched)
		}
		_, _ = f.call(viewBlanks{}.make(rowType, 0), in) // a later run reports a panic
		return !reflect.DeepEqual(in.Interface(), untouched.Interface())
	})
}

// viewFill makes the fields of a blank value other than zero.
func viewFill(blank reflect.Value) {
	for _, place := range drawing.Places(blank.Interface()) {
		t := place.Value.Type()
		if t.Kind() == reflect.Slice {
			place.Value.Set(reflect.MakeSlice(t, 0, 0))
		}
		for _, some := range []any{true, 1, time.Unix(1, 0)} { // 1 converts to a string too
			if value := reflect.ValueOf(some); value.CanConvert(t) {
				place.Value.Set(value.Convert(t))
			}
		}
	}
}

// viewBlanks are shared blank values, by the type of a pointer to one and the number of pointers before that.
type viewBlanks map[reflect.Type]*[viewMostPointers]reflect.Value

// make returns a pointer to a new blank value, whose own pointers lead to shared ones.
func (b viewBlanks) make(t reflect.Type, pointers int) reflect.Value {
	blank := reflect.New(t)
	for _, pointer := range viewPointersIn(blank.Elem(), nil) {
		if pointers == viewMostPointers {
			break
		}
		if b[pointer.Type()] == nil {
			b[pointer.Type()] = new([viewMostPointers]reflect.Value)
		}
		shared := &b[pointer.Type()][pointers]
		if !shared.IsValid() {
			*shared = b.make(pointer.Type().Elem(), pointers+1)
		}
		pointer.Set(*shared)
	}
	return blank
}

// narrow leaves each pointer in a blank value nil, unless that changes what the function returns.
func (b viewBlanks) narrow(blank reflect.Value, pointers int, run func() []Argument) {
	if pointers == viewMostPointers {
		return
	}
	for _, pointer := range viewPointersIn(blank, nil) {
		own := b.make(pointer.Type().Elem(), pointers+1)
		pointer.Set(own)
		with := run()
		if pointer.SetZero(); !slices.Equal(with, run()) {
			pointer.Set(own)
			b.narrow(own.Elem(), pointers+1, run)
		}
	}
}

// viewPointersIn returns the pointers in a value and in its structs, and gives it the structs that it embeds by pointer.
// around holds the structs that it is in, since one can be in what it embeds.
func viewPointersIn(v reflect.Value, around []reflect.Type) (pointers []reflect.Value) {
	if v.Kind() == reflect.Pointer {
		return []reflect.Value{v}
	}
	if !drawing.IsRecord(v.Type()) || slices.Contains(around, v.Type()) {
		return nil
	}
	keys, embedded := drawing.Keys(v.Type())
	for _, k := range embedded {
		if field := k.In(v); field.Kind() == reflect.Pointer && field.IsNil() {
			field.Set(reflect.New(field.Type().Elem()))
		}
	}
	around = append(around, v.Type())
	for _, k := range keys {
		pointers = append(pointers, viewPointersIn(k.In(v), around)...)
	}
	return pointers
}
