package generator

import (
	"fmt"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/generator/validate"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestValidate(t *testing.T) {
	v, err := NewValidator("")
	if err != nil {
		t.Fatal(err)
	}
	// In a case, each frame leaves out "jsonrpc".
	const (
		hello   = `{"id":1,"method":"ui/initialize","params":{"appInfo":{"name":"v","version":"1"},"appCapabilities":{},"protocolVersion":"x"}}`
		welcome = `{"id":1,"result":{"protocolVersion":"x","hostInfo":{"name":"h","version":"1"},"hostCapabilities":{},"hostContext":{}}}`
		ready   = `{"method":"ui/notifications/initialized"}`
		size    = `{"method":"ui/notifications/size-changed","params":{"height":1}}`
		call    = `{"id":2,"method":"tools/call","params":{"name":"t"}}`
	)
	result := func(params string) string { return `{"method":"ui/notifications/tool-result","params":` + params + `}` }
	context := func(params string) string {
		return `{"method":"ui/notifications/host-context-changed","params":` + params + `}`
	}
	for _, c := range []struct {
		frames []string
		want   string
	}{
		{[]string{context(`{"containerDimensions":{"width":4,"maxHeight":6},"styles":{"variables":{"--font-sans":"a","--own":"b"}},"more":1,"_meta":{}}`)}, ""},
		{[]string{result(`{"structuredContent":[1]}`)}, ""},
		{[]string{size, hello, welcome, ready, size, call, `{"id":2,"error":{"code":-1,"message":""}}`, hello, welcome, ready}, ""},
		{[]string{`{"id":0,"method":"ui/open-link","params":{"href":"x"}}`}, "1 params.url: It is required but missing."},
		{[]string{`{"id":0,"method":"ui/open-link"}`}, "1 params: It is required but missing."},
		{[]string{context(`{"theme":"blue"}`)}, `1 params.theme: It must be "light" or "dark", not "blue".`},
		{[]string{context(`{"viewState":1}`)}, `1 params.viewState: It must be an object or null, not the number 1.`},
		{[]string{context(`{"containerDimensions":{"maxHeight":"6"}}`)}, `1 params.containerDimensions.maxHeight: It must be a number, not a string.`},
		{[]string{result(`{"content":[{"type":"text","text":""},{"type":"image","data":5}]}`)}, "1 params.content[1].data: It must be a string, not the number 5.\n1 params.content[1].mimeType: It is required but missing."},
		{[]string{result(`{"content":[{"type":"video"}]}`)}, `1 params.content[0].type: It must be "text", "image", "audio", "resource_link" or "resource", not "video".`},
		{[]string{result(`{"content":[{"text":"x"}]}`)}, `1 params.content[0].type: It is required but missing.`},
		{[]string{result(`{"content":[{"type":"resource","resource":{"uri":"u"}}]}`)}, `1 params.content[0].resource: It needs "text" or "blob".`},
		{[]string{result(`{"content":[{"type":"text","text":"","annotations":{"priority":2}}]}`)}, `1 params.content[0].annotations.priority: It breaks the spec's maximum: must be <= 1 but found 2.`},
		{[]string{result(`{"content":[{"type":"text","text":"","annotations":{"priority":1e99999999}}]}`)}, `1 params.content[0].annotations.priority: It breaks the spec's maximum: must be <= 1 but found 1e99999999.`},
		{[]string{`{"method":"ui/open-lnik"}`}, `1 method: The spec has no method "ui/open-lnik".`},
		{[]string{`{"method":"vendor/x"}`}, `1 method: The spec has no method "vendor/x". (warning)`},
		{[]string{`{"method":"ping"}`}, "1 id: ping is a request, so it needs an id."},
		{[]string{`{"id":1.5,"method":"ping"}`}, "1 id: It must be a string or an integer, not the number 1.5."},
		{[]string{`{"id":null,"error":{"message":""}}`}, "1 error.code: It must be an integer."},
		{[]string{welcome}, "1 id: No request with the id 1 is waiting for an answer. (warning)"},
		{[]string{call, hello, welcome, ready}, "1 method: tools/call comes before the handshake, which ui/initialize opens."},
		{[]string{hello, ready}, "2 method: ui/notifications/initialized comes before the host has accepted ui/initialize."},
		{[]string{hello, welcome, result(`{}`), ready}, "3 method: ui/notifications/tool-result comes before ui/notifications/initialized ends the handshake."},
		{[]string{hello, `{"id":1,"result":{"protocolVersion":"x","hostCapabilities":{},"hostContext":{}}}`}, "2 result.hostInfo: It is required but missing."},
		{[]string{hello, `{"id":"1","result":{}}`}, `2 id: No request with the id "1" is waiting for an answer.`},
		{[]string{hello, welcome, welcome}, "3 id: No request with the id 1 is waiting for an answer."},
		// Both sides use the id 1, and the answers come in either order.
		{[]string{hello, `{"id":1,"method":"ping"}`, `{"id":1,"result":{}}`, welcome, ready}, ""},
		{[]string{`{"id":1,"method":"ping"}`, hello, welcome, `{"id":1,"result":{}}`, ready}, ""},
		{[]string{hello, `{"id":1,"method":"ping"}`, `{"id":1,"error":{"code":1,"message":""}}`, welcome, ready}, ""},
	} {
		var lines []string
		for _, frame := range c.frames {
			lines = append(lines, `{"jsonrpc":"2.0",`+frame[1:])
		}
		for _, text := range []string{strings.Join(lines, "\n"), "\ufeff" + strings.Join(lines, "\r\n") + "\r\n\r\n", "[" + strings.Join(lines, ",\n") + "]"} {
			n, faults, err := v.File("f", []byte(text))
			var got []string
			for _, f := range faults {
				if validate.IsEarly(f) != strings.Contains(c.want, "comes before") {
					t.Errorf("%v: IsEarly is %t", f, validate.IsEarly(f))
				}
				got = append(got, fmt.Sprintf("%d %s: %s%s", f.Line, f.Path, f.Text, map[bool]string{true: " (warning)"}[f.Warning]))
			}
			if err != nil || n != len(lines) || strings.Join(got, "\n") != c.want {
				t.Errorf("%s\ngot (%v): %s\nwant: %s", text, err, strings.Join(got, "\n"), c.want)
				break
			}
		}
	}

	_, faults, _ := v.File("f", []byte(`{"from":"host","frame":{"jsonrpc":"2.0","id":1,"method":"ui/open-link","params":{"url":""}}}`))
	testkit.WantAll(t, faults, "ui/open-link goes view-to-host, but the host sent it.")
	if _, faults, _ = v.File("f", []byte(`{"jsonrpc":"2.0","method":"ui/a comes before b"}`)); validate.IsEarly(faults[0]) {
		t.Error("the words of a frame made its fault an early one")
	}
	_, _, err = v.File("f", []byte("{}\n{}\n{\"a\" 1}\n{}"))
	testkit.WantAll(t, err, "f:3:6: not JSON")
}
