package mcpclient

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// maxPages ends a listing whose cursors never do.
const maxPages = 10_000

// List reads every page of a listing, and returns the items under key as parsed JSON.
func (s *Server) List(ctx context.Context, method, key string) ([]any, error) {
	return s.list(ctx, method, key, func(json.RawMessage) {})
}

// list is List that also shows each page as the server wrote it.
func (s *Server) list(ctx context.Context, method, key string, see func(page json.RawMessage)) ([]any, error) {
	var pages wire.Pages
	err := s.withTimeout(ctx, "listing "+key, func(ctx context.Context) error {
		params := map[string]any{}
		for range maxPages {
			result, err := s.Call(ctx, method, encode(params))
			// A server that means "no more" by an empty cursor either refuses it or starts again.
			afterEmpty := params["cursor"] == ""
			if refusal := new(jsonrpc.Error); afterEmpty && errors.As(err, &refusal) && refusal.Code == jsonrpc.CodeInvalidParams {
				return nil
			}
			if err != nil {
				return err
			}
			parsed, err := jsonfile.Parse("its result", result)
			if err != nil {
				return err
			}
			page, isObject := parsed.(map[string]any)
			items, isList := page[key].([]any)
			if !isObject || !isList && page[key] != nil {
				return fmt.Errorf("its result should hold {%q: [...]}", key)
			}
			see(result)
			next := page["nextCursor"]
			if !pages.Add(items, next) {
				if next != nil && !afterEmpty {
					s.warn("%s ends at the cursor %s, which is not a new string, so some %s may be missing", method, encode(next), key)
				}
				return nil
			}
			params["cursor"] = next
		}
		return errors.New("its pages never end")
	})
	return pages.Items, err
}

// Tools lists the tools as the server wrote them, and warns of those that go-sdk's client drops.
func (s *Server) Tools(ctx context.Context) ([]wire.Tool, error) {
	written := map[string]json.RawMessage{}
	definitions, err := s.list(ctx, "tools/list", "tools", func(page json.RawMessage) { addByName(written, page) })
	if err != nil {
		return nil, err
	}
	if slices.Contains(definitions, nil) {
		s.warn("the list of tools holds a null")
		definitions = slices.DeleteFunc(definitions, func(d any) bool { return d == nil })
	}
	tools, err := wire.ReadTools(s.names, s.source.String(), definitions)
	if err != nil {
		return nil, err
	}
	replay := &mcp.ListToolsResult{}
	for i, tool := range tools {
		tools[i].Raw = written[tool.Name]
		replay.Tools = append(replay.Tools, &mcp.Tool{Name: tool.Name, InputSchema: tool.InputSchema})
	}
	kept, err := s.ListTools(context.WithValue(ctx, replayKey{}, replay), nil)
	if err != nil {
		return nil, err
	}
	valid := map[string]bool{}
	for _, tool := range kept.Tools {
		valid[tool.Name] = true
		if s.http != nil {
			s.http.schemas.Store(tool.Name, tool.InputSchema)
		}
	}
	for _, tool := range tools {
		if !valid[tool.Name] {
			s.warn("tool %q has an invalid x-mcp-header in its inputSchema, so go-sdk's client drops it", tool.Name)
		}
	}
	return tools, nil
}

// addByName adds the tools of a page. What is malformed in it is reported from its parsed form.
func addByName(tools map[string]json.RawMessage, page json.RawMessage) {
	result, _ := members(page)
	var definitions []json.RawMessage
	_ = json.Unmarshal(result["tools"], &definitions)
	for _, definition := range definitions {
		var name string
		if tool, _ := members(definition); json.Unmarshal(tool["name"], &name) == nil {
			tools[name] = definition
		}
	}
}

type replayKey struct{}

// replayTools answers ListTools with tools that we have already read, so that the SDK itself says
// which of them it drops.
func replayTools(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if result, ok := ctx.Value(replayKey{}).(*mcp.ListToolsResult); ok {
			return result, nil
		}
		return next(ctx, method, req)
	}
}
