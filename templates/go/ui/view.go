package ui

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// A View draws the results of a tool. Make one with [Tool.View] or [AutoView], and give it to Views of the parent package.
type View drawing.View

// AutoView lays out the results of these tools by their shape, but for those that have a function too.
func AutoView(tools ...string) View { return View{Tools: slices.Clone(tools)} }

// View returns a view that draws the tool's results with a function.
//
// Its values are always decoded from JSON, so a field that JSON lacks is zero, and a number in an interface is a
// [json.Number]. Out comes from the result's structured content, or else from its first text that is JSON. If Out
// is a string type, it is the text itself.
//
// The function may run more than once for a result, in several goroutines, and on values that a client made up.
// So it should only draw what it is given. If it panics, the page shows the result by its shape.
func (t Tool[In, Out]) View(draw func(in In, out Out) Node) View {
	return View{Tools: []string{t.Name}, Draw: func(source drawing.Source) (result drawing.Drawing) {
		defer func() {
			if cause := recover(); cause != nil {
				result = drawing.Failure(drawing.BadDrawing, "The view of %s panicked%s: %v.", t.Name, panicSite(draw), cause)
			}
		}()
		in, out := blank[In](), blank[Out]()
		data := dataOf(source, reflect.TypeFor[Out]())
		if data == nil {
			if source.IsWhole {
				text := fmt.Sprintf("The result of %s has no data for its view. Return structured content, or its JSON as text.", t.Name)
				result.Faults = []drawing.Fault{{Finding: drawing.BadDrawing, Text: text}}
			}
			return result
		}
		if err := decode(source.Arguments, &in); err != nil {
			return drawing.Failure(drawing.BadDrawing, "The arguments of %s do not decode as its view's %T: %v.", t.Name, in, err)
		}
		if err := decode(data, &out); err != nil {
			return drawing.Failure(drawing.BadDrawing, "The result of %s does not decode as its view's %T: %v.", t.Name, out, err)
		}
		if isOfOtherType(data, reflect.ValueOf(out)) {
			return drawing.Failure(drawing.BadAction,
				"The result of %s has none of the keys of %T. Give its view the tool's own type.", t.Name, out)
		}
		return drawing.Draw(source, draw(in, out))
	}}
}

// panicSite says where a panic happened, in the package of the author's function if that can be told.
// It names no directory, since it goes to clients.
func panicSite(function any) (site string) {
	entry := reflect.ValueOf(function).Pointer()
	home, _ := runtime.CallersFrames([]uintptr{entry + 1}).Next()
	stack := make([]uintptr, 64)
	frames := runtime.CallersFrames(stack[:runtime.Callers(3, stack)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		at := fmt.Sprintf(" at %s:%d", path.Base(frame.File), frame.Line)
		if path.Dir(frame.File) == path.Dir(home.File) {
			return at
		}
		if site == "" && !strings.Contains(frame.Function, "runtime") {
			site = at
		}
	}
	return site
}

// blank returns a zero value, or for a pointer type a pointer to one.
func blank[T any]() (v T) {
	if t := reflect.TypeFor[T](); t.Kind() == reflect.Pointer {
		reflect.ValueOf(&v).Elem().Set(reflect.New(t.Elem()))
	}
	return v
}

// decode keeps every digit of a number.
func decode(data []byte, into any) error {
	if isAbsent(data) {
		return nil
	}
	if !holdsInterface(reflect.TypeOf(into), map[reflect.Type]bool{}) {
		return json.Unmarshal(data, into) // which is faster, since a Decoder copies its input
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}

func holdsInterface(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	switch seen[t] = true; t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return holdsInterface(t.Elem(), seen)
	case reflect.Struct:
		keys, _ := drawing.Keys(t)
		return slices.ContainsFunc(keys, func(k drawing.Key) bool { return holdsInterface(k.Type, seen) })
	default:
		return t.Kind() == reflect.Interface
	}
}

func isAbsent(data []byte) bool {
	data = bytes.TrimSpace(data)
	return len(data) == 0 || string(data) == "null"
}

// dataOf returns the JSON that a result has for a value of the type out, or nil.
func dataOf(source drawing.Source, out reflect.Type) []byte {
	wantsText := out.Kind() == reflect.String && len(source.Texts) > 0
	if wantsText && !bytes.HasPrefix(source.Structured, []byte(`"`)) {
		data, _ := json.Marshal(strings.Join(source.Texts, "\n")) // a string has JSON
		return data
	}
	if !isAbsent(source.Structured) {
		return source.Structured
	}
	var schema struct{ Required []string }
	if source.Listed != nil {
		tool, _ := source.Listed(source.Tool)
		_ = json.Unmarshal(tool.OutputSchema, &schema) // there may be none
	}
	for _, text := range source.Texts {
		if data := []byte(text); json.Valid(data) && hasKeys(data, schema.Required) {
			return data
		}
	}
	return nil
}

// hasKeys tells a result's data from a summary that is JSON too.
func hasKeys(data []byte, keys []string) bool {
	if len(keys) == 0 {
		return true
	}
	members := membersOf(data)
	return !slices.ContainsFunc(keys, func(key string) bool { return members[key] == nil })
}

// membersOf returns nil for JSON that is not an object.
func membersOf(data []byte) (members map[string]json.RawMessage) {
	_ = json.Unmarshal(data, &members)
	return members
}

// isOfOtherType reports whether data has keys, and the struct that it was decoded into has only others.
func isOfOtherType(data []byte, out reflect.Value) bool {
	if out = reflect.Indirect(out); !out.IsValid() || !drawing.IsRecord(out.Type()) || !out.IsZero() {
		return false
	}
	keys, _ := drawing.Keys(out.Type())
	members := membersOf(data)
	for name := range members {
		if slices.ContainsFunc(keys, func(k drawing.Key) bool { return strings.EqualFold(k.JSON, name) }) {
			return false
		}
	}
	return len(keys) > 0 && len(members) > 0
}
