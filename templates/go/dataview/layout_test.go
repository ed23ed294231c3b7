package dataview

import (
	"bytes"
	"encoding/json"
	"net/netip"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

type (
	base  struct{ ID, Shared, Tie int }
	Other struct {
		Tie    int
		Tagged int `json:"Shared"`
	}
	Leaf  struct{ Deep int }
	Twice struct {
		Leaf
		Own int
	}
	Left   struct{ Twice }
	Right  struct{ Twice }
	Word   string
	hidden string
	Loop   struct {
		*Loop
		Next *Loop
	}
	nest []nest
)

// tagged returns a struct of one field, with a tag that go vet might refuse.
func tagged[T any](tag string) reflect.Type {
	return reflect.StructOf([]reflect.StructField{{Name: "Field", Type: reflect.TypeFor[T](), Tag: reflect.StructTag(tag)}})
}

func TestKeysAreThoseOfEncodingJSON(t *testing.T) {
	types := []reflect.Type{
		reflect.TypeFor[struct {
			First int
			base
			*Other
			Last, private int
		}](),
		reflect.TypeFor[struct {
			*base
			ID string
		}](),
		reflect.TypeFor[struct {
			Left
			Right
		}](),
		reflect.TypeFor[struct {
			Left
			Twice
		}](),
		reflect.TypeFor[struct {
			base  `json:"base"`
			Other `json:"-"`
			Leaf  `json:",omitempty"`
			Word
			hidden
		}](),
		reflect.TypeFor[Loop](),
	}
	for _, name := range []string{"", "-", "-,", "a b", "ü/$", `a\\b`, "a'b", "€", ",string", "x,string"} {
		types = append(types, tagged[int](`json:"`+name+`"`))
	}
	for _, typ := range types {
		value := viewBlanks{}.make(typ, 0).Interface() // a nil embedded pointer would have no keys
		data, err := json.Marshal(value)
		if err != nil {
			t.Fatal(err)
		}
		var got, want []string
		decoder := json.NewDecoder(bytes.NewReader(data))
		for _, _ = decoder.Token(); decoder.More(); _ = decoder.Decode(new(any)) {
			key, _ := decoder.Token()
			want = append(want, key.(string))
		}
		keys, _ := drawing.Keys(typ)
		for _, k := range keys {
			got = append(got, k.JSON)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", typ, got, want)
		}
	}
}

func TestShapes(t *testing.T) {
	for typ, want := range map[reflect.Type]string{
		tagged[int](`view:"hide,title,badge,plain,label=<a=b>"`): `,"hide":true,"title":true,"badge":true,"format":"plain","label":"<a=b>"`,
		tagged[map[string][]*float64](`view:"currency=EUR"`):     `,"values":{"items":{"currency":"EUR"}}`,
		tagged[*time.Duration](``):                               `,"format":"duration"`,
		tagged[time.Duration](`json:",string"`):                  ``,
		tagged[time.Time](`jsonschema:"the view: its time"`):     ``,
		tagged[netip.Addr](``):                                   ``,
		tagged[json.RawMessage](``):                              ``,
		tagged[[]byte](``):                                       ``,
		tagged[[2]byte](``):                                      `,"items":{}`,
		tagged[string](`view:"secret"`):                          `,"hide":true`,
		tagged[map[string][]map[string]Word](`view:"badge"`):     `,"values":{"items":{"values":{"badge":true}}}`,
		tagged[nest](``):                                         `,"items":{}`,
	} {
		want = `{"root":{"record":0},"records":[[{"key":"Field","required":true` + want + `}]]}`
		if got, err := viewLayoutOf(typ, nil); err != nil || !testkit.SameJSON([]byte(got), []byte(want)) {
			t.Errorf("%s: got %s (%v), want %s", typ, got, err, want)
		}
	}
	for typ, want := range map[reflect.Type]string{
		reflect.TypeFor[any]():      `{}`,
		reflect.TypeFor[struct{}](): `{"root":{"record":0},"records":[[]]}`,
		reflect.TypeFor[[]Loop]():   `{"root":{"items":{"record":0}},"records":[[{"key":"Next","required":true,"record":0}]]}`,
	} {
		if got, err := viewLayoutOf(typ, nil); err != nil || got != want {
			t.Errorf("%s: got %s (%v), want %s", typ, got, err, want)
		}
	}
}

func TestAFieldIsRequiredIfItIsAlwaysWritten(t *testing.T) {
	for _, typ := range []reflect.Type{
		tagged[*int](``), tagged[int](`json:",omitempty"`), tagged[Leaf](`json:",omitempty"`), tagged[Leaf](`json:",omitzero"`),
		tagged[[1]int](`json:",omitempty"`), reflect.TypeFor[struct{ Leaf }](), reflect.TypeFor[struct{ *Twice }](),
	} {
		data, _ := json.Marshal(reflect.Zero(typ).Interface())
		layout, _ := viewLayoutOf(typ, nil)
		var got viewLayout
		if _ = json.Unmarshal([]byte(layout), &got); got.Records[0][0].Required == (string(data) == "{}") {
			t.Errorf("%s writes %s, and has the layout %s", typ, data, layout)
		}
	}
}

func TestBadTags(t *testing.T) {
	type typo struct {
		Field int `view:"titel"`
	}
	type embeds struct {
		Leaf `view:"hide"`
	}
	for typ, want := range map[reflect.Type]string{
		tagged[[]typo](``):                       `dataview.typo.Field: the view tag "titel" is unknown`,
		reflect.TypeFor[embeds]():                "dataview.embeds.Leaf: an embedded struct takes no view tag",
		tagged[int](`view:"hide=true"`):          "is unknown",
		tagged[int](`view:"hide,"`):              "is unknown",
		tagged[int](`view:hide`):                 "malformed",
		tagged[int](`json:"a" view: "hide"`):     "malformed",
		tagged[int](`view:"label="`):             "needs a text",
		tagged[int](`view:"label=a,label=b"`):    "twice",
		tagged[int](`view:"currency=eur"`):       "ISO 4217",
		tagged[int](`view:"currency=E1R"`):       "ISO 4217",
		tagged[int](`view:"currency=EUR,plain"`): "choose one",
		tagged[bool](`view:"currency=EUR"`):      "cannot apply",
		tagged[time.Time](`view:"currency=EUR"`): "cannot apply",
		tagged[int](`view:"secret"`):             "cannot apply",
		tagged[[]string](`view:"title"`):         "cannot apply",
		tagged[[]Leaf](`view:"badge"`):           "cannot apply",
	} {
		_, err := viewLayoutOf(typ, nil)
		testkit.WantAll(t, err, want)
	}
}
