package ui

import (
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

type item struct {
	Name string `json:"name"`
}

func printed[Out any](source drawing.Source) drawing.Drawing {
	return Tool[*item, Out]{"list"}.View(func(in *item, out Out) Node { return Text(fmt.Sprint(*in, out)) }).Draw(source)
}

func structured(data string, texts ...string) drawing.Source {
	return drawing.Source{Structured: []byte(data), Texts: texts, Listed: listed}
}

func TestWhereAViewFindsItsData(t *testing.T) {
	want(t, printed[item](structured(`{"name":"a"}`, `{"name":"b"}`)), `"{} {a}"`)
	want(t, printed[item](structured(``, "One item:", `{"name":"b"}`)), `"{} {b}"`)
	want(t, printed[[]item](structured(``, "null")), `"{} []"`)
	want(t, printed[string](structured(`{"lines":2}`, "a", `"b"`)), `"{}a\n\"b\""`)
	want(t, printed[string](structured(`"a"`, `"a"`)), `"{}a"`)
	want(t, printed[item](drawing.Source{Arguments: []byte(`{"name":"in"}`), Structured: []byte(`{}`)}), `"{in} {}"`)
	want(t, printed[item](structured(`null`, "Done.")), "")
	want(t, printed[item](drawing.Source{IsWhole: true}), "", "bad-drawing: The result of list has no data")

	summary := structured(``, `{"count":1}`, "1")
	summary.Listed = func(string) (drawing.Tool, bool) {
		return drawing.Tool{OutputSchema: []byte(`{"required":["name"]}`)}, true
	}
	want(t, printed[item](summary), "")
	summary.Texts = append(summary.Texts, `{"name":"copy"}`)
	want(t, printed[item](summary), `"{} {copy}"`)
}

func TestAViewFailsWithItsCause(t *testing.T) {
	_, _, line, _ := runtime.Caller(0)
	panics := Tool[any, any]{"list"}.View(func(any, any) Node { return Text(strings.Repeat("a", -line)) })
	site := fmt.Sprintf("panicked at view_test.go:%d: strings: negative", line+1)
	badArguments := drawing.Source{Arguments: []byte("["), Structured: []byte("{}")}
	for cause, got := range map[string]drawing.Drawing{
		"bad-drawing: The view of list " + site:                                 panics.Draw(structured(`{}`)),
		"bad-drawing: The result of list does not decode as its view's ui.item": printed[item](structured(`{"name":1}`)),
		"bad-drawing: The arguments of list do not decode":                      printed[item](badArguments),
		"bad-action: The result of list has none of the keys of *ui.item":       printed[*item](structured(`{"title":"a"}`)),
	} {
		if want(t, got, "", cause); !got.Failed {
			t.Errorf("%s: it did not fail", cause)
		}
	}
	want(t, printed[item](structured(`{"NAME":"","title":"a"}`)), `"{} {}"`)
	want(t, printed[struct{}](structured(`{"title":"a"}`)), `"{} {}"`)
}

func TestAnIntegerInAnInterfaceIsNotRounded(t *testing.T) {
	type tree struct {
		Children []*tree
		Extra    object
	}
	view := Tool[any, tree]{"list"}.View(func(_ any, out tree) Node { return Button("Do", callOf("do", out.Extra)) })
	want(t, view.Draw(structured(`{"Extra":{"id":9007199254740993}}`)), "null", "9007199254740993")
}

// BenchmarkTable reports x-json: the time to decode and draw some rows, over that to marshal and unmarshal them.
func BenchmarkTable(b *testing.B) {
	type ref struct {
		Repo   string `json:"repo"`
		Number int    `json:"number"`
	}
	type issue struct {
		Number   int       `json:"number"`
		Title    string    `json:"title"`
		State    string    `json:"state"`
		Author   item      `json:"author"`
		Labels   []string  `json:"labels"`
		Comments int       `json:"comments"`
		Updated  time.Time `json:"updated"`
	}
	get, closeIssue := Tool[ref, issue]{"get"}, Tool[ref, issue]{"close"}
	view := Tool[ref, []issue]{"list"}.View(func(_ ref, issues []issue) Node {
		return Table(issues, func(row *Row, it issue) {
			row.Title("Issue", Text(it.Title))
			row.Cell("State", Badge(it.State, Good))
			row.Cell("Author", Text(it.Author.Name))
			row.Cell("Labels", List(it.Labels, Text))
			row.Cell("Comments", Number(it.Comments))
			row.Cell("Updated", Time(it.Updated))
			row.Open(get.Call(ref{"bakery/ovens", it.Number}))
			row.Button("Close", closeIssue.Call(ref{"bakery/ovens", it.Number}))
		})
	})
	for _, count := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			issues := make([]issue, count)
			for i := range issues {
				title := fmt.Sprintf("The oven on tray %d is cold after a restart", i)
				issues[i] = issue{i, title, "open", item{"dev-a"}, []string{"bug", "kitchen"}, i % 40, time.Unix(1.7e9+int64(i), 0).UTC()}
			}
			var peer, ours time.Duration
			for b.Loop() {
				start := time.Now()
				data, _ := json.Marshal(issues)
				_ = json.Unmarshal(data, new([]issue))
				peer += time.Since(start)
				start = time.Now()
				if got := view.Draw(drawing.Source{Structured: data, Listed: listed}); len(got.Root) < len(data) {
					b.Fatal(got.Faults)
				}
				ours += time.Since(start)
			}
			b.ReportMetric(float64(ours)/float64(peer), "x-json")
			b.ReportMetric(float64(ours)/float64(b.N*count), "ns/row")
		})
	}
}
