// Package codec tests the generated Go in out/mcpapps, as its users call it.
package codec

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	. "github.com/synapsegen/synapsegen/out/mcpapps" //nolint:revive // nearly every name here is one of its
)

func roundTrip[T any](t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		var v T
		err := json.Unmarshal([]byte(text), &v)
		if got, encodeErr := json.Marshal(v); err != nil || encodeErr != nil || !testkit.SameJSON(got, []byte(text)) {
			t.Errorf("%s\nbecame %s (%v, %v)", text, got, err, encodeErr)
		}
	}
}

func TestValuesRoundTrip(t *testing.T) {
	roundTrip[HostCapabilities](t, `{}`, `{"downloadFile":{},"sampling":{"tools":{"later":1}},"serverResources":{"listChanged":false},"next":[null]}`)
	roundTrip[HostContext](t, `{"viewState":null}`, `{"viewState":{}}`, `{"Theme":1,"theme":"sepia","availableDisplayModes":[]}`,
		`{"containerDimensions":{"height":0.1,"maxWidth":1e21},"styles":{"variables":{"--brand":""}}}`,
		`{"toolInfo":{"id":"0","tool":{"name":"","inputSchema":{"type":"object","$defs":{"n":{"const":18446744073709551617}}}}}}`)
	roundTrip[CallToolResult](t, `{}`, `{"content":[]}`, `{"structuredContent":null,"isError":false,"_meta":{}}`,
		`{"content":[{"type":"hologram","n":9007199254740993},{"type":"resource","resource":{"uri":"u","blob":""}}]}`)
	roundTrip[MessageParams](t, `{"role":"assistant","content":[]}`, `{"role":"","content":[]}`)
	roundTrip[ToolMeta](t, `{"csp":{"forbidden":"but kept"}}`)
}

var frames = map[string]string{
	`{"jsonrpc":"2.0","id":0,"method":"ui/open-link","params":{"url":"<&>","_meta":{"progressToken":1}},"trace":1}`: "*mcpapps.OpenLinkRequest",
	`{"jsonrpc":"2.0","id":"","method":"ui/set-view-state","params":{"state":null}}`:                                "*mcpapps.SetViewStateRequest",
	` {"method":"ui/notifications/initialized", "jsonrpc":"2.0"} `:                                                  "*mcpapps.InitializedNotification",
	`{"jsonrpc":"2.0","id":99999999999999999999,"method":"x/y","params":[1]}`:                                       "*mcpapps.UnknownMessage",
	`{"jsonrpc":"2.0","method":""}`:                                                "*mcpapps.UnknownMessage",
	`{"jsonrpc":"2.0","id":1,"result":null}`:                                       "*mcpapps.Response",
	`{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"","data":null}}`: "*mcpapps.ErrorResponse",
	`{"jsonrpc":"2.0","error":{"code":1,"message":""}}`:                            "*mcpapps.ErrorResponse",
	toolResult(`{"a":[1,2.5,"\u00e9\ud83d\ude00\n"]}`):                             "*mcpapps.ToolResultNotification",
}

func TestFramesRoundTrip(t *testing.T) {
	for frame, want := range frames {
		input := []byte(frame)
		m, err := Decode(input)
		clear(input) // the value must not alias it
		if got, _ := json.Marshal(m); err != nil || fmt.Sprintf("%T", m) != want || !testkit.SameJSON(got, []byte(frame)) {
			t.Errorf("%s\nbecame %T %s (%v)", frame, m, got, err)
		}
	}
}

func TestHalfAnEmojiSurvives(t *testing.T) {
	const text = `{"type":"text","text":"cut \ud83d, then \ude00"}`
	var block ContentBlock
	err := Unmarshal([]byte(text), &block)
	if got, _ := json.Marshal(block); err != nil || string(got) != text {
		t.Errorf("got %s (%v)", got, err)
	}
}

