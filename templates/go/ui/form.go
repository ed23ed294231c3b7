package ui

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// Form shows the fields of a call from [Tool.Ask], and a button that sends them. The tool's result then takes its place.
func Form(label string, call Call) Node { return button{label, call}.node("form") }

// Ask returns a call whose arguments the user edits first, in a [Form] or after pressing a button.
//
// The function runs at once. It sets the arguments, and adds the fields that the user may change, which start with the
// values that it leaves. All others are sent as they are.
func (t Tool[In, Out]) Ask(fill func(fields *Fields, in *In)) Call {
	var fields Fields
	in := blank[In]()
	fill(&fields, &in)
	call, places := t.Call(in), drawing.Places(&in)
	for _, field := range fields.added {
		var place drawing.Place
		if isPointer(field.pointer) { // anything else might not do as a map's key
			place = places[field.pointer]
		}
		overlaps := func(other input) bool {
			shared := min(len(other.place.Keys), len(place.Keys))
			return slices.Equal(other.place.Keys[:shared], place.Keys[:shared])
		}
		switch {
		case len(place.Keys) == 0:
			call.err = cmp.Or(call.err, fmt.Errorf("%q is no pointer to a field in the JSON of %T: write &in.Field", field.hints.Label, in))
		case slices.ContainsFunc(call.inputs, overlaps):
			call.err = cmp.Or(call.err, fmt.Errorf("%s is added twice", strings.Join(place.Path(), ".")))
		default:
			call.inputs = append(call.inputs, input{drawing.Place{Keys: place.Keys}, field.hints})
		}
	}
	return call
}

// Fields are those of a call that the user may edit.
type Fields struct{ added []field }

type field struct {
	pointer any
	hints   drawing.Hints
}

type input struct {
	place drawing.Place
	hints drawing.Hints
}

// Add lets the user edit a field of the arguments, as in Add("Title", &in.Title). It may be in a nested struct, but not
// in a slice or a map. To offer choices, wrap the pointer in [OneOf] or [SomeOf].
//
// The field's type gives its control: text, a number, a switch, a time, a duration, or a list of these. Anything else
// is typed as JSON. The tool's input schema gives its help, choices and limits, and says whether it is required.
func (f *Fields) Add(label string, pointer any, options ...Option) {
	added := field{pointer: pointer}
	if choices, hasChoices := pointer.(Choices); hasChoices {
		added = field(choices)
	}
	added.hints.Label = label
	for _, option := range options {
		added.hints.Multiline = added.hints.Multiline || option == Multiline
		added.hints.Secret = added.hints.Secret || option == Secret
		added.hints.DateOnly = added.hints.DateOnly || option == DateOnly
		added.hints.Help = cmp.Or(option.help, added.hints.Help)
	}
	f.added = append(f.added, added)
}

// An Option changes how [Fields.Add] asks for a field. The zero Option does nothing.
type Option struct{ control, help string }

var (
	// Multiline asks for text that may have several lines.
	Multiline = Option{control: "multiline"}
	// Secret hides text as it is typed. That is the default for a key such as "password" or "api_token".
	Secret = Option{control: "secret"}
	// DateOnly asks for a day: for a time.Time, or for a string as YYYY-MM-DD.
	DateOnly = Option{control: "date"}
)

// Help is shown with a field, in place of its description in the schema.
func Help(text string) Option { return Option{help: text} }

// Choices are a field and the values to offer for it, for [Fields.Add]. A value reads as its String method has it,
// or else as its JSON.
type Choices field

// OneOf lets the user pick one of these values for a field.
func OneOf[V any](field *V, values ...V) Choices { return choicesOf(field, values, false) }

// SomeOf lets the user pick any number of these values for a field.
func SomeOf[S ~[]V, V any](field *S, values ...V) Choices { return choicesOf(field, values, true) }

func choicesOf[V any](field any, values []V, areItems bool) Choices {
	choices := Choices{field, drawing.Hints{AreItems: areItems}}
	for _, value := range values {
		choices.hints.Choices = append(choices.hints.Choices, drawing.ChoiceOf(value))
	}
	return choices
}

// inputsJSON returns the call's inputs as the page reads them, or nil if it has none.
func (call Call) inputsJSON(c *drawing.Canvas, tool *drawing.Tool) ([]byte, error) {
	if len(call.inputs) == 0 {
		return nil, nil
	}
	all := make([]drawing.Input, len(call.inputs))
	for i, in := range call.inputs {
		var err error
		if all[i], err = drawing.InputOf(in.place, c.InputSchema(tool), in.hints); err != nil {
			return nil, fmt.Errorf("%s %w", in.place.Key(), err)
		}
		all[i].Label = cmp.Or(all[i].Label, in.place.Key().JSON)
		for _, choice := range all[i].Choices {
			if n := roundedNumber(choice.Value); n != "" {
				return nil, fmt.Errorf("a host would round the choice %s, so make %s a string", n, in.place.Key())
			}
		}
	}
	return json.Marshal(all)
}
