package host

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/mcpclient"
)

// routes are what a page can ask. browser/common/api.ts is generated from their types, and from events.
var routes = map[string]route{
	"setup":    routeOf((*tab).setup),
	"restart":  routeOf((*tab).restart),
	"signIn":   routeOf((*tab).beginSignIn),
	"prepare":  routeOf(inLiveSession((*tab).prepare)),
	"forward":  routeOf(inLiveSession((*tab).forward)),
	"validate": routeOf((*tab).validate),
	"judge":    routeOf((*tab).judgeResult),
	"drawing":  routeOf((*tab).judgeDrawing),
	"mask":     routeOf((*tab).mask),
	"locate":   routeOf((*tab).locate),
}

// An event is what we tell each page unasked. It has one of these.
type event struct {
	State        *serverState  `json:"state,omitempty"`        // on connecting, and with each change
	Notification *notification `json:"notification,omitempty"` // the server's, unchanged
	Rebundled    *none         `json:"rebundled,omitempty"`    // preparing a view may now give other HTML
}

type none struct{}

type notification struct {
	Method string          `json:"method"`
	Params json.RawMessage `json:"params,omitempty"`
}

type handler[Query, Answer any] = func(*tab, context.Context, Query) (Answer, error)

type route struct {
	query, answer reflect.Type
	handle        handler[json.RawMessage, any]
}

func routeOf[Query, Answer any](handle handler[Query, Answer]) route {
	return route{reflect.TypeFor[Query](), reflect.TypeFor[Answer](), func(t *tab, ctx context.Context, raw json.RawMessage) (any, error) {
		var query Query
		if err := json.Unmarshal(raw, &query); err != nil {
			return nil, err
		}
		return handle(t, ctx, query)
	}}
}

type setup struct {
	Profiles []profile.Profile                 `json:"profiles"`
	Profile  string                            `json:"profile"` // the name of the one to start with
	Causes   map[finding.Cause]finding.Finding `json:"causes"`
	Allow    list[string]                      `json:"allow"` // as ID or ID:TOOL
}

func (t *tab) setup(context.Context, none) (setup, error) {
	chosen := t.host.options.Profiles
	return setup{profile.WithBuiltIn(chosen), chosen[0].Name, finding.Table, t.host.options.Project.Allow}, nil
}

// restart answers at once. The outcome arrives as events.
func (t *tab) restart(context.Context, none) (none, error) {
	t.host.Restart(ByUser)
	return none{}, nil
}

type maskQuery struct {
	Log string `json:"log"` // JSON Lines that are about to be saved
}

func (t *tab) mask(_ context.Context, q maskQuery) (string, error) {
	return t.host.Secrets().MaskJSON(q.Log), nil
}

// A failure is how a route fails.
type failure struct {
	Code    int64           `json:"code"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data,omitempty"`
	Gone    bool            `json:"gone,omitempty"`    // it failed because the server is
	Finding finding.Cause   `json:"finding,omitempty"` // if it failed on its way, and not in its handler
}

// failureOf leaves the server's own error as it is.
func failureOf(err error) failure {
	if own := new(jsonrpc.Error); errors.As(err, &own) {
		return failure{Code: own.Code, Message: own.Message, Data: own.Data}
	}
	return failure{
		Code: jsonrpc.CodeInternalError, Message: err.Error(),
		Gone: errors.As(err, new(goneError)), Finding: faultCauses[mcpclient.FaultOf(err)],
	}
}
