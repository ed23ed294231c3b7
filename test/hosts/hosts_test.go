// Package hosts tests the host's half of out/mcpapps, as its users call it.
package hosts

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/out/mcpapps"
)

var refusal = mcpapps.ResponseError{Code: 7, Message: "no", Data: json.RawMessage(`[1]`)}

// failures holds what the test host's OpenLink returns for each URL.
var failures = map[string]error{
	"value":   refusal,
	"pointer": fmt.Errorf("secret: %w", &refusal),
	"plain":   errors.New("secret"),
	"data":    mcpapps.ResponseError{Code: 7, Data: json.RawMessage(`{`)},
}

var host = mcpapps.HostHandlers{
	OpenLink: func(_ context.Context, p mcpapps.OpenLinkParams) (mcpapps.OpenLinkResult, error) {
		return mcpapps.OpenLinkResult{IsError: mcpapps.Ptr(p.URL != "fine")}, failures[p.URL]
	},
	SizeChanged: func(_ context.Context, p mcpapps.SizeChangedParams) error {
		if p.Height != nil && *p.Height < 0 {
			return refusal
		}
		return nil
	},
}

func frame(members string) string { return `{"jsonrpc":"2.0",` + members + `}` }

func open(url string) string {
	return frame(`"id":1,"method":"ui/open-link","params":{"url":"` + url + `"}`)
}

func TestHandle(t *testing.T) {
	const size = `"method":"ui/notifications/size-changed"`
	for _, c := range []struct {
		frame, reply string // a part of the reply, or "" for none
		logged       bool
	}{
		{open("fine"), `"id":1,"result":{"isError":false}`, false},
		{frame(`"id":0,"method":"ping"`), `"id":0,"result":{}`, false},
		{frame(`"id":"0","method":"ping","params":{"_meta":{}}`), `"id":"0","result":{}`, false},
		{frame(`"id":123456789012345678901,"method":"ping"`), `"id":123456789012345678901,"result":{}`, false},

		{``, `"id":null,"error":{"code":-32700`, true},
		{`{"id":1,`, `"id":null,"error":{"code":-32700`, true},
		{`[1] x`, `"id":null,"error":{"code":-32700`, true},
		{open("\xff"), `"id":null,"error":{"code":-32700`, true},
		{`[` + open("fine") + `]`, `"id":null,"error":{"code":-32600`, true},
		{`null`, `"id":null,"error":{"code":-32600`, true},
		{`{"id":2,"method":"ping"}`, `"id":2,"error":{"code":-32600`, true},
		{`{"jsonrpc":"1.0","id":2,"method":"ping"}`, `"id":2,"error":{"code":-32600`, true},
		{frame(`"id":"a","method":1`), `"id":"a","error":{"code":-32600`, true},
		{frame(`"id":2`), `"id":2,"error":{"code":-32600`, true},
		{frame(`"id":null,"method":"ping"`), `"id":null,"error":{"code":-32600`, true},
		{frame(`"id":{},"method":"ping"`), `"id":null,"error":{"code":-32600`, true},
		{frame(`"id":2,"method":"later"`), `"id":2,"error":{"code":-32601`, true},
		{frame(`"id":2,"method":"ui/message","params":1`), `"id":2,"error":{"code":-32601`, true},
		{frame(`"id":2,"method":"ui/resource-teardown"`), `"id":2,"error":{"code":-32601`, true},
		{frame(`"id":2,` + size), `"id":2,"error":{"code":-32601`, true},
		{frame(`"id":2,"method":"ui/open-link"`), `"id":2,"error":{"code":-32602,"message":"params.url: is required`, true},
		{frame(`"params":{"url":1},"method":"ui/open-link","id":2`), `"id":2,"error":{"code":-32602`, true},

		{open("value"), `"id":1,"error":{"code":7,"message":"no","data":[1]}`, true},
		{open("pointer"), `"id":1,"error":{"code":7,"message":"no","data":[1]}`, true},
		{open("plain"), `"id":1,"error":{"code":-32603,"message":"Internal error"}`, true},
		{open("data"), `"id":1,"error":{"code":-32603`, true},

		{frame(size), ``, false},
		{frame(size + `,"params":{"height":-1}`), ``, true},
		{frame(size + `,"params":{"height":"1"}`), ``, true},
		{frame(`"method":"ui/notifications/initialized"`), ``, false},
		{frame(`"method":"later"`), ``, false},
		{frame(`"method":"ping"`), ``, true},
		{frame(`"id":1,"result":{}`), ``, true},
		{frame(`"id":null,"error":1`), ``, true},
	} {
		reply, err := host.Handle(t.Context(), []byte(c.frame))
		if !strings.Contains(string(reply), c.reply) || (reply == nil) != (c.reply == "") || (err != nil) != c.logged {
			t.Errorf("%s\ngave %s and %v, want %s", c.frame, reply, err, c.reply)
		}
		if _, err := mcpapps.Decode(reply); reply != nil && err != nil {
			t.Errorf("%s is no frame: %v", reply, err)
		}
	}
	if _, err := host.Handle(t.Context(), []byte(open("plain"))); !errors.Is(err, failures["plain"]) {
		t.Errorf("the log got %v", err)
	}
}

