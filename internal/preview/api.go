package preview

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/jsonfile"
	"github.com/synapsegen/synapsegen/internal/listing"
)

// The api is what the page may ask of us. page/server.ts is its other end.
type api struct {
	link  *link
	views *views
}

// A query holds the arguments of any route.
type query struct {
	Tool      string          `json:"tool"`
	Arguments json.RawMessage `json:"arguments"`
	View      string          `json:"view"`
	From      string          `json:"from"`
	Frame     any             `json:"frame"`
	Method    string          `json:"method"`
	Params    json.RawMessage `json:"params"`
	origin    string
}

func (a *api) routes() *http.ServeMux {
	mux := http.NewServeMux()
	for name, run := range map[string]func(context.Context, query) (any, error){
		"tools":   a.connected(listTools),
		"call":    a.connected(a.callTool),
		"forward": a.connected(forward),
		"mount":   a.connected(a.views.mount),
		"check":   a.views.check,
		"restart": func(context.Context, query) (any, error) { return nil, a.link.restart() },
		"watch":   func(ctx context.Context, _ query) (any, error) { return nil, a.link.wait(ctx) },
	} {
		mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) {
			q := query{origin: r.Header.Get("Origin")}
			var result any
			body, err := jsonfile.ReadAll("the request", r.Body)
			if err == nil {
				err = jsonfile.NewDecoder(body).Decode(&q)
			}
			if err == nil {
				result, err = run(r.Context(), q)
			}
			reply := map[string]any{"result": result}
			if err != nil {
				failure := &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: err.Error()}
				errors.As(err, &failure) // the server's own error goes to the view as it is
				reply = map[string]any{"error": failure}
			}
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(reply)
		})
	}
	return mux
}

func (a *api) connected(run func(context.Context, *connection, query) (any, error)) func(context.Context, query) (any, error) {
	return func(ctx context.Context, q query) (any, error) {
		c, err := a.link.get()
		if err != nil {
			return nil, err
		}
		return run(ctx, c, q)
	}
}

func listTools(_ context.Context, c *connection, _ query) (any, error) {
	return map[string]any{"server": c.server.InitializeResult().ServerInfo, "tools": c.tools}, nil
}

func (c *connection) tool(name string) (listing.Tool, error) {
	if i := slices.IndexFunc(c.tools, func(t listing.Tool) bool { return t.Name == name }); i >= 0 {
		return c.tools[i], nil
	}
	return listing.Tool{}, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf("The server has no tool %q.", name)}
}

// callTool enforces visibility. The page's own calls stand for the model's.
func (a *api) callTool(ctx context.Context, c *connection, q query) (any, error) {
	tool, err := c.tool(q.Tool)
	if err != nil {
		return nil, err
	}
	caller, allowed := a.link.names.App, tool.ForView
	if q.From == "page" {
		caller, allowed = a.link.names.Model, tool.ForModel
	}
	if !allowed {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf("The %s of %q does not include %q.", a.link.names.Visibility, tool.Name, caller)}
	}
	params := &mcp.CallToolParams{Name: tool.Name}
	if q.Arguments != nil {
		params.Arguments = q.Arguments
	}
	return c.server.CallTool(ctx, params)
}

// forward passes on the requests of a view that only read.
func forward(ctx context.Context, c *connection, q query) (any, error) {
	switch q.Method {
	case "resources/read":
		return relay(ctx, q.Params, c.server.ReadResource)
	case "resources/list":
		return relay(ctx, q.Params, c.server.ListResources)
	case "resources/templates/list":
		return relay(ctx, q.Params, c.server.ListResourceTemplates)
	case "prompts/list":
		return relay(ctx, q.Params, c.server.ListPrompts)
	case "tools/list":
		visible := []any{}
		for _, tool := range c.tools {
			if tool.ForView {
				visible = append(visible, tool.Definition)
			}
		}
		return map[string]any{"tools": visible}, nil
	}
	return nil, &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "Method not found"}
}

func relay[P, R any](ctx context.Context, raw json.RawMessage, send func(context.Context, *P) (R, error)) (any, error) {
	params := new(P)
	if err := json.Unmarshal(raw, params); err != nil {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: err.Error()}
	}
	return send(ctx, params)
}
