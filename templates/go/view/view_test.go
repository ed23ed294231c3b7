package view

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

const uri = "ui://app/view.html"

func TestMirrorText(t *testing.T) {
	ui := &SynapseUI{URI: uri, HTML: "<p>"}
	ui.Bind("bound", nil)
	data := map[string]int{"a": 1, "b": 2}
	for _, c := range []struct {
		tool       string
		structured any
		texts      []string
		want       string
	}{
		{"bound", data, []string{"A summary.", ""}, `{"a":1,"b":2} 2`},
		{"bound", data, []string{"A summary.", "42"}, `{"a":1,"b":2} 1`},
		{"bound", data, []string{`{"b": 2, "a": 1}`}, " 0"},
		{"bound", data, []string{"A summary.", `{"a":1,"b":2}`}, " 0"},
		{"bound", data, []string{"42", `{"a":1,"b":2}`}, `{"a":1,"b":2} 0`},
		{"bound", json.RawMessage(`{"a": "<"}`), nil, `{"a": "<"} 0`},
		{"bound", json.RawMessage("null"), nil, " 0"},
		{"bound", nil, []string{"A summary."}, " 0"},
		{"other", data, []string{"A summary."}, " 0"},
	} {
		if text, at := ui.MirrorText(c.tool, c.structured, c.texts); fmt.Sprint(text, " ", at) != c.want {
			t.Errorf("%v: got %s at %d", c, text, at)
		}
	}
}

func TestTheSameTextIsNotDecoded(t *testing.T) {
	ui := &SynapseUI{URI: uri, HTML: "<p>"}
	ui.Bind("bound", nil)
	texts := []string{"[" + strings.Repeat(`{"a":"b"},`, 100) + "{}]"}
	var structured any = json.RawMessage(texts[0])
	if n := testing.AllocsPerRun(5, func() { ui.MirrorText("bound", structured, texts) }); n > 2 {
		t.Errorf("it allocates %v times", n)
	}
}

func TestNoMirror(t *testing.T) {
	ui := &SynapseUI{URI: uri, HTML: "<p>", NoMirror: true}
	ui.Bind("bound", nil)
	if text, _ := ui.MirrorText("bound", map[string]int{"a": 1}, []string{"A summary."}); text != "" {
		t.Errorf("got %s", text)
	}
}

// countedData counts the renderings of the page that it is baked into.
type countedData struct{ atomic.Int32 }

func (d *countedData) MarshalJSON() ([]byte, error) { return json.Marshal(d.Add(1)) }

func TestASharedViewRendersOnce(t *testing.T) {
	var renderings countedData
	ui := &SynapseUI{URI: uri, HTML: "<p>/*__SYNAPSE_DATA__*/", Data: &renderings, Versioned: true}
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			ui.Bind("tool", nil)
			r, err := ui.Resource()
			if len(r.Meta) != 1 {
				t.Errorf("got %v (%v)", r.Meta, err)
			}
			clear(r.Meta) // each caller has its own
		})
	}
	group.Wait()
	if n := renderings.Load(); n != 1 {
		t.Errorf("rendered %d times", n)
	}
}

func TestEveryValidURIIsAcceptedAndVersioned(t *testing.T) {
	for plain, want := range map[string]string{
		"ui://app":                     "ui://app/view.HASH",
		"ui://app.example?a=/b.c":      "ui://app.example/view.HASH?a=/b.c",
		"ui://app/":                    "ui://app/.HASH",
		"ui:///view.html":              "ui:///view.HASH.html",
		"ui://me@app:80/a%20b/@v1+x:y": "ui://me@app:80/a%20b/@v1+x:y.HASH",
		"ui://[::1]/view.html?v=1.2#a": "ui://[::1]/view.HASH.html?v=1.2#a",
	} {
		ui := &SynapseUI{URI: plain, HTML: "<p>", Versioned: true}
		r, err := ui.Resource()
		if regexp.MustCompile(`[0-9a-f]{12}`).ReplaceAllString(r.URI, "HASH") != want {
			t.Errorf("got %s (%v), want %s", r.URI, err, want)
		}
		for hash, ours := range map[string]bool{"0123456789ab": true, "": false, "compact": false, "0123456789abc": false, "01234x6789ab": false} {
			if asked := strings.Replace(want, "HASH", hash, 1); ui.Serves(asked) != ours {
				t.Errorf("%s serves %s: got %t", plain, asked, !ours)
			}
		}
	}
	if (&SynapseUI{URI: uri}).Serves("ui://app/view.0123456789ab.html") {
		t.Error("a view without versions serves a hash")
	}
	for _, bad := range []string{"ui://app/%zz", "ui://app/{id}", "ui://app/é", "ui://app/a#b#c", "ui://app:port/a", "ui://app/a\n"} {
		if _, err := (&SynapseUI{URI: bad, HTML: "<p>"}).Resource(); err == nil {
			t.Errorf("%q is accepted", bad)
		}
	}
}
