//go:build ignore

package view

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/synapsegen/synapsegen/templates/go/ui"
)

// An ActionTool is the tool that an [Action] calls.
type ActionTool = mcp.Tool

// AddTool adds a tool with [mcp.NewStructuredToolHandler], and returns it with its types, for [Views] and their buttons.
// A schema that the tool does not state comes from In or Out, if the JSON of that type is an object.
func AddTool[In, Out any](s *server.MCPServer, tool mcp.Tool, handler mcp.StructuredToolHandlerFunc[In, Out]) ui.Tool[In, Out] {
	blank := mcp.NewTool("").InputSchema
	if tool.RawInputSchema == nil && (reflect.ValueOf(tool.InputSchema).IsZero() || reflect.DeepEqual(tool.InputSchema, blank)) {
		tool.InputSchema = blank
		if tool.RawInputSchema = objectSchemaOf[In](); tool.RawInputSchema != nil {
			tool.InputSchema = mcp.ToolInputSchema{}
		}
	}
	if tool.RawOutputSchema == nil && reflect.ValueOf(tool.OutputSchema).IsZero() {
		tool.RawOutputSchema = objectSchemaOf[Out]()
	}
	s.AddTool(tool, mcp.NewStructuredToolHandler(handler))
	return ui.Tool[In, Out]{Name: tool.Name}
}

// objectSchemaOf returns nil if T is not an object. [mcp.WithOutputSchema] would call it one, and clients would refuse its results.
func objectSchemaOf[T any]() json.RawMessage {
	inferred := mcp.NewTool("", mcp.WithInputSchema[T]()).RawInputSchema
	if memberOf[string](inferred, "type") == "object" {
		return inferred
	}
	var schema RawObject
	if !slices.Contains(memberOf[[]string](inferred, "type"), "object") || json.Unmarshal(inferred, &schema) != nil {
		return nil
	}
	schema["type"] = jsonOf("object") // that of a pointer also allows null
	return jsonOf(schema)
}

func (v *viewSet) register(s *server.MCPServer) {
	tool := mcp.NewToolWithRawSchema(v.drawToolName(), drawToolDescription, json.RawMessage(drawToolSchema))
	tool.Title, tool.Meta = drawToolTitle, mcp.NewMetaFromMap(drawToolMeta())
	tool.Annotations = mcp.ToolAnnotation{
		Title: drawToolTitle, ReadOnlyHint: mcp.ToBoolPtr(true), IdempotentHint: mcp.ToBoolPtr(true),
		DestructiveHint: new(bool), OpenWorldHint: new(bool),
	}
	s.AddTool(tool, func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		text, err := v.answerDraw(jsonOf(req.GetRawArguments()), func() (toolListing, error) { return readListing(askServer(ctx)) })
		if err != nil {
			return mcp.NewToolResultError(err.Error()), nil
		}
		return mcp.NewToolResultText(text), nil
	})
}

// mark points the set's tools at their pages.
func (v *viewSet) mark(listed *mcp.ListToolsResult) {
	listed.Tools = slices.Clone(listed.Tools) // a filter may have returned a slice of its own
	for i, tool := range listed.Tools {
		if own := metaFields(tool.Meta); v.shows(tool.Name, own) {
			listed.Tools[i].Meta = mcp.NewMetaFromMap(v.view.Bind(tool.Name, own))
		}
	}
}

func (v *viewSet) finishResult(ctx context.Context, req mcp.CallToolRequest, result *mcp.CallToolResult) {
	meta, text, at := v.finish(finishedCall{
		tool: req.Params.Name, arguments: req.GetRawArguments(),
		structured: structuredOf(result), content: result.Content, texts: textsOf(result), meta: metaFields(result.Meta),
		succeeded: !result.IsError && !result.NeedsInput(),
	}, askServer(ctx))
	amend(result, meta, text, at)
}

// askServer lists the tools as the client behind a context would. GetTool knows no filter, session tool or task tool.
func askServer(ctx context.Context) listingPage {
	return func(cursor string, into toolListing) (string, error) {
		request := jsonOf(map[string]any{
			"jsonrpc": mcp.JSONRPC_VERSION, "id": rand.Text(), "method": mcp.MethodToolsList,
			"params": mcp.PaginatedParams{Cursor: mcp.Cursor(cursor)},
		})
		s := server.ServerFromContext(ctx)
		if s == nil {
			return "", errors.New("a middleware has replaced the call's context")
		}
		answer := s.HandleMessage(ctx, request)
		response, _ := answer.(mcp.JSONRPCResponse)
		listed, ok := response.Result.(mcp.ListToolsResult)
		if !ok {
			return "", fmt.Errorf("the answer is %s", jsonOf(answer))
		}
		for _, tool := range listed.Tools {
			into[tool.Name] = &listingEntry{definition: tool, meta: metaFields(tool.Meta)}
		}
		return string(listed.NextCursor), nil
	}
}
