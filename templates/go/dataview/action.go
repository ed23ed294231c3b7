package dataview

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// A DataAction is a button in a data view. Make one with [Action].
type DataAction struct {
	button viewButton
	row    reflect.Type
	err    error
}

// An Argument takes one of a tool's arguments from a row. Make one with [Pass].
type Argument struct{ from, to any }

// Pass gives a field of the row to the tool, as a field of its input: Pass(&row.ID, &in.ID).
func Pass[V any](from, to *V) Argument { return Argument{from, to} }

// Action returns a button that calls a tool whose input is the struct In. Each Row in the result
// gets the button. If Row is the type of the result itself, the whole view gets one.
//
// The function arguments runs once, on blank values, and only says which fields to [Pass]. The user
// fills in the other fields of In. Unless the tool is marked as read-only or as not destructive, the
// user must also confirm the call.
func Action[Row, In any](label string, tool ActionTool, arguments func(row *Row, in *In) []Argument) DataAction {
	a := DataAction{button: viewButton{Label: label}, row: drawing.Elem(reflect.TypeFor[Row]())}
	row, in := new(Row), new(In)
	a.err = a.button.fill(tool, row, in, func() []Argument { return arguments(row, in) })
	return a
}

type viewButton struct {
	Label   string      `json:"label"`
	Tool    string      `json:"tool"`
	Record  *int        `json:"record,omitempty"`
	Confirm bool        `json:"confirm,omitempty"`
	Passes  []viewPass  `json:"passes,omitempty"`
	Inputs  []viewInput `json:"inputs,omitempty"`
}

// A viewPass holds paths of keys, in the row and in the arguments.
type viewPass struct {
	From []string `json:"from"`
	To   []string `json:"to"`
}

// place puts the button on one of a result's records, or on the whole view.
func (a DataAction) place(result reflect.Type, records []reflect.Type) (viewButton, error) {
	index := slices.Index(records, a.row)
	switch {
	case a.row == nil:
		return a.button, errors.New("it was not made by Action")
	case a.row == drawing.Elem(result):
	case index >= 0:
		a.button.Record = &index
	case result.Kind() == reflect.Interface:
		return a.button, fmt.Errorf("DataView[any] cannot tell which values are a %s: "+
			"give DataView the result's type, or take a row of type *any for a button on the whole view", a.row)
	default:
		return a.button, fmt.Errorf("%s is neither %s nor a struct whose fields are in its JSON", a.row, result)
	}
	return a.button, a.err
}

// fill completes the button. row and in point to the blank values that arguments refers to.
func (b *viewButton) fill(sdkTool ActionTool, row, in any, arguments func() []Argument) error {
	tool, err := listedTool(sdkTool)
	input := drawing.Elem(reflect.TypeOf(in))
	switch {
	case err != nil:
		return err
	case strings.TrimSpace(b.Label) == "":
		return errors.New("the label is empty")
	case input.Kind() != reflect.Struct:
		return fmt.Errorf("the input %s is not a struct: use struct{} for a tool with no arguments", input)
	}
	b.Tool, b.Confirm = tool.Name, tool.MayDestroy

	sources, targets := viewPlacesIn(row), viewPlacesIn(in)
	passed, err := viewCall(arguments)
	if err != nil {
		return err
	}
	for i, argument := range passed {
		from, inRow := sources[argument.from]
		to := targets[argument.to]
		switch {
		case !inRow:
			return fmt.Errorf("in Pass number %d, the first pointer is to no field in the JSON of the row, %s", i+1, drawing.Elem(reflect.TypeOf(row)))
		case len(to.path) == 0:
			return fmt.Errorf("in Pass number %d, the second pointer is to no field in the JSON of the input, %s", i+1, input)
		case from.quoted != to.quoted:
			return fmt.Errorf(`in Pass number %d, only one of the fields has the json option "string"`, i+1)
		case b.passes(to.path) || b.passesInto(to.path):
			return fmt.Errorf("the argument %s is passed twice", strings.Join(to.path, "."))
		}
		b.Passes = append(b.Passes, viewPass{from.path, to.path})
	}
	return b.addForm(input, tool.InputSchema)
}

// passes reports whether the row gives the whole of the argument at path.
func (b *viewButton) passes(path []string) bool {
	return slices.ContainsFunc(b.Passes, func(p viewPass) bool { return viewStartsWith(path, p.To) })
}

// passesInto reports whether the row gives any of it.
func (b *viewButton) passesInto(path []string) bool {
	return slices.ContainsFunc(b.Passes, func(p viewPass) bool { return viewStartsWith(p.To, path) })
}

func viewStartsWith(path, start []string) bool {
	return len(path) >= len(start) && slices.Equal(path[:len(start)], start)
}

func viewCall(arguments func() []Argument) (passed []Argument, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("its function panicked (%v): the row is blank, "+
				"so a field in a list, in a map or behind more than %d pointers is out of reach", fault, viewMostPointers)
		}
	}()
	return arguments(), nil
}

// viewMostPointers bounds the blank value of a type that refers to itself.
const viewMostPointers = 3

type viewPlace struct {
	path   []string
	quoted bool
}

// viewPlacesIn fills in the pointers of a blank value, and returns the place in its JSON of each
// field, by a pointer to it. The pointer's type tells a struct from its first field.
func viewPlacesIn(blank any) map[any]viewPlace {
	places := map[any]viewPlace{}
	var visit func(v reflect.Value, at viewPlace, pointers int)
	visit = func(v reflect.Value, at viewPlace, pointers int) {
		places[v.Addr().Interface()] = at
		if v.Kind() == reflect.Pointer && pointers < viewMostPointers {
			visit(viewFollow(v), at, pointers+1)
		} else if drawing.IsRecord(v.Type()) {
			keys, _ := drawing.Keys(v.Type())
			for _, k := range keys {
				field := v
				for _, i := range k.Index {
					field = viewFollow(field).Field(i)
					// An embedded struct may be unexported, which would make it read-only.
					field = reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
				}
				visit(field, viewPlace{append(slices.Clip(at.path), k.JSON), k.Quoted}, pointers)
			}
		}
	}
	visit(reflect.ValueOf(blank).Elem(), viewPlace{path: []string{}}, 0)
	return places
}

// viewFollow returns what a pointer points to, which it makes if need be, and any other value as it is.
func viewFollow(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Pointer && v.IsNil() {
		v.Set(reflect.New(v.Type().Elem()))
	}
	return reflect.Indirect(v)
}
