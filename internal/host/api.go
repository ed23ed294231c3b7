package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/mcpclient"
)

// A query holds the arguments of any route of browser/common/api.ts.
type query struct {
	Tool    string `json:"tool"`
	Profile string `json:"profile"`
	From    string `json:"from"`
	Method  string `json:"method"`
	Params  string `json:"params"`
	View    string `json:"view"`
	Frame   string `json:"frame"`
	Result  string `json:"result"`
	Log     string `json:"log"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
}

func (h *Host) answer(ctx context.Context, t *tab, route string, q query) (any, error) {
	switch route {
	case "setup":
		return map[string]any{"profiles": profile.WithBuiltIn(h.options.Profiles), "profile": h.options.Profiles[0].Name, "causes": causes()}, nil
	case "restart":
		h.Restart(ByUser)
		return nil, nil
	case "signIn":
		return h.beginSignIn(t)
	case "prepare":
		return inLiveSession(func() (*preparation, error) { return h.prepare(ctx, t, q.Tool, q.Profile) })
	case "forward":
		return inLiveSession(func() (json.RawMessage, error) { return h.forward(ctx, q.From, q.Method, json.RawMessage(q.Params)) })
	case "validate":
		return h.validate(q.View, q.From, q.Frame)
	case "judge":
		return h.judgeResult(ctx, q.Tool, q.Result)
	case "mask":
		return h.Secrets().MaskJSON(q.Log), nil
	case "locate":
		return h.locate(q.View, q.Line, q.Column)
	}
	return nil, fmt.Errorf("there is no route %q", route)
}

type failure struct {
	Code    int64           `json:"code"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data,omitempty"`
	Gone    string          `json:"gone,omitempty"`
	Finding string          `json:"finding,omitempty"`
}

// failureOf leaves the server's own error as it is.
func failureOf(err error) failure {
	if own := new(jsonrpc.Error); errors.As(err, &own) {
		return failure{Code: own.Code, Message: own.Message, Data: own.Data}
	}
	f := failure{Code: jsonrpc.CodeInternalError, Message: err.Error(), Finding: faultCauses[mcpclient.FaultOf(err)]}
	if errors.As(err, new(goneError)) {
		f.Gone = "server"
	}
	return f
}
