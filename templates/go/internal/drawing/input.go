package drawing

import (
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// An Input is an argument that the user may edit. The script declares the same type.
type Input struct {
	Path     []string        `json:"path"`
	Label    string          `json:"label"`
	Help     string          `json:"help,omitempty"`
	Control  string          `json:"control"`
	Many     bool            `json:"many,omitempty"`
	Required bool            `json:"required,omitempty"`
	Choices  []Choice        `json:"choices,omitempty"`
	Quoted   bool            `json:"quoted,omitempty"`
	Empty    json.RawMessage `json:"empty,omitempty"`

	Default          any         `json:"default,omitempty"`
	Minimum          json.Number `json:"minimum,omitempty"`
	Maximum          json.Number `json:"maximum,omitempty"`
	ExclusiveMinimum json.Number `json:"exclusiveMinimum,omitempty"`
	ExclusiveMaximum json.Number `json:"exclusiveMaximum,omitempty"`
	MinLength        json.Number `json:"minLength,omitempty"`
	MaxLength        json.Number `json:"maxLength,omitempty"`
	Pattern          string      `json:"pattern,omitempty"`
	MinItems         json.Number `json:"minItems,omitempty"`
	MaxItems         json.Number `json:"maxItems,omitempty"`
}

// A Choice is one of the values that an input offers.
type Choice struct {
	Label string          `json:"label"`
	Value json.RawMessage `json:"value"` // nil if it has no JSON
}

// ChoiceOf labels a value by its String method, or else by its JSON.
func ChoiceOf(value any) (choice Choice) {
	choice.Value, _ = json.Marshal(value)
	if named, hasName := value.(fmt.Stringer); hasName && string(choice.Value) != "null" {
		choice.Label = named.String()
	} else if json.Unmarshal(choice.Value, &choice.Label) != nil {
		choice.Label = string(choice.Value)
	}
	return choice
}

// Hints are what a view's author says of an input, beyond its type and its schema.
type Hints struct {
	Label, Help                 string
	Multiline, Secret, DateOnly bool
	Choices                     []Choice
	AreItems                    bool // the choices are for the items of a slice, and not for the whole field
}

// InputOf returns the input for a field of a tool's arguments, or says which hint does not suit it.
func InputOf(at Place, arguments *Schema, hints Hints) (Input, error) {
	k, path := at.Key(), at.Path()
	whole := arguments.At(path)
	in := Input{
		Path: path, Label: hints.Label, Required: arguments.Requires(path), Quoted: k.Quoted, Default: whole.keywords["default"],
		Help: cmp.Or(hints.Help, helpOf(cmp.Or(whole.text("description"), k.Tag.Get("jsonschema_description"), k.Tag.Get("jsonschema")))),
	}
	t, item := Elem(k.Type), whole
	isList := t.Kind() == reflect.Slice && JSONType(t) == "json" && !EncodesItself(t)
	if hints.AreItems && !isList {
		return in, errors.New("is not a list in JSON, so it takes one choice")
	}
	if hints.Choices == nil && isList && controlOf(t.Elem()) != "json" || hints.AreItems {
		in.Many, in.MinItems, in.MaxItems = true, whole.number("minItems"), whole.number("maxItems")
		t, item = Elem(t.Elem()), whole.part(whole.keywords["items"])
	}
	if !k.OmitsZero() {
		if in.Empty = k.Encode(reflect.Zero(k.Type)); in.Many && whole.text("type") == "array" {
			in.Empty = []byte("[]") // the schema refuses the null of a nil slice
		}
	}
	in.Control = controlOf(t)
	in.setLimits(t, item)
	in.setChoices(k.Type, item, hints.Choices)
	if slices.ContainsFunc(in.Choices, func(c Choice) bool { return c.Value == nil }) {
		return in, errors.New("has a choice with no JSON")
	}
	format := item.text("format")
	isSecret := format == "password" || item.keywords["writeOnly"] == true || whole.keywords["writeOnly"] == true
	return in, in.refineControl(hints, format, isSecret)
}

// controlOf returns the control for one value of a type.
func controlOf(t reflect.Type) string {
	t = Elem(t)
	if t == reflect.TypeFor[time.Duration]() {
		return "duration"
	}
	if !implements[json.Marshaler](t) {
		return controls[JSONType(t)]
	}
	// Only its JSON tells a struct that embeds a time from a date, or a level that is text from a big.Int.
	switch zero := string(Key{}.Encode(reflect.Zero(t))); {
	case zero == `"0001-01-01T00:00:00Z"`:
		return "time"
	case implements[encoding.TextMarshaler](t) && strings.HasPrefix(zero, `"`):
		return "text"
	}
	return "json"
}

var controls = map[string]string{"string": "text", "boolean": "switch", "integer": "integer", "number": "number", "json": "json"}

func (in *Input) refineControl(hints Hints, format string, isSecret bool) error {
	switch isText, isTime := in.Control == "text", in.Control == "time"; {
	case (hints.Secret || hints.Multiline) && !isText:
		return errors.New("is not text, so it cannot be secret or multiline")
	case hints.DateOnly && !isText && !isTime:
		return errors.New("is neither a time nor text, so it cannot be a date")
	case isTime && (hints.DateOnly || format == "date"):
		in.Control = "day"
	case !isText:
	case hints.Secret:
		in.Control = "secret"
	case hints.Multiline && !isSecret:
		in.Control = "lines"
	case hints.DateOnly || format == "date":
		in.Control = "date"
	case format == "date-time":
		in.Control = "time"
	case isSecret || in.Choices == nil && namesSecret(in.Path[len(in.Path)-1]):
		in.Control = "secret"
	}
	return nil
}

// namesSecret reports whether a key is named like a credential.
func namesSecret(key string) bool {
	name := strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(key, "_", ""), "-", ""))
	endsWith := func(end string) bool { return strings.HasSuffix(name, end) }
	ends := []string{"password", "passwd", "passphrase", "secret", "token", "apikey", "secretkey", "accesskey", "privatekey"}
	return slices.ContainsFunc(ends, endsWith) && !endsWith("pagetoken")
}

