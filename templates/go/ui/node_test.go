package ui

import (
	"encoding/json"
	"math"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

type object = map[string]any

func listed(name string) (drawing.Tool, bool) {
	tool := drawing.Tool{Name: name, ReadOnly: name == "get", MayDestroy: name == "close", Hidden: name == "hidden"}
	return tool, name != "missing"
}

func drawn(n Node) drawing.Drawing {
	return drawing.Draw(drawing.Source{Tool: "list", Listed: listed}, n)
}

// want checks a drawing's root, and that it has one fault for each text, in order.
func want(t *testing.T, got drawing.Drawing, root string, faults ...string) {
	t.Helper()
	if string(got.Root) != root && !testkit.SameJSON(got.Root, []byte(root)) {
		t.Errorf("got %s, want %s", got.Root, root)
	}
	if len(got.Faults) != len(faults) {
		t.Fatalf("got the faults %q, want %q", got.Faults, faults)
	}
	for i, fault := range got.Faults {
		if text := fault.Finding + ": " + fault.Text; !strings.Contains(text, faults[i]) {
			t.Errorf("got %q, want %q in it", text, faults[i])
		}
	}
}

func ptr[T any](v T) *T { return &v }

func TestValues(t *testing.T) {
	type phase string
	type stamp struct{ time.Time }
	late := time.Date(2026, 3, 1, 23, 30, 0, 5, time.FixedZone("", -8*3600))
	for root, node := range map[string]Node{
		`"Running"`:                                                Text(phase("Running")),
		`"a\ufffd"`:                                                Text(ptr("a\xff")),
		`{"kind":"number","value":3}`:                              Number(ptr(int32(3))),
		`{"kind":"number","value":0}`:                              Number(math.Copysign(0, -1)),
		`{"kind":"number","value":9007199254740991}`:               Number(int64(1<<53 - 1)),
		`{"kind":"number","value":"-9007199254740993"}`:            Number(int64(-1<<53 - 1)),
		`{"kind":"number","value":"9007199254740993"}`:             Number(json.Number("9007199254740993")),
		`{"kind":"bytes","value":"18446744073709551615"}`:          Bytes(uint64(math.MaxUint64)),
		`{"kind":"number","value":1e22}`:                           Number(1e22),
		`{"kind":"number","value":"-Infinity"}`:                    Number(math.Inf(-1)),
		`{"kind":"percent","value":0.1}`:                           Percent(float32(0.1)),
		`{"kind":"money","value":2.5,"currency":"EUR"}`:            Money(2.5, "EUR"),
		`{"kind":"number","value":2.5}`:                            Money(2.5, ""),
		`{"kind":"duration","value":0.25}`:                         Duration(time.Second / 4),
		`{"kind":"time","value":"2026-03-02T07:30:00.000000005Z"}`: Time(&stamp{late}),
		`{"kind":"date","value":"2026-03-01"}`:                     Date(late),
		`"12026-03-01"`:                                            Date(late.AddDate(10000, 0, 0)),
		`{"kind":"badge","text":"ok","tone":"good"}`:               Badge("ok", Good),
		`{"kind":"notice","text":"ok"}`:                            Notice("ok", 99),
		`{"kind":"link","text":"http://a","url":"http://a"}`:       Link("", "http://a"),
		`"script"`:                      Link("script", "javascript://a/%0aalert(1)"),
		`"relative"`:                    Link("relative", "https:a"),
		`{"kind":"list","items":["a"]}`: List([]*string{nil, ptr("a"), ptr("")}, Text),
		`{"kind":"auto","json":"[9007199254740993]"}`:            Auto([]int64{1<<53 + 1}),
		`{"kind":"stack","children":["a"]}`:                      Stack(nil, (*TableNode)(nil), Text("a")),
		`{"kind":"section","title":"a","children":[]}`:           Section("a"),
		`{"kind":"stats","fields":[{"label":"a","value":null}]}`: Stats(Field{}, Stat("a", nil)),
		`{"kind":"table","columns":[],"rows":[]}`:                Table([]*int{nil}, nil).More(Call{}),
	} {
		want(t, drawn(node), root)
	}
	for _, nothing := range []Node{
		Text((*string)(nil)), Number((*int)(nil)), Number(math.NaN()), Number(json.Number("x")), Time(nil), Time((*stamp)(nil)),
		Date(time.Time{}), Badge("", Bad), List([]string{}, Text), Record((*int)(nil), nil),
		Button("a", Call{}), (*TableNode)(nil).More(Call{}),
	} {
		want(t, drawn(nothing), "null")
	}
	want(t, drawn(Auto(math.NaN())), "null", "bad-drawing: ui.Auto cannot show a float64")
}

func TestColumnsAreMatchedByLabel(t *testing.T) {
	for rows, columns := range map[string]string{
		"ac abc": "abc", "b ab": "ab", "acd abd abcd": "abcd", "abd acd abcd": "abcd", "a aba": "aba",
	} {
		var table struct {
			Columns []string
			Rows    []struct{ Cells []string }
		}
		_ = json.Unmarshal(drawn(Table(strings.Fields(rows), func(row *Row, labels string) {
			for _, label := range strings.Split(labels, "") {
				row.Cell(label, Text(label))
			}
			row.Title("T", Text("T"))
		})).Root, &table)
		if got := strings.Join(table.Columns, ""); got != "T"+columns {
			t.Fatalf("%s: got the columns %s, want T%s", rows, got, columns)
		}
		for i, row := range table.Rows {
			for j, cell := range row.Cells {
				if cell != "" && cell != table.Columns[j] || strings.Join(row.Cells, "") != "T"+strings.Fields(rows)[i] {
					t.Errorf("%s: got the row %q", rows, row.Cells)
				}
			}
		}
	}
}

func TestOneFunctionDescribesARowAndARecord(t *testing.T) {
	describe := func(row *Row, name string) {
		row.Title("Name", Text(name))
		row.Cell("Size", nil)
		row.Open(callOf("get", object{"id": 1}))
		row.Button("Close", callOf("close", nil))
	}
	const buttons = `"buttons":[{"label":"Close","call":{"tool":"close","args":{},"confirm":true}}]`
	const get = `{"tool":"get","args":{"id":1},"readOnly":true}`
	want(t, drawn(Record("a", describe)), `{"kind":"record","title":"a","fields":[{"label":"Size","value":null}],`+buttons+`}`)
	table := Table([]string{"a"}, describe)
	root := `{"kind":"table","columns":["Name","Size"],"rows":[{"cells":["a",null],"open":` + get + `,` + buttons + `}]`
	var group sync.WaitGroup
	for range 2 {
		group.Go(func() { want(t, drawn(table.More(callOf("get", object{"id": 1}))), root+`,"more":`+get+`}`) })
	}
	group.Wait()
	want(t, drawn(table), root+"}")
}

func TestATreeHasLimits(t *testing.T) {
	deep, doubled := Text("a"), Node(nil)
	for range 1000 {
		deep = Stack(deep)
	}
	for range 6 {
		wide := make([]Node, 1000)
		for i := range wide {
			wide[i] = doubled
		}
		doubled = Stack(wide...)
	}
	for _, node := range []Node{deep, doubled} {
		want(t, drawn(node), "", "bad-drawing: The view of list cannot be drawn: it has more than")
	}
}