func TestErrorsNameThePath(t *testing.T) {
	result := func(params string) string {
		return `{"jsonrpc":"2.0","method":"ui/notifications/tool-result","params":` + params + `}`
	}
	for frame, want := range map[string]string{
		result(`{"content":[{"type":"text","text":""},{"type":"text","text":5}]}`): "params.content[1].text: want a string, got 5",
		result(`{"content":[{"type":"text","Text":""}]}`):                          "params.content[0].text: is required but missing",
		result(`{"content":[null]}`):                                               "params.content[0]: want a ContentBlock, got null",
		result(`{"isError":null}`):                                                 "params.isError: want true or false, got null",
		result(`{"content":{}}`):                                                   "params.content: want an array, got an object",
		result(strings.Repeat("[", 1e6)):                                           "nested too deeply",
		result(`{}`) + "x":                                                         "malformed JSON at byte 69",
		result(`{"a":01}`):                                                         "malformed JSON at byte 72",
		result("{\"a\":\"\xff\"}"):                                                 "the JSON is not UTF-8",
		`{"jsonrpc":"2.0","method":"ping"}`:                                        "id: is required but missing",
		`{"jsonrpc":"1.0","id":1,"method":"ping"}`:                                 `jsonrpc: want "2.0", got "1.0"`,
		`{"id":1,"method":"ping"}`:                                                 "jsonrpc: is required but missing",
		`{"jsonrpc":"2.0","id":1}`:                                                 "a frame needs a method, a result or an error",
		`[]`:                                                                       "want an object, got an array",
		``:                                                                         "the JSON is cut off",
	} {
		if m, err := Decode([]byte(frame)); m != nil || !errors.As(err, new(*DecodeError)) || err.Error() != want {
			t.Errorf("%.200s\ngot %v, want %s", frame, err, want)
		}
	}
}

func TestBuiltValuesEncodeValidly(t *testing.T) {
	request := &OpenLinkRequest{ID: StringID("a")}
	response, _ := request.Reply(OpenLinkResult{IsError: Ptr(false)})
	for want, value := range map[string]any{
		`{"jsonrpc":"2.0","method":"ui/message","id":0,"params":{"content":[],"role":"user"}}`: MessageRequest{},
		`{"jsonrpc":"2.0","method":"ui/notifications/tool-result","params":{"content":[]}}`:    &ToolResultNotification{},
		`{"jsonrpc":"2.0","id":"a","result":{"isError":false}}`:                                response,
		`{"content":[{"type":"text","text":"hi"}]}`:                                            CallToolResult{Content: []ContentBlock{&TextContent{Text: "hi"}}},
		`{"openLinks":{}}`: HostCapabilities{OpenLinks: &Empty{}},
		`{"state":null}`:   SetViewStateParams{},
		`{"state":{}}`:     SetViewStateParams{State: NotNull(RawObject(nil))},
		`{"inputSchema":{"type":"object"},"name":""}`: Tool{},
	} {
		if got, err := json.Marshal(value); string(got) != want {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	}
	for want, value := range map[string]any{
		"content[0]: is required but nil": CallToolResult{Content: []ContentBlock{nil}},
		"height: JSON has no NaN":         SizeChangedParams{Height: Ptr(math.NaN())},
		"structuredContent: malformed":    CallToolResult{StructuredContent: json.RawMessage(`1,"isError":true`)},
		"url: is declared by the spec":    OpenLinkParams{Extra: RawObject{"url": nil}},
	} {
		if _, err := json.Marshal(value); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMethodsAndIDs(t *testing.T) {
	got := fmt.Sprintln(len(Methods()), MethodOpenLink.Kind(), MethodOpenLink.Direction(), MethodToolResult.Kind(), MethodToolsCall.Direction(),
		Method("x").Kind() == KindUnknown, ThemeDark.Known(), Theme("x").Known(), IntID(0) == RequestID{}, IntID(7) == StringID("7"))
	if want := "32 request view-to-host notification both true true false true false\n"; got != want {
		t.Errorf("got %s", got)
	}
}

// FuzzDecode holds that whatever decodes is JSON, and encodes to the same value.
func FuzzDecode(f *testing.F) {
	for frame := range frames {
		f.Add([]byte(frame))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		m, err := Decode(frame)
		if err != nil {
			if json.Valid(frame) && strings.Contains(err.Error(), "malformed JSON") {
				t.Fatal(err)
			}
			return
		}
		got, err := json.Marshal(m)
		if err != nil || !json.Valid(frame) {
			t.Fatalf("valid: %t, %v", json.Valid(frame), err)
		}
		// A typed number is a float64, so it may round as it does in JavaScript.
		var in, out any
		rounded := json.Unmarshal(frame, &in) == nil && json.Unmarshal(got, &out) == nil && reflect.DeepEqual(in, out)
		if !rounded && !testkit.SameJSON(got, frame) {
			t.Fatalf("became %s", got)
		}
	})
}

func TestTheTagMayStandAnywhere(t *testing.T) {
	for _, text := range []string{`{"type":"text","text":"image"}`, `{"text":"image","type":"text"}`, ` { "t\u0079pe" : "te\u0078t", "text":"image"}`} {
		var block ContentBlock
		if err := Unmarshal([]byte(text), &block); err != nil || !reflect.DeepEqual(block, &TextContent{Text: "image"}) {
			t.Errorf("%s became %#v (%v)", text, block, err)
		}
	}
}
