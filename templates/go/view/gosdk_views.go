package view

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/templates/go/ui"
)

// An ActionTool is the tool that an [Action] calls.
type ActionTool = *mcp.Tool

// AddTool is [mcp.AddTool], and returns the tool with its types, for [Views] and their buttons.
func AddTool[In, Out any](server *mcp.Server, tool *mcp.Tool, handler mcp.ToolHandlerFor[In, Out]) ui.Tool[In, Out] {
	mcp.AddTool(server, tool, handler)
	return ui.Tool[In, Out]{Name: tool.Name}
}

func (v *viewSet) register(server *mcp.Server) {
	drawTool := &mcp.Tool{
		Name: v.drawToolName(), Title: drawToolTitle, Description: drawToolDescription,
		InputSchema: json.RawMessage(drawToolSchema), Meta: drawToolMeta(),
		Annotations: &mcp.ToolAnnotations{
			Title: drawToolTitle, ReadOnlyHint: true, IdempotentHint: true, DestructiveHint: new(bool), OpenWorldHint: new(bool),
		},
	}
	server.AddTool(drawTool, v.handleDraw)
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			call, isCall := req.(*mcp.CallToolRequest)
			if isCall && call.Params.Name == drawTool.Name {
				// Its handler would ask from inside all other middleware, which may hold a lock by then.
				listing, err := readListing(askServer(ctx, server, call))
				ctx = context.WithValue(ctx, listingKey{}, listingAnswer{listing, err})
			}
			result, err := next(ctx, method, req)
			if listed, ok := result.(*mcp.ListToolsResult); ok && listed != nil && err == nil {
				return v.mark(*listed), nil
			}
			if called, ok := result.(*mcp.CallToolResult); ok && called != nil && err == nil && isCall && v.has(call.Params.Name) {
				return v.finishResult(call, *called, askServer(ctx, server, call)), nil
			}
			return result, err
		}
	})
}

// listingKey is the context key of the draw tool's listingAnswer.
type listingKey struct{}

type listingAnswer struct {
	listing toolListing
	err     error
}

func (v *viewSet) handleDraw(ctx context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	asked, _ := ctx.Value(listingKey{}).(listingAnswer)
	text, err := v.answerDraw(call.Params.Arguments, func() (toolListing, error) { return asked.listing, asked.err })
	if err != nil {
		text = err.Error()
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: err != nil}, nil
}

// mark points the set's tools at their pages, in a copy of a listing.
func (v *viewSet) mark(listed mcp.ListToolsResult) *mcp.ListToolsResult {
	listed.Tools = slices.Clone(listed.Tools)
	for i, tool := range listed.Tools {
		if v.shows(tool.Name, tool.Meta) {
			marked := *tool
			marked.Meta, listed.Tools[i] = v.view.Bind(tool.Name, tool.Meta), &marked
		}
	}
	return &listed
}

func (v *viewSet) finishResult(call *mcp.CallToolRequest, result mcp.CallToolResult, ask listingPage) *mcp.CallToolResult {
	meta, text, at := v.finish(finishedCall{
		tool: call.Params.Name, arguments: call.Params.Arguments,
		structured: result.StructuredContent, content: result.Content, texts: textsOf(&result), meta: result.Meta,
		succeeded: !result.IsError && result.InputRequests == nil && result.RequestState == "",
	}, ask)
	amend(&result, meta, text, at)
	return &result
}

// listingTime keeps a call from waiting for ever on a lock that its own middleware holds.
const listingTime = 5 * time.Second

var errListingTime = errors.New("no answer came: if a middleware lets only so many requests through at once, add it before Register")

// askServer lists the tools as the client behind a call would, through all of the server's middleware.
func askServer(ctx context.Context, server *mcp.Server, call *mcp.CallToolRequest) listingPage {
	return func(cursor string, into toolListing) (string, error) {
		// A filter that was added after Register is outside our middleware. This finds it, and wraps nothing.
		var outermost mcp.MethodHandler
		server.AddReceivingMiddleware(func(handler mcp.MethodHandler) mcp.MethodHandler {
			outermost = handler
			return handler
		})
		ctx, cancel := context.WithTimeoutCause(ctx, listingTime, errListingTime)
		defer cancel()
		params := &mcp.ListToolsParams{Meta: maps.Clone(call.Params.Meta), Cursor: cursor}
		var result mcp.Result
		done := make(chan error, 1)
		go func() {
			var err error
			result, err = outermost(ctx, "tools/list", &mcp.ListToolsRequest{Session: call.Session, Params: params, Extra: call.Extra})
			done <- err
		}()
		select {
		case <-ctx.Done():
			return "", context.Cause(ctx)
		case err := <-done:
			if err != nil {
				return "", cmp.Or(context.Cause(ctx), err)
			}
		}
		listed, _ := result.(*mcp.ListToolsResult)
		if listed == nil {
			return "", fmt.Errorf("the answer is a %T", result)
		}
		for _, tool := range listed.Tools {
			into[tool.Name] = &listingEntry{definition: tool, meta: tool.Meta}
		}
		return listed.NextCursor, nil
	}
}
