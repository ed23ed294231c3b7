package jsonrpc

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

// test/hosts has the cases that need the spec's messages.
func TestHandleRoutesByMethod(t *testing.T) {
	host := HostHandlers{
		requests: map[Method]requestRoute{"ask": routeRequest(answerEmpty)},
		notifications: map[Method]notificationRoute{
			"tell": routeNotification(func(context.Context, Empty) error { return errors.New("told") }),
		},
	}
	for members, want := range map[string]struct {
		reply  string
		logged bool
	}{
		`"id":1,"method":"ask"`:             {`"id":1,"result":{}`, false},
		`"id":1,"method":"ask","params":[]`: {`"code":-32602`, true},
		`"id":1,"method":"tell"`:            {`"code":-32601`, true},
		`"method":"tell"`:                   {"", true},
		`"method":"other"`:                  {"", false},
	} {
		reply, err := host.Handle(t.Context(), []byte(`{"jsonrpc":"2.0",`+members+`}`))
		if !strings.Contains(string(reply), want.reply) || (reply == nil) != (want.reply == "") || (err != nil) != want.logged {
			t.Errorf("%s: got %s (%v)", members, reply, err)
		}
	}
}

func TestToolMetaOfUsesTheSpecsKeys(t *testing.T) {
	tool, err := ToolMetaOf(map[string]any{toolSettingsKey: map[string]any{"visibility": []string{"a"}}, toolFlatURIKey: "flat"})
	if err != nil || tool.URI == nil || *tool.URI != "flat" || !slices.Equal(tool.Visibility, []string{"a"}) {
		t.Errorf("got %+v (%v)", tool, err)
	}
}
