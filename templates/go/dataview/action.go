package dataview

import (
	"encoding/json"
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
// The function arguments runs on blank values, and only says which fields to [Pass]. The user fills in
// the other fields of In. Unless the tool is marked as read-only or as not destructive, the user must
// also confirm the call. Registering the view fails if In does not agree with the tool's input schema.
func Action[Row, In any](label string, tool ActionTool, arguments func(row *Row, in *In) []Argument) DataAction {
	a := DataAction{button: viewButton{Label: label, Passes: []viewPass{}}, row: drawing.Elem(reflect.TypeFor[Row]())}
	a.err = a.button.fill(tool, reflect.TypeFor[Row](), reflect.TypeFor[In](), func(row, in reflect.Value) []Argument {
		return arguments(row.Interface().(*Row), in.Interface().(*In))
	})
	return a
}

type viewButton struct {
	Label    string          `json:"label"`
	Tool     string          `json:"tool"`
	Record   *int            `json:"record,omitempty"`
	Confirm  bool            `json:"confirm,omitempty"`
	ReadOnly bool            `json:"readOnly,omitempty"`
	Passes   []viewPass      `json:"passes"`
	Inputs   []drawing.Input `json:"inputs,omitempty"`
}

// A viewPass holds paths of keys, in the row and in the arguments.
type viewPass struct {
	From []string `json:"from"`
	To   []string `json:"to"`
	// Without WhenAbsent, the page refuses a row that lacks the key.
	WhenAbsent *viewAbsence `json:"whenAbsent,omitempty"`
}

// A viewAbsence is what to send for a key that a row lacks. With no value, the argument is left out.
type viewAbsence struct {
	Value json.RawMessage `json:"value,omitempty"`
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

// fill completes the button.
func (b *viewButton) fill(sdkTool ActionTool, rowType, inType reflect.Type, function viewFunction) error {
	tool, err := listedTool(sdkTool)
	input := drawing.Elem(inType)
	switch {
	case err != nil:
		return err
	case tool.Hidden:
		return fmt.Errorf(`the tool %s is hidden from views: add "app" to its visibility`, tool.Name)
	case strings.TrimSpace(b.Label) == "":
		return errors.New("the label is empty")
	case input.Kind() != reflect.Struct:
		return fmt.Errorf("the input %s is not a struct: use struct{} for a tool with no arguments", input)
	}
	b.Tool, b.Confirm, b.ReadOnly = tool.Name, tool.MayDestroy, tool.ReadOnly

	row, in, passed, err := function.passes(rowType, inType)
	if err != nil {
		return err
	}
	schema, sources, targets := drawing.ReadSchema(tool.InputSchema), drawing.Places(row), drawing.Places(in)
	for i, argument := range passed {
		from, inRow := sources[argument.from]
		to := targets[argument.to]
		switch path := to.Path(); {
		case !inRow:
			return fmt.Errorf("in Pass number %d, the first pointer is to no field in the JSON of the row, %s", i+1, drawing.Elem(rowType))
		case len(path) == 0:
			return fmt.Errorf("in Pass number %d, the second pointer is to no field in the JSON of the input, %s", i+1, input)
		case (len(from.Keys) > 0 && from.Key().Quoted) != to.Key().Quoted:
			return fmt.Errorf(`in Pass number %d, only one of the fields has the json option "string"`, i+1)
		case b.passes(path) || b.passesInto(path):
			return fmt.Errorf("the argument %s is passed twice", strings.Join(path, "."))
		}
		b.Passes = append(b.Passes, viewPass{from.Path(), to.Path(), viewAbsenceOf(from, to, schema)})
	}
	if err := b.addForm(input, schema); err != nil {
		return err
	}
	return b.checkSchema(schema)
}

// viewAbsenceOf returns nil unless the struct that has a key can lack it only because the value is zero.
// If the row lacks that struct, the page refuses.
func viewAbsenceOf(from, to drawing.Place, schema *drawing.Schema) *viewAbsence {
	if len(from.Keys) == 0 || !from.Key().OmitsZero() || from.Key().IsIndirect || from.Key().Type != from.Value.Type() {
		return nil
	}
	path := to.Path()
	isNeeded := to.Pointers > 0 // which would be left nil
	for i, k := range to.Keys {
		isNeeded = isNeeded || k.IsIndirect || !k.Optional || schema.Requires(path[:i+1]) || schema.At(path[:i+1]).HasDefault()
	}
	if !isNeeded {
		return &viewAbsence{}
	}
	t := from.Value.Type()
	zero := reflect.Zero(t)
	switch t.Kind() { // a schema may refuse null for these
	case reflect.Slice:
		zero = reflect.MakeSlice(t, 0, 0)
	case reflect.Map:
		zero = reflect.MakeMap(t)
	}
	if value := to.Key().Encode(zero); value != nil {
		return &viewAbsence{value}
	}
	return nil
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
