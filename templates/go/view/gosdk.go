package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Register adds the view's resource to the server, and declares the extension. It fails on a
// bad declaration. It needs go-sdk 1.7.0 or later.
func (ui *SynapseUI) Register(server *mcp.Server) error {
	resources, err := ui.resources()
	if err != nil {
		return err
	}
	if _, err := url.Parse(resources[""].URI); err != nil { // AddResource would panic
		return fmt.Errorf("view %q: go-sdk cannot take this URI: %w", ui.URI, err)
	}
	for tool, r := range resources {
		read := func(ctx context.Context, _ *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			text, err := ui.text(tool)
			asked, _ := ctx.Value(askedURI{}).(string)
			contents := &mcp.ResourceContents{URI: cmp.Or(asked, r.URI), MIMEType: r.MIMEType, Text: text, Meta: r.Meta}
			return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{contents}}, err
		}
		server.AddResource(&mcp.Resource{URI: r.URI, Name: r.Name, Description: r.Description, MIMEType: r.MIMEType, Meta: r.Meta}, read)
	}
	server.AddReceivingMiddleware(ui.middleware)
	if views, ok := ui.views.(interface{ register(*mcp.Server) }); ok {
		views.register(server)
	}
	return nil
}

// Tool returns a copy of tool that shows the view, to pass to mcp.AddTool. With no visibility,
// here or in its own _meta, both the model and the view may call it.
func (ui *SynapseUI) Tool(tool *mcp.Tool, visibility ...ToolVisibility) *mcp.Tool {
	bound := *tool
	bound.Meta = ui.Bind(tool.Name, tool.Meta, visibility...)
	if ui.builtIn != nil {
		ui.builtIn.noteTool(&bound)
	}
	return &bound
}

// ClientUISupport reports whether the client behind a request shows views.
func ClientUISupport[P mcp.Params](req *mcp.ServerRequest[P]) UISupport {
	if capabilities := req.ClientCapabilities(); capabilities != nil {
		return UISupportOf(capabilities.Extensions)
	}
	return UISupportUnknown
}

func (ui *SynapseUI) middleware(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, req)
		if read, ok := req.(*mcp.ReadResourceRequest); ok && ui.missed(read, err) {
			return ui.readCurrent(ctx, next, method, read)
		}
		if err != nil {
			return result, err
		}
		switch result := result.(type) {
		case *mcp.InitializeResult:
			declareExtension(result.Capabilities)
		case *mcp.DiscoverResult:
			declareExtension(result.Capabilities)
		case *mcp.CallToolResult:
			if call, ok := req.(*mcp.CallToolRequest); ok && result != nil {
				return ui.mirror(call.Params.Name, result), nil
			}
		}
		return result, nil
	}
}

// missed reports whether the server found nothing at one of the view's other URIs. A resource
// template cannot stand for those, since it would match other resources' URIs too.
func (ui *SynapseUI) missed(read *mcp.ReadResourceRequest, err error) bool {
	return err != nil && ui.Versioned && read.Params != nil && ui.Serves(read.Params.URI) &&
		errors.Is(err, mcp.ResourceNotFoundError(read.Params.URI))
}

// readCurrent answers with the current page, under the URI that was asked for.
func (ui *SynapseUI) readCurrent(
	ctx context.Context, next mcp.MethodHandler, method string, read *mcp.ReadResourceRequest,
) (mcp.Result, error) {
	current, params := *read, *read.Params
	current.Params, params.URI = &params, ui.currentOf(params.URI)
	return next(context.WithValue(ctx, askedURI{}, read.Params.URI), method, &current)
}

// askedURI is the context key of the URI that readCurrent has replaced.
type askedURI struct{}

func declareExtension(capabilities *mcp.ServerCapabilities) {
	if capabilities != nil && capabilities.Extensions[ExtensionID] == nil {
		capabilities.AddExtension(ExtensionID, nil)
	}
}

// mirror does for a result with a summary what the SDK does only for one with no content.
func (ui *SynapseUI) mirror(tool string, result *mcp.CallToolResult) *mcp.CallToolResult {
	mirrored, meta := *result, result.Meta // the handler may share its result between calls
	if ui.builtIn != nil {
		meta = ui.builtIn.resultMeta(tool, meta, result.StructuredContent)
	}
	text, at := ui.MirrorText(tool, result.StructuredContent, textsOf(result))
	amend(&mirrored, meta, text, at)
	return &mirrored
}

// textsOf returns the text of each block, or "" for one of another kind.
func textsOf(result *mcp.CallToolResult) []string {
	texts := make([]string, len(result.Content))
	for i, block := range result.Content {
		if block, ok := block.(*mcp.TextContent); ok {
			texts[i] = block.Text
		}
	}
	return texts
}

// amend gives a result its _meta, and a text block unless that is empty. It changes nothing that the result points to.
func amend(result *mcp.CallToolResult, meta map[string]any, text string, at int) {
	result.Meta = meta
	if text != "" {
		result.Content = slices.Insert(slices.Clone(result.Content), at, mcp.Content(&mcp.TextContent{Text: text}))
	}
}
