package codec

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/out/mcpapps"
)

type stamp struct {
	ID int `json:"id"`
	At time.Time
}

type turn struct {
	stamp
	ID      string                          `json:"id"`
	Blocks  []mcpapps.ContentBlock          `json:"blocks"`
	Best    mcpapps.ContentBlock            `json:"best,omitempty"`
	ByName  map[string]mcpapps.ContentBlock `json:"byName,omitempty"`
	Replies []*turn                         `json:"replies,omitempty"`
	Result  *mcpapps.CallToolResult         `json:"result,omitempty"`
	Bytes   []byte                          `json:"bytes,omitempty"`
	Any     any                             `json:"any,omitempty"`
	Hidden  string                          `json:"-"`
}

// A transcript is decoded by encoding/json, through its method.
type transcript struct {
	Turns []turn `json:"turns"`
}

func (v *transcript) UnmarshalJSON(data []byte) error { return mcpapps.Unmarshal(data, v) }

func TestAUsersStructHoldsUnions(t *testing.T) {
	text := &mcpapps.TextContent{Text: "hi"}
	want := transcript{Turns: []turn{{
		stamp:   stamp{At: time.Date(2026, 1, 26, 0, 0, 0, 0, time.UTC)},
		ID:      "outer",
		Blocks:  []mcpapps.ContentBlock{text, mcpapps.UnknownContentBlock(`{"type":"hologram"}`)},
		Best:    text,
		ByName:  map[string]mcpapps.ContentBlock{"a": text},
		Replies: []*turn{{ID: "nil blocks"}, nil},
		Result:  &mcpapps.CallToolResult{Content: []mcpapps.ContentBlock{text}},
		Bytes:   []byte{1, 2},
		Any:     []any{1.5},
	}}}
	var got transcript
	if err := json.Unmarshal([]byte(marshalled(t, want)), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %s (%v)", marshalled(t, got), err)
	}
}

func TestAUsersKeysMatchAsInEncodingJSON(t *testing.T) {
	var got turn
	err := mcpapps.Unmarshal([]byte(`{"ID":"a","hidden":"x","-":"x","other":[{}]}`), &got)
	if err != nil || !reflect.DeepEqual(got, turn{ID: "a"}) {
		t.Errorf("got %+v (%v)", got, err)
	}
}

func TestErrorsInAUsersStructNameThePath(t *testing.T) {
	for text, want := range map[string]string{
		`{"turns":[{"blocks":[{"type":"text"}]}]}`: "turns[0].blocks[0].text: is required but missing",
		`{"turns":[{"result":{"isError":1}}]}`:     "turns[0].result.isError: want true or false, got 1",
		`{"turns":[{"id":1}]}`:                     "turns[0].id: json: cannot unmarshal number",
	} {
		err := mcpapps.Unmarshal([]byte(text), new(transcript))
		if !errors.As(err, new(*mcpapps.DecodeError)) {
			t.Fatalf("%s: got %v", text, err)
		}
		testkit.WantAll(t, err, want)
	}
}

func TestEmbeddingAGeneratedTypeIsRefused(t *testing.T) {
	var v struct {
		mcpapps.CallToolResult
		Own string
	}
	testkit.WantAll(t, mcpapps.Unmarshal([]byte(`{"Own":"x"}`), &v), "embeds mcpapps.CallToolResult: give that field a name")
}
