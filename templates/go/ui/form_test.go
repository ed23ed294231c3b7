package ui

import (
	"encoding/json"
	"log/slog"
	"math/big"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

func drawnForm[In any](schema string, fill func(*Fields, *In)) drawing.Drawing {
	listed := func(name string) (drawing.Tool, bool) {
		return drawing.Tool{Name: name, InputSchema: []byte(schema)}, true
	}
	return drawing.Draw(drawing.Source{Listed: listed}, Form("Send", Tool[In, any]{"do"}.Ask(fill)))
}

// inputOf returns the input of an optional field, without its path and label.
func inputOf[V any](schema string, options ...Option) object {
	type input struct {
		V V `json:"v,omitzero"`
	}
	defs := `"$defs":{"a/b":{"enum":["x"],"description":"inner"},"loop":{"$ref":"#/$defs/loop"}}`
	got := drawnForm(`{"properties":{"v":{`+schema+`}},`+defs+`}`, func(f *Fields, in *input) { f.Add("V", &in.V, options...) })
	var form struct{ Call struct{ Inputs [1]object } }
	_ = json.Unmarshal(got.Root, &form)
	delete(form.Call.Inputs[0], "path")
	delete(form.Call.Inputs[0], "label")
	return form.Call.Inputs[0]
}

func TestInputs(t *testing.T) {
	const x = `"choices":[{"label":"x","value":"x"}]`
	for i, c := range []struct {
		got  object
		want string
	}{
		{inputOf[*string](`"minLength":1,"pattern":"a","default":"a"`), `"control":"text","minLength":1,"pattern":"a","default":"a"`},
		{inputOf[string](`"description":"long"`, Multiline, Help("short")), `"control":"lines","help":"short"`},
		{inputOf[string](``, Secret, Multiline), `"control":"secret"`},
		{inputOf[string](`"writeOnly":true`, Multiline), `"control":"secret"`},
		{inputOf[string](`"format":"password"`), `"control":"secret"`},
		{inputOf[string](`"format":"date"`), `"control":"date"`},
		{inputOf[string](`"format":"date-time"`), `"control":"time"`},
		{inputOf[string](``, DateOnly), `"control":"date"`},
		{inputOf[time.Time](``, DateOnly), `"control":"day"`},
		{inputOf[*struct{ time.Time }](``), `"control":"time"`},
		{inputOf[time.Duration](``), `"control":"duration"`},
		{inputOf[int8](`"minimum":1,"maximum":1000`), `"control":"integer","minimum":1,"maximum":127`},
		{inputOf[uint16](`"minimum":-5`), `"control":"integer","minimum":0,"maximum":65535`},
		{inputOf[uint64](``), `"control":"integer","minimum":0`},
		{inputOf[float32](`"exclusiveMinimum":0,"exclusiveMaximum":true`), `"control":"number","exclusiveMinimum":0`},
		{inputOf[bool](`"default":false`), `"control":"switch","default":false`},
		{inputOf[*bool](``), `"control":"switch","choices":[{"label":"Yes","value":true},{"label":"No","value":false}]`},
		{inputOf[netip.Addr](``), `"control":"text"`},
		{inputOf[slog.Level](``), `"control":"text"`},
		{inputOf[[]byte](``), `"control":"text"`},
		{inputOf[*big.Int](``), `"control":"json"`},
		{inputOf[*struct{ *time.Time }](``), `"control":"json"`},
		{inputOf[[][]int](``), `"control":"json"`},
		{inputOf[json.RawMessage](``), `"control":"json"`},
		{inputOf[[]*int8](`"maxItems":2`), `"control":"integer","many":true,"maxItems":2,"minimum":-128,"maximum":127`},
		{inputOf[[]string](`"items":{"$ref":"#/$defs/a~1b"}`), `"control":"text","many":true,` + x},
		{inputOf[*string](`"anyOf":[{"$ref":"#/$defs/a~1b"},{"type":"null"}],"description":"outer"`),
			`"control":"text","help":"outer",` + x},
		{inputOf[string](`"$ref":"#/$defs/loop"`), `"control":"text"`},
		{inputOf[string](`"anyOf":[{"const":"x"},{"type":"string"}]`), `"control":"text"`},
		{inputOf[int](`"enum":["1",null]`), `"control":"integer","choices":[{"label":"1","value":1}]`},
		{inputOf[int](`"oneOf":[{"const":1,"title":"Low"},{"const":2}]`),
			`"control":"integer","choices":[{"label":"Low","value":1},{"label":"2","value":2}]`},
	} {
		if got, _ := json.Marshal(c.got); !testkit.SameJSON(got, []byte("{"+c.want+"}")) {
			t.Errorf("%d: got %s, want %s", i, got, c.want)
		}
	}
}

func TestHelpIsShortAndIsNoTag(t *testing.T) {
	const sentence = "The state of the issue, if it has one."
	for description, help := range map[string]any{
		"required":            nil,
		"required, The title": "The title",
		`required,description=The UID\, if any,enum=a,default=a`: "The UID, if any",
		"A selector,\n as in a=b,c=d":                            "A selector, as in a=b,c=d",
		sentence + strings.Repeat(" And more", 30):               sentence,
		strings.Repeat("é", 200):                                 strings.Repeat("é", 160) + "…",
	} {
		text, _ := json.Marshal(description)
		if got := inputOf[string](`"description":` + string(text))["help"]; got != help {
			t.Errorf("%q: got %q, want %q", description, got, help)
		}
	}
}

type (
	login struct {
		Token string `json:"api_token"`
	}
	order struct {
		*login
		ID     int64        `json:"id,string"`
		Level  slog.Level   `json:"level,omitempty"`
		Tags   []string     `json:"tags"`
		At     time.Time    `json:"at,omitempty"`
		Next   *order       `json:"next,omitempty"`
		Items  []item       `json:"items,omitempty"`
		Hidden func() error `json:"-"`
	}
)

func TestAFormSendsTheWholeInput(t *testing.T) {
	schema := `{"required":["id"],"properties":{"tags":{"type":"array"},"next":{"$ref":"#"}}}`
	got := drawnForm(schema, func(f *Fields, in **order) {
		o := *in
		f.Add("ID", OneOf(&o.ID, 7))
		o.login, o.Next = &login{}, &order{}
		f.Add("", &o.Token)
		f.Add("Level", OneOf(&o.Level, slog.LevelWarn))
		f.Add("Tags", SomeOf(&o.Tags, "a"))
		f.Add("At", &o.At)
		f.Add("Next", &o.Next.ID)
		o.ID = 1<<53 + 1
	})
	const zero = `"0001-01-01T00:00:00Z"`
	want(t, got, `{"kind":"form","label":"Send","call":{"tool":"do",
		"args":{"api_token":"","id":"9007199254740993","tags":null,"at":`+zero+`,"next":{"id":"0","tags":null,"at":`+zero+`}},
		"inputs":[
			{"path":["id"],"label":"ID","control":"integer","required":true,"quoted":true,"empty":"0","choices":[{"label":"7","value":7}]},
			{"path":["api_token"],"label":"api_token","control":"secret","empty":""},
			{"path":["level"],"label":"Level","control":"text","choices":[{"label":"WARN","value":"WARN"}]},
			{"path":["tags"],"label":"Tags","control":"text","many":true,"empty":[],"choices":[{"label":"a","value":"a"}]},
			{"path":["at"],"label":"At","control":"time","empty":`+zero+`},
			{"path":["next","id"],"label":"Next","control":"integer","required":true,"quoted":true,"empty":"0"}]}}`)
}

func TestChoicesSayWhetherAFieldIsAList(t *testing.T) {
	got := drawnForm("", func(f *Fields, in *order) {
		f.Add("Items", SomeOf(&in.Items, item{"a"}))
		f.Add("Tags", OneOf(&in.Tags, []string{"a"}))
	})
	var form struct {
		Call struct{ Inputs [2]drawing.Input }
	}
	if _ = json.Unmarshal(got.Root, &form); !form.Call.Inputs[0].Many || form.Call.Inputs[1].Many {
		t.Errorf("got %s", got.Root)
	}
}

func TestABadFormIsLeftOut(t *testing.T) {
	for fault, fill := range map[string]func(*Fields, *order){
		`"Other" is no pointer to a field in the JSON of ui.order`: func(f *Fields, _ *order) { f.Add("Other", new(int)) },
		`"Value" is no pointer`:       func(f *Fields, in *order) { f.Add("Value", in.Tags) },
		`"Nil" is no pointer`:         func(f *Fields, in *order) { f.Add("Nil", in.Next) },
		`"Whole" is no pointer`:       func(f *Fields, in *order) { f.Add("Whole", in) },
		`"Hidden" is no pointer`:      func(f *Fields, in *order) { f.Add("Hidden", &in.Hidden) },
		`"Item" is no pointer`:        func(f *Fields, in *order) { in.Items = []item{{}}; f.Add("Item", &in.Items[0].Name) },
		"id is added twice":           func(f *Fields, in *order) { f.Add("A", &in.ID); f.Add("B", &in.ID) },
		"next.id is added twice":      func(f *Fields, in *order) { in.Next = &order{}; f.Add("A", &in.Next); f.Add("B", &in.Next.ID) },
		"ui.order.ID is not text":     func(f *Fields, in *order) { f.Add("A", &in.ID, Secret) },
		"cannot be a date":            func(f *Fields, in *order) { f.Add("A", &in.ID, DateOnly) },
		"the choice 9007199254740993": func(f *Fields, in *order) { f.Add("A", OneOf(&in.ID, 1<<53+1)) },
		"a choice with no JSON":       func(f *Fields, in *order) { f.Add("A", OneOf(&in.At, time.Unix(1<<40, 0))) },
		"cycle":                       func(f *Fields, in *order) { in.Next = in; f.Add("A", &in.ID) },
	} {
		want(t, drawnForm("", fill), "null", fault)
	}
}

func BenchmarkAskInEachRow(b *testing.B) {
	edit := Tool[order, any]{"do"}
	for b.Loop() {
		drawn(Table(make([]int64, 500), func(row *Row, id int64) {
			row.Button("Edit", edit.Ask(func(f *Fields, in *order) {
				in.ID = id
				f.Add("Level", &in.Level)
				f.Add("Tags", &in.Tags)
				f.Add("At", &in.At)
			}))
		}))
	}
}
