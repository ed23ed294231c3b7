package dataview

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// A viewInput is an argument that the user fills in.
type viewInput struct {
	Key         string            `json:"key"`
	Label       string            `json:"label,omitempty"`
	Description string            `json:"description,omitempty"`
	Type        string            `json:"type"`
	Required    bool              `json:"required,omitempty"`
	Choices     []json.RawMessage `json:"choices,omitempty"`
}

// addForm adds an input for each argument that the row does not give.
func (b *viewButton) addForm(input reflect.Type, inputSchema json.RawMessage) error {
	var stated struct {
		Properties map[string]json.RawMessage
		Required   []string
	}
	_ = json.Unmarshal(inputSchema, &stated) // there may be none
	keys, _ := drawing.Keys(input)
	for _, k := range keys {
		field, err := new(viewLayout).field(k)
		if err != nil {
			return err
		}
		k.Optional = k.Optional && !slices.Contains(stated.Required, k.JSON)
		if path := []string{k.JSON}; field.Hide || b.passesInto(path) {
			if err := b.checkPassed(k, path); err != nil {
				return err
			}
			continue
		}
		var schema struct {
			Description string
			Enum        []json.RawMessage
		}
		_ = json.Unmarshal(stated.Properties[k.JSON], &schema) // there may be none, or just true
		in := viewInput{
			Key: k.JSON, Label: field.Label, Description: cmp.Or(k.Tag.Get("jsonschema"), schema.Description),
			Type: drawing.JSONType(k.Type), Required: !k.Optional, Choices: schema.Enum,
		}
		if k.Quoted {
			in.Type = "string"
		}
		b.Inputs = append(b.Inputs, in)
	}
	return nil
}

// checkPassed makes sure that the row gives all that is required of an argument that is not in the form.
func (b *viewButton) checkPassed(k drawing.Key, path []string) error {
	switch {
	case b.passes(path):
	case b.passesInto(path):
		keys, _ := drawing.Keys(drawing.Elem(k.Type))
		for _, inner := range keys {
			if err := b.checkPassed(inner, append(slices.Clip(path), inner.JSON)); err != nil {
				return err
			}
		}
	case !k.Optional:
		return fmt.Errorf("%s is required, but the form cannot ask for it, since it is hidden or its struct is partly passed: "+
			"pass it too, or mark it omitempty", k)
	}
	return nil
}
