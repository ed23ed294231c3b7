package host

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/synapsegen/synapsegen/internal/generator/validate"
	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// forwarded are the requests of MCP itself that a host passes on to the server.
var forwarded = []string{"tools/call", "tools/list", "resources/read", "resources/list", "resources/templates/list", "prompts/list"}

func invalidParams(format string, args ...any) error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf(format, args...)}
}

// A sender is validate.Host, which stands for the model and the user, or validate.View.
type sender string

type forwardQuery struct {
	From   sender `json:"from"`
	Method string `json:"method"`
	Params string `json:"params"` // as JSON text, so that numbers stay exact
}

// forward passes a request to the server and its answer back, changing only what visibility requires.
func (t *tab) forward(ctx context.Context, q forwardQuery) (json.RawMessage, error) {
	h, from, method, params := t.host, string(q.From), q.Method, json.RawMessage(q.Params)
	if !slices.Contains(forwarded, method) {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "Method not found"}
	}
	if len(params) > 0 && members(params) == nil {
		return nil, invalidParams("The params of %s must be an object.", method)
	}
	r, err := h.connected(ctx)
	if err == nil && method == "tools/call" {
		err = h.mayCall(ctx, r, from, params)
	}
	if err != nil {
		return nil, err
	}
	result, err := r.call(ctx, method, params)
	if err == nil && method == "tools/list" && from != validate.Host {
		result = h.visibleToView(result)
	}
	return result, err
}

// mayCall enforces visibility. The host stands for the model, and for the user, who can open a tool
// that has an entrypoint.
func (h *Host) mayCall(ctx context.Context, r *run, from string, params json.RawMessage) error {
	var name string
	if json.Unmarshal(members(params)["name"], &name) != nil {
		return invalidParams("A call needs the name of a tool.")
	}
	tool, err := h.tool(ctx, r, name)
	if err != nil {
		return err
	}
	names := h.options.Spec.Names
	caller, allowed := names.App, tool.ForView
	if from == validate.Host {
		caller, allowed = names.Model, tool.ForModel || tool.ForUser
	}
	if !allowed {
		return invalidParams("The %s of %q does not include %q.", names.Visibility, name, caller)
	}
	return nil
}

// tool lists the tools again before it gives up, since a call can overtake the news of a new one.
func (h *Host) tool(ctx context.Context, r *run, name string) (wire.Tool, error) {
	named := func(t wire.Tool) bool { return t.Name == name }
	tools := h.toolsOf(r)
	if !slices.ContainsFunc(tools, named) {
		var err error
		if tools, err = r.server.Tools(ctx); err != nil {
			r.note(err)
			return wire.Tool{}, err
		}
	}
	if i := slices.IndexFunc(tools, named); i >= 0 {
		return tools[i], nil
	}
	return wire.Tool{}, noToolError{invalidParams("The server has no tool %q.", name)}
}

// A noToolError tells a tool that is not listed from a listing that has failed.
type noToolError struct{ error }

func (e noToolError) Unwrap() error { return e.error }

// unseenTools names the tools that a host never learns of, if it reads only the first page of their list.
func (h *Host) unseenTools(ctx context.Context, r *run, p profile.Profile) (unseen []string, err error) {
	if profile.AllPages.In(p) {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, listTime)
	defer cancel()
	result, err := r.call(ctx, "tools/list", json.RawMessage("{}"))
	if err != nil {
		return nil, err
	}
	var first []any
	_ = json.Unmarshal(members(result)["tools"], &first) // the full listing has reported what is malformed
	seen := map[string]bool{}
	for _, definition := range first {
		seen[wire.ToolOf(h.options.Spec.Names, definition).Name] = true
	}
	for _, tool := range h.toolsOf(r) {
		if !seen[tool.Name] {
			unseen = append(unseen, tool.Name)
		}
	}
	return unseen, nil
}

// visibleToView takes the tools that a view may not call out of a page of tools/list.
func (h *Host) visibleToView(result json.RawMessage) json.RawMessage {
	page := members(result)
	var tools []json.RawMessage
	if json.Unmarshal(page["tools"], &tools) != nil {
		return result
	}
	page["tools"] = jsonfile.Encode(slices.DeleteFunc(tools, func(raw json.RawMessage) bool {
		var definition any
		_ = jsonfile.NewDecoder(raw).Decode(&definition) // it has been parsed once
		return !wire.ToolOf(h.options.Spec.Names, definition).ForView
	}))
	return jsonfile.Encode(page)
}
