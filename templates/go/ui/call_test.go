package ui

import (
	"encoding/json"
	"math"
	"testing"
	"unicode/utf8"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

func callOf(tool string, in any) Call { return Tool[any, any]{tool}.Call(in) }

func TestArgumentsAreFixedByCall(t *testing.T) {
	in := object{"id": 1, "raw": json.RawMessage("\"\xff\"")}
	button := Button("Do", callOf("do", in))
	in["id"] = 2
	want(t, drawn(button), `{"kind":"button","label":"Do","call":{"tool":"do","args":{"id":1,"raw":"\ufffd"}}}`)
	if !utf8.Valid(drawn(button).Root) {
		t.Error("the drawing is not UTF-8")
	}
}

func TestABadCallIsLeftOutAndReportedOnce(t *testing.T) {
	lookups := 0
	source := drawing.Source{Listed: func(name string) (drawing.Tool, bool) { lookups++; return listed(name) }}
	table := Table([]int64{1, 3}, func(row *Row, n int64) {
		row.Open(callOf("do", nil))
		row.Button("a", callOf("missing", nil))
		row.Button("b", callOf("hidden", nil))
		row.Button("c", callOf("do", n))
		row.Button("d", callOf("get", object{"n": math.NaN()}))
		row.Button("e", callOf("do", object{"ids": []int64{1<<53 + n}}))
	}).More(callOf("close", nil))
	want(t, drawing.Draw(source, table), `{"kind":"table","columns":[],"rows":[{"cells":[],"buttons":[]},{"cells":[],"buttons":[]}]}`,
		`bad-action: A call of "do" is left out, since Open and More need a tool that is read-only`,
		"does not list", "hidden from views", "not an object", "NaN",
		"9007199254740993 in its arguments. Make that argument a string.", `"close" is left out, since Open and More`)
	if lookups != 5 {
		t.Errorf("5 tools took %d look-ups", lookups)
	}
}

func TestWhichNumbersCrossAHost(t *testing.T) {
	for literal, crosses := range map[string]bool{
		"9007199254740992": true, "-9007199254740993": false, "1152921504606847000": true, "1152921504606846976": false,
		"1000000000000000000000": false, `"9007199254740993"`: true, "0.30000000000000004": true, "2.5000000000000000": true,
		"0.12345678901234567890": false, "1.7976931348623157e+308": true,
	} {
		if got := roundedNumber([]byte(`{"a":[` + literal + `]}`)); (got == "") != crosses {
			t.Errorf("%s: got %q", literal, got)
		}
	}
}
