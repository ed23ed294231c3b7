package dataview

import (
	"encoding/json"
	"fmt"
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
		Why    string    `json:"why" jsonschema:"the reason" view:"label=Reason,multiline"`
		Size   *uint     `json:"size,omitempty"`
		Cost   float64   `json:"cost,omitzero"`
		Sure   bool      `json:"sure,omitempty"`
		When   time.Time `json:"when"`
		Tags   []string  `json:"tags"`
		Quoted int       `json:"quoted,string"`
		Hidden int       `json:"hidden,omitempty" view:"hide"`
		PIN    string    `json:"pin,omitempty" view:"secret"`
		Word   string    `json:"newPassword,omitempty"`
		Page   string    `json:"page_token,omitempty"`
	}
	schema := `,"inputSchema":{"required":["sure"],"additionalProperties":true,
		"properties":{"why":true,"size":{"enum":[1,2],"description":"in kg"}}}`
	a := Action("Do", tool(schema), func(r *row, in *input) []Argument { return []Argument{Pass(&r.ID, &in.ID)} })
	wantJSON(t, a.button.Inputs, a.err, `[
		{"path":["why"],"control":"lines","required":true,"label":"Reason","help":"the reason","empty":""},
		{"path":["size"],"label":"","control":"integer",
			"choices":[{"label":"1","value":1},{"label":"2","value":2}],"help":"in kg","minimum":0},
		{"path":["cost"],"label":"","control":"number"},
		{"path":["sure"],"label":"","control":"switch","required":true},
		{"path":["when"],"label":"","control":"time","required":true,"empty":"0001-01-01T00:00:00Z"},
		{"path":["tags"],"label":"","control":"text","many":true,"required":true,"empty":null},
		{"path":["quoted"],"label":"","control":"integer","quoted":true,"required":true,"empty":"0"},
		{"path":["pin"],"label":"","control":"secret"},
		{"path":["newPassword"],"label":"","control":"secret"},
		{"path":["page_token"],"label":"","control":"text"}]`)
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
		wantJSON(t, layout.Actions, err, `[{"label":"Do","tool":"do","confirm":true,"passes":[]`+c.record+`}]`)
	}
	_, err := viewLayoutOf(reflect.TypeFor[any](), []DataAction{onLeaf})
	testkit.WantAll(t, err, `action "Do": DataView[any] cannot tell which values are a dataview.Leaf`)
}

func TestWhatAnAbsentKeyMeans(t *testing.T) {
	type source struct {
		Always int
		ID     int      `json:",omitempty"`
		Count  *int     `json:",omitempty"`
		List   []string `json:",omitempty"`
		Parent *source
		*ref
	}
	type input struct {
		Needed int      `json:"needed,omitempty"`
		Preset int      `json:"preset,omitempty"`
		ID     int      `json:"id,omitempty"`
		Count  *int     `json:"count,omitempty"`
		List   []string `json:"list"`
	}
	schema := `,"inputSchema":{"required":["needed"],"properties":{"preset":{"default":5}},"additionalProperties":{}}`
	for i, c := range []struct {
		pass func(*source, *input) Argument
		want string
	}{
		{func(r *source, in *input) Argument { return Pass(&r.ID, &in.ID) }, `{}`},
		{func(r *source, in *input) Argument { return Pass(&r.Count, &in.Count) }, `{}`},
		{func(r *source, in *input) Argument { return Pass(&r.ID, &in.Needed) }, `{"value":0}`},
		{func(r *source, in *input) Argument { return Pass(&r.ID, &in.Preset) }, `{"value":0}`},
		{func(r *source, in *input) Argument { return Pass(&r.ID, in.Count) }, `{"value":0}`},
		{func(r *source, in *input) Argument { return Pass(&r.List, &in.List) }, `{"value":[]}`},
		{func(r *source, in *input) Argument { return Pass(&r.Always, &in.ID) }, `null`},
		{func(r *source, in *input) Argument { return Pass(r.Count, &in.ID) }, `null`},
		{func(r *source, in *input) Argument { return Pass(&r.B, &in.ID) }, `null`},
		{func(r *source, in *input) Argument { return Pass(&r.Parent.ID, &in.Needed) }, `{"value":0}`},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			a := Action("Do", tool(schema), func(r *source, in *input) []Argument { return []Argument{c.pass(r, in)} })
			wantJSON(t, a.button.Passes[0].WhenAbsent, a.err, c.want)
		})
	}
}

func TestASchemaMayExtendAnother(t *testing.T) {
	stated := tool(`,"inputSchema":{"properties":{"id":{}},"allOf":[{"properties":{"leaf":{}}}]}`)
	if a := Action("Do", stated, none[row, args]); a.err != nil {
		t.Error(a.err)
	}
}

func TestAnActionMayNotAssign(t *testing.T) {
	for _, assign := range []func(*row, *args){
		func(_ *row, in *args) { in.ID = 1 },
		func(r *row, in *args) { in.Leaf.Deep = r.ID },
		func(_ *row, in *args) { in.Ref = &ref{} },
	} {
		a := Action("Do", tool(""), func(r *row, in *args) []Argument { assign(r, in); return nil })
		testkit.WantAll(t, a.err, "assigns to the input", "Views")
	}
}

type (
	linked struct {
		ID                                                         int
		A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T *linked
		*Around
	}
	Around struct{ Inner linked }
)

func TestAnActionFollowsOnlyThePointersThatItNeeds(t *testing.T) {
	var a DataAction
	allocations := testing.AllocsPerRun(1, func() {
		a = Action("Do", tool(""), func(r *linked, in *args) []Argument {
			return []Argument{Pass(&r.T.B.C.ID, &in.Ref.A), Pass(&r.A.B.C.ID, &in.Ref.B)}
		})
	})
	wantJSON(t, a.button.Passes, a.err, `[{"from":["T","B","C","ID"],"to":["ref","a"]},{"from":["A","B","C","ID"],"to":["ref","b"]}]`)
	if allocations > 20*20*20*2 {
		t.Errorf("%.0f allocations", allocations)
	}
}

func TestBadActions(t *testing.T) {
	intoRef := func(schema string) DataAction {
		stated := tool(`,"inputSchema":{"properties":{"id":{},"leaf":{},"ref":` + schema + `}}`)
		return Action("Do", stated, func(r *row, in *args) []Argument { return []Argument{Pass(&r.ID, &in.Ref.A)} })
	}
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
		"dataview.ref is neither":     Action("Do", tool(""), none[ref, args]),
		"is not a struct":             Action("Do", tool(""), none[row, map[string]any]),
		"label is empty":              Action("", tool(""), none[row, args]),
		"tool is nil":                 Action("Do", nil, none[row, args]),
		"is hidden from views":        Action("Do", tool(`,"_meta":{"`+settingsKey+`":{"`+visibilityKey+`":["model"]}}`), none[row, args]),
		"has no argument leaf":        Action("Do", tool(`,"inputSchema":{"properties":{"id":{}}}`), none[row, args]),
		"requires the argument ref":   Action("Do", tool(`,"inputSchema":{"required":["ref"]}`), none[row, args]),
		"has no argument ref.a":       intoRef(`{"properties":{"b":{}}}`),
		"requires the argument ref.b": intoRef(`{"required":["a","b"]}`),
		"not made by Action":          {},
	} {
		_, err := viewLayoutOf(reflect.TypeFor[[]row](), []DataAction{action})
		testkit.WantAll(t, err, want)
	}
}
