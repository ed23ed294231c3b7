package dataview

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// A viewLayout is what the page knows of the Go types. The script declares the same types.
type viewLayout struct {
	Root    viewShape     `json:"root,omitzero"`
	Records [][]viewField `json:"records,omitempty"`
	Actions []viewButton  `json:"actions,omitempty"`

	types  []reflect.Type // of each record
	faults []error
}

// A viewShape says how to show a value. An empty one leaves that to the value.
type viewShape struct {
	Record   *int       `json:"record,omitempty"`
	Items    *viewShape `json:"items,omitempty"`
	Values   *viewShape `json:"values,omitempty"`
	Format   string     `json:"format,omitempty"`
	Currency string     `json:"currency,omitempty"`
	Badge    bool       `json:"badge,omitempty"`
}

type viewField struct {
	Key   string `json:"key"`
	Label string `json:"label,omitempty"`
	Hide  bool   `json:"hide,omitempty"`
	Title bool   `json:"title,omitempty"`
	// Required says that encoding/json always writes the key.
	Required bool `json:"required,omitempty"`
	viewShape

	hints drawing.Hints // for a form
}

// viewLayoutOf returns the layout of a result's type as JSON, or all that is wrong with it.
func viewLayoutOf(result reflect.Type, actions []DataAction) (string, error) {
	var l viewLayout
	l.Root, _ = l.shape(result, nil)
	for _, action := range actions {
		button, err := action.place(result, l.types)
		if err != nil {
			l.faults = append(l.faults, fmt.Errorf("action %q: %w", button.Label, err))
		}
		l.Actions = append(l.Actions, button)
	}
	data, err := json.Marshal(l)
	return string(data), errors.Join(append(l.faults, err)...)
}

// shape also returns the type that is left inside any lists and maps. around holds those that t is
// in, since such a type can contain itself.
func (l *viewLayout) shape(t reflect.Type, around []reflect.Type) (shape viewShape, leaf reflect.Type) {
	t = drawing.Elem(t)
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[time.Duration]():
		shape.Format = "duration"
	case drawing.EncodesItself(t), drawing.JSONType(t) != "json", slices.Contains(around, t):
	case kind == reflect.Struct:
		shape.Record = l.record(t)
	case kind == reflect.Map:
		values, leaf := l.shape(t.Elem(), append(around, t))
		return viewShape{Values: &values}, leaf
	case kind == reflect.Slice, kind == reflect.Array:
		items, leaf := l.shape(t.Elem(), append(around, t))
		return viewShape{Items: &items}, leaf
	}
	return shape, t
}

// record returns the index of a struct, and lays it out if it is new.
func (l *viewLayout) record(t reflect.Type) *int {
	if index := slices.Index(l.types, t); index >= 0 {
		return &index
	}
	index := len(l.types)
	l.types, l.Records = append(l.types, t), append(l.Records, []viewField{})
	keys, embedded := drawing.Keys(t)
	for _, k := range embedded {
		if k.Tag.Get("view") != "" {
			l.faults = append(l.faults, fmt.Errorf("%s: an embedded struct takes no view tag: tag its fields", k))
		}
	}
	for _, k := range keys {
		field, err := l.field(k)
		if err != nil {
			l.faults = append(l.faults, err)
		}
		field.Hide = field.Hide || field.hints.Secret // one struct may be both an input and a result
		l.Records[index] = append(l.Records[index], field)
	}
	return &index
}

func (l *viewLayout) field(k drawing.Key) (viewField, error) {
	shape, leaf := l.shape(k.Type, nil)
	if k.Quoted {
		shape.Format = "" // it arrives as text
	}
	field := viewField{Key: k.JSON, Required: !k.OmitsZero() && !k.IsIndirect, viewShape: shape}
	return field, field.applyTags(k, leaf)
}
