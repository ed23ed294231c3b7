package dataview

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// addForm adds an input for each argument that the row does not give.
func (b *viewButton) addForm(input reflect.Type, schema *drawing.Schema) error {
	keys, _ := drawing.Keys(input)
	for _, k := range keys {
		field, err := new(viewLayout).field(k)
		if err != nil {
			return err
		}
		if path := []string{k.JSON}; field.Hide || b.passesInto(path) {
			if err := b.checkPassed(k, path); err != nil {
				return err
			}
			continue
		}
		field.hints.Label = field.Label
		in, err := drawing.InputOf(drawing.Place{Keys: []*drawing.Key{&k}}, schema, field.hints)
		if err != nil {
			return fmt.Errorf("%s %w", k, err)
		}
		in.Required = in.Required || !k.Optional // go-sdk states that only once the tool is added
		b.Inputs = append(b.Inputs, in)
	}
	return nil
}

// checkSchema makes sure that the tool takes the arguments that the button sends, and requires no others.
func (b *viewButton) checkSchema(schema *drawing.Schema) error {
	var sent [][]string
	for _, pass := range b.Passes {
		sent = append(sent, pass.To)
	}
	for _, in := range b.Inputs {
		sent = append(sent, in.Path)
	}
	for _, path := range sent {
		if schema.Lacks(path) {
			return fmt.Errorf(`the schema of %s has no argument %s: correct the field's json tag, or leave it out with view:"hide"`,
				b.Tool, strings.Join(path, "."))
		}
	}
	objects := [][]string{{}} // that the button builds from parts
	for _, path := range sent {
		for i := 1; i < len(path); i++ {
			objects = append(objects, path[:i:i])
		}
	}
	for _, object := range objects {
		for _, key := range schema.At(object).Required() {
			required := append(object, key)
			if !slices.ContainsFunc(sent, func(path []string) bool { return viewStartsWith(path, required) }) {
				return fmt.Errorf("%s requires the argument %s, which is not sent: pass it, or give the input a field for it",
					b.Tool, strings.Join(required, "."))
			}
		}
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
