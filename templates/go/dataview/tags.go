package dataview

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// applyTags reads the view tag of k. leaf is the type inside any lists and maps.
func (f *viewField) applyTags(k drawing.Key, leaf reflect.Type) error {
	text, found := k.Tag.Lookup("view")
	if !found && strings.Contains(" "+viewWithoutValues(k.Tag), " view:") {
		return fmt.Errorf("%s: the struct tag is malformed: write it as `json:\"name\" view:\"title\"`", k)
	}
	if text == "" {
		return nil
	}
	var seen []string
	for tag := range strings.SplitSeq(text, ",") {
		name, _, _ := strings.Cut(tag, "=")
		err := f.applyTag(tag, leaf)
		if slices.Contains(seen, name) {
			err = errors.New("is given twice")
		}
		if err != nil {
			return fmt.Errorf("%s: the view tag %q %w", k, tag, err)
		}
		seen = append(seen, name)
	}
	return nil
}

// viewWithoutValues returns a struct tag with a space for each quoted string.
func viewWithoutValues(tag reflect.StructTag) string {
	before, rest, _ := strings.Cut(string(tag), `"`)
	value, err := strconv.QuotedPrefix(`"` + rest)
	if err != nil {
		return string(tag)
	}
	return before + " " + viewWithoutValues(reflect.StructTag(rest[len(value)-1:]))
}

func (f *viewField) applyTag(tag string, leaf reflect.Type) error {
	// A format is for the values inside a list or a map.
	inner := &f.viewShape
	for inner.Items != nil || inner.Values != nil {
		inner = cmp.Or(inner.Items, inner.Values)
	}
	isSingle := inner.Record == nil
	isAmount := isSingle && leaf.Kind() != reflect.Bool && leaf != reflect.TypeFor[time.Time]() && leaf != reflect.TypeFor[time.Duration]()

	applies := true
	switch name, value, _ := strings.Cut(tag, "="); {
	case tag == "hide":
		f.Hide = true
	case tag == "title":
		f.Title, applies = true, isSingle && inner == &f.viewShape
	case tag == "badge":
		inner.Badge, applies = true, isSingle
	case tag == "plain":
		inner.Format, applies = "plain", isSingle
	case tag == "multiline":
		f.hints.Multiline, applies = true, drawing.JSONType(leaf) == "string"
	case tag == "secret":
		f.hints.Secret, applies = true, drawing.JSONType(leaf) == "string"
	case name == "label":
		if f.Label = value; strings.TrimSpace(value) == "" {
			return errors.New("needs a text, as in label=Budget")
		}
	case name == "currency":
		inner.Currency, applies = value, isAmount
		if len(value) != 3 || strings.Trim(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "" {
			return errors.New("needs a code of three capitals from ISO 4217, as in currency=EUR")
		}
	default:
		return errors.New("is unknown: use hide, title, badge, plain, multiline, secret, label=TEXT or currency=CODE, " +
			"with commas between them")
	}
	if !applies {
		return errors.New("cannot apply to a field of this type")
	}
	if inner.Currency != "" && inner.Format == "plain" {
		return errors.New("makes the field both plain and an amount: choose one")
	}
	return nil
}
