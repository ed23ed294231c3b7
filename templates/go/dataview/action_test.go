package dataview

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

type (
	row struct {
		First Leaf `json:"first"`
		*base
		Parent *row `json:"parent"`
		Quoted int  `json:",string"`
		Secret int  `json:"-"`
		Count  *int
		List   []int
	}
	ref struct {
		A int `json:"a"`
		B int `json:"b,omitempty"`
	}
	args struct {
		ID   int  `json:"id,omitempty"`
		Leaf Leaf `json:"leaf,omitzero"`
		Ref  *ref `json:"ref,omitempty" view:"hide"`
	}
)

func tool(members string) ActionTool { return json.RawMessage(`{"name":"do"` + members + `}`) }

func passing(pass func(*row, *args) Argument) DataAction {
	return Action("Do", tool(""), func(r *row, in *args) []Argument { return []Argument{pass(r, in)} })
}

func none[Row, In any](*Row, *In) []Argument { return nil }

func wantJSON(t *testing.T, got any, err error, want string) {
	t.Helper()
	if data, _ := json.Marshal(got); err != nil || !testkit.SameJSON(data, []byte(want)) {
		t.Errorf("got %s (%v), want %s", data, err, want)
	}
}

func TestPassFindsItsFields(t *testing.T) {
	for want, pass := range map[string]func(*row, *args) Argument{
		`"from":["ID"],"to":["id"]`:                   func(r *row, in *args) Argument { return Pass(&r.ID, &in.ID) },
		`"from":["first"],"to":["leaf"]`:              func(r *row, in *args) Argument { return Pass(&r.First, &in.Leaf) },
		`"from":["first","Deep"],"to":["ref","a"]`:    func(r *row, in *args) Argument { return Pass(&r.First.Deep, &in.Ref.A) },
		`"from":["parent","parent","ID"],"to":["id"]`: func(r *row, in *args) Argument { return Pass(&r.Parent.Parent.ID, &in.ID) },
		`"from":["Count"],"to":["id"]`:                func(r *row, in *args) Argument { return Pass(r.Count, &in.ID) },
	} {
		a := passing(pass)
		wantJSON(t, a.button.Passes, a.err, "[{"+want+"}]")
	}
}

func TestTheFormHasWhatIsLeft(t *testing.T) {
	type input struct {
		ID     int       `json:"id"`
		Why    string    `json:"why" jsonschema:"the reason" view:"label=Reason"`
		Size   *uint     `json:"size,omitempty"`
		Cost   float64   `json:"cost,omitzero"`
		Sure   bool      `json:"sure,omitempty"`
		When   time.Time `json:"when"`
		Tags   []string  `json:"tags"`
		Quoted int       `json:"quoted,string"`
		Hidden int       `json:"hidden,omitempty" view:"hide"`
	}
	schema := `,"inputSchema":{"required":["sure"],"properties":{"why":true,"size":{"enum":[1,2],"description":"in kg"}}}`
	a := Action("Do", tool(schema), func(r *row, in *input) []Argument { return []Argument{Pass(&r.ID, &in.ID)} })
	wantJSON(t, a.button.Inputs, a.err, `[
		{"key":"why","type":"string","required":true,"label":"Reason","description":"the reason"},
		{"key":"size","type":"integer","choices":[1,2],"description":"in kg"},
		{"key":"cost","type":"number"},
		{"key":"sure","type":"boolean","required":true},
		{"key":"when","type":"string","required":true},
		{"key":"tags","type":"json","required":true},
		{"key":"quoted","type":"string","required":true}]`)
}

func TestWhereTheButtonGoes(t *testing.T) {
	onLeaf, onAny := Action("Do", tool(""), none[Leaf, struct{}]), Action("Do", tool(""), none[any, struct{}])
	for _, c := range []struct {
		result reflect.Type
		action DataAction
		record string
	}{
		{reflect.TypeFor[[]Leaf](), onLeaf, `,"record":0`},
		{reflect.TypeFor[map[string]*row](), onLeaf, `,"record":1`},
		{reflect.TypeFor[*Leaf](), onLeaf, ``},
		{reflect.TypeFor[any](), onAny, ``},
	} {
		text, err := viewLayoutOf(c.result, []DataAction{c.action})
		var layout struct{ Actions json.RawMessage }
		_ = json.Unmarshal([]byte(text), &layout)
		wantJSON(t, layout.Actions, err, `[{"label":"Do","tool":"do","confirm":true`+c.record+`}]`)
	}
	_, err := viewLayoutOf(reflect.TypeFor[any](), []DataAction{onLeaf})
	testkit.WantAll(t, err, `action "Do": DataView[any] cannot tell which values are a dataview.Leaf`)
}

func TestBadActions(t *testing.T) {
	for want, action := range map[string]DataAction{
		"first pointer is to no field":  passing(func(r *row, in *args) Argument { return Pass(&in.ID, &r.ID) }),
		"JSON of the row, dataview.row": passing(func(r *row, in *args) Argument { return Pass(&r.Secret, &in.ID) }),
		"second pointer is to no field": passing(func(r *row, _ *args) Argument { return Pass(&r.ID, new(int)) }),
		`option "string"`:               passing(func(r *row, in *args) Argument { return Pass(&r.Quoted, &in.ID) }),
		"out of reach":                  passing(func(r *row, in *args) Argument { return Pass(&r.List[0], &in.ID) }),
		"dataview.ref.A is required":    passing(func(r *row, in *args) Argument { return Pass(&r.ID, &in.Ref.B) }),
		"leaf.Deep is passed twice": Action("Do", tool(""), func(r *row, in *args) []Argument {
			return []Argument{Pass(&r.First, &in.Leaf), Pass(&r.ID, &in.Leaf.Deep)}
		}),
		"dataview.ref is neither": Action("Do", tool(""), none[ref, args]),
		"is not a struct":         Action("Do", tool(""), none[row, map[string]any]),
		"label is empty":          Action("", tool(""), none[row, args]),
		"tool is nil":             Action("Do", nil, none[row, args]),
		"not made by Action":      {},
	} {
		_, err := viewLayoutOf(reflect.TypeFor[[]row](), []DataAction{action})
		testkit.WantAll(t, err, want)
	}
}
