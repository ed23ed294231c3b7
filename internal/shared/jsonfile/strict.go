package jsonfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Strict decodes a file into v and refuses keys that v lacks.
func Strict(name string, data []byte, v any) error {
	tree, err := Parse(name, data)
	if err != nil {
		return err
	}
	dec := NewDecoder(Encode(tree))
	dec.DisallowUnknownFields()
	if err = dec.Decode(v); err == nil {
		return nil
	}
	text, _ := Text(name, data) // Parse has read it
	p := firstMismatch(text, NewDecoder(text), reflect.TypeOf(v).Elem())
	if p == nil {
		p = &problem.Problem{Text: strings.TrimPrefix(err.Error(), "json: ")}
	}
	p.File = name
	return *p
}

var kindNames = map[reflect.Kind]string{
	reflect.Struct: "an object", reflect.Map: "an object", reflect.Slice: "an array",
	reflect.String: "a string", reflect.Bool: "true or false", reflect.Int: "a whole number",
}

// firstMismatch finds the first key or value in dec's next value that t has no room for. The errors of
// encoding/json give no place for an unknown key, and name Go's types.
func firstMismatch(text []byte, dec *json.Decoder, t reflect.Type) *problem.Problem {
	next := func() int { return len(text) - len(bytes.TrimLeft(text[dec.InputOffset():], " \t\r\n,:")) }
	start, kind := next(), t.Kind()
	isObject := text[start] == '{' && (kind == reflect.Struct || kind == reflect.Map)
	if isArray := text[start] == '[' && kind == reflect.Slice; !isObject && !isArray {
		if dec.Decode(reflect.New(t).Interface()) != nil && kindNames[kind] != "" {
			return &problem.Problem{Place: Position(text, start), Text: "this must be " + kindNames[kind]}
		}
		return nil
	}
	_, _ = dec.Token()
	for dec.More() {
		var key json.Token
		if start = next(); isObject {
			key, _ = dec.Token()
		}
		var child reflect.Type
		if kind == reflect.Struct {
			keys, types := fields(t)
			i := slices.IndexFunc(keys, func(k string) bool { return strings.EqualFold(k, fmt.Sprint(key)) })
			if i < 0 {
				return &problem.Problem{
					Place:  Position(text, start),
					Text:   fmt.Sprintf("unknown field %q", key),
					Remedy: "Use one of: " + strings.Join(keys, ", "),
				}
			}
			child = types[i]
		} else {
			child = t.Elem()
		}
		if p := firstMismatch(text, dec, child); p != nil {
			return p
		}
	}
	_, _ = dec.Token()
	return nil
}

func fields(t reflect.Type) (keys []string, types []reflect.Type) {
	for _, field := range reflect.VisibleFields(t) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
			keys, types = append(keys, key), append(types, field.Type)
		}
	}
	return keys, types
}