func (in *Input) setLimits(t reflect.Type, s *Schema) {
	in.Minimum, in.Maximum = s.number("minimum"), s.number("maximum")
	in.ExclusiveMinimum, in.ExclusiveMaximum = s.number("exclusiveMinimum"), s.number("exclusiveMaximum")
	if !in.Quoted { // or these would be about its JSON
		in.MinLength, in.MaxLength, in.Pattern = s.number("minLength"), s.number("maxLength"), s.text("pattern")
	}
	if in.Control != "integer" {
		return
	}
	// The ends of a 64-bit range are not numbers that the page can hold.
	switch bits, isSigned := t.Bits(), reflect.Zero(t).CanInt(); {
	case isSigned && bits < 64:
		in.Minimum, in.Maximum = tighter(in.Minimum, -1<<(bits-1), +1), tighter(in.Maximum, 1<<(bits-1)-1, -1)
	case !isSigned && bits < 64:
		in.Minimum, in.Maximum = tighter(in.Minimum, 0, +1), tighter(in.Maximum, 1<<bits-1, -1)
	case !isSigned:
		in.Minimum = tighter(in.Minimum, 0, +1)
	}
}

// tighter returns a schema's limit if it lies on this side of a type's, and else the type's.
func tighter(stated json.Number, ofType int64, side int) json.Number {
	if f, err := stated.Float64(); err == nil && cmp.Compare(f, float64(ofType)) == side {
		return stated
	}
	return json.Number(strconv.FormatInt(ofType, 10))
}

func (in *Input) setChoices(field reflect.Type, s *Schema, given []Choice) {
	if in.Choices = given; len(given) > 0 {
		return
	}
	in.Choices = s.choices()
	for i, choice := range in.Choices {
		// The schema has a quoted value as text. So has that of mcp-go any value of a tag such as enum=1.
		isNotText := in.Quoted || in.Control == "integer" || in.Control == "number" || in.Control == "switch"
		if text := ""; isNotText && json.Unmarshal(choice.Value, &text) == nil && json.Valid([]byte(text)) {
			in.Choices[i].Value = []byte(text)
		}
	}
	if in.Choices == nil && in.Control == "switch" && !in.Many && field.Kind() == reflect.Pointer { // a switch cannot say neither
		in.Choices = []Choice{{"Yes", []byte("true")}, {"No", []byte("false")}}
	}
}