func TestEachMessageReachesItsOwnField(t *testing.T) {
	var all mcpapps.HostHandlers
	fields, called := reflect.ValueOf(&all).Elem(), map[string]int{}
	for i := range fields.NumField() {
		field := fields.Type().Field(i)
		fields.Field(i).Set(reflect.MakeFunc(field.Type, func([]reflect.Value) (results []reflect.Value) {
			called[field.Name]++
			for i := range field.Type.NumOut() {
				results = append(results, reflect.Zero(field.Type.Out(i)))
			}
			return results
		}))
	}
	// These params hold whatever any message requires.
	const params = `"params":{"appCapabilities":{},"appInfo":{"name":"","version":""},"protocolVersion":"","contents":[],
		"content":[],"role":"user","level":"info","data":1,"progress":1,"progressToken":1,"url":"","mode":"inline",
		"uri":"","name":"","messages":[],"maxTokens":1,"state":{}}`
	for _, method := range mcpapps.Methods() {
		members, before := fmt.Sprintf(`"method":%q,%s`, method, params), len(called)
		if method.Kind() == mcpapps.KindRequest {
			members += `,"id":1`
		}
		_, err := all.Handle(t.Context(), []byte(frame(members)))
		if reached := len(called) > before; reached == strings.HasPrefix(string(method.Direction()), "host-to") {
			t.Errorf("%s reached a field of its own: %t (%v)", method, reached, err)
		}
	}
	if len(called) != fields.NumField() {
		t.Errorf("only these were called: %v", called)
	}
}

func TestHandleConcurrently(t *testing.T) {
	var wg sync.WaitGroup
	for id := range 50 {
		wg.Go(func() {
			reply, _ := host.Handle(t.Context(), []byte(frame(fmt.Sprintf(`"id":%d,"method":"ui/open-link","params":{"url":""}`, id))))
			testkit.WantAll(t, string(reply), fmt.Sprintf(`"id":%d,"result"`, id))
		})
	}
	wg.Wait()
}

func TestDecodeErrorNamesTheFrame(t *testing.T) {
	for text, want := range map[string]string{
		frame(`"params":{},"method":"ui/open-link","id":"a"`): "a ui/open-link",
		`{"id":0,"method":"ping"}`:                            "0 ping",
		frame(`"id":[],"method":"ping"`):                      "<nil> ping",
		frame(`"id":3,"method":4`):                            "3 ",
		`{"id":3,`:                                            "<nil> ",
	} {
		var cause *mcpapps.DecodeError
		if _, err := mcpapps.Decode([]byte(text)); !errors.As(err, &cause) {
			t.Errorf("%s gave %v", text, err)
		} else if got := fmt.Sprintf("%v %s", cause.ID, cause.Method); got != want {
			t.Errorf("%s gave %q, want %q", text, got, want)
		}
	}
}

func TestToolMetaOf(t *testing.T) {
	type outcome struct {
		uri                string
		model, app, failed bool
	}
	summary := func(meta mcpapps.ToolMeta, err error) outcome {
		got := outcome{"", meta.VisibleTo(mcpapps.ToolVisibilityModel), meta.VisibleTo(mcpapps.ToolVisibilityApp), err != nil}
		if meta.ResourceURI != nil {
			got.uri = *meta.ResourceURI
		}
		return got
	}
	for text, want := range map[string]outcome{
		`null`:                              {model: true, app: true},
		`{"ui":null}`:                       {model: true, app: true},
		`{"ui":{"visibility":null}}`:        {model: true, app: true},
		`{"ui":{"csp":{}}}`:                 {model: true, app: true},
		`{"ui":{"visibility":[]}}`:          {},
		`{"ui":{"visibility":["app","x"]}}`: {app: true},
		`{"ui":{"visibility":"app"}}`:       {failed: true},
		`{"ui":true}`:                       {failed: true},
		`{"ui/resourceUri":"a","ui":{"visibility":["model"]}}`: {uri: "a", model: true},
		`{"ui/resourceUri":"a","ui":{"resourceUri":"b"}}`:      {uri: "b", model: true, app: true},
	} {
		var plain map[string]any
		var raw mcpapps.RawObject
		if err := errors.Join(json.Unmarshal([]byte(text), &plain), json.Unmarshal([]byte(text), &raw)); err != nil {
			t.Fatal(err)
		}
		if a, b := summary(mcpapps.ToolMetaOf(plain)), summary(mcpapps.ToolMetaOf(raw)); a != want || b != want {
			t.Errorf("%s gave %+v and %+v, want %+v", text, a, b, want)
		}
	}
	view := &mcpapps.SynapseUI{URI: "ui://a/b.html", HTML: "<p>"}
	if got := summary(mcpapps.ToolMetaOf(view.ToolMeta(mcpapps.ToolVisibilityApp))); got != (outcome{uri: view.URI, app: true}) {
		t.Errorf("a view's own _meta gave %+v", got)
	}
}
