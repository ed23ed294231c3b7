//go:build ignore

// Building this file would add mcp-go to our go.mod. test/servers builds and tests its copy.

package view

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"
	"weak"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// Register adds the view's resource to the server, and declares the extension. Call it before
// serving. It fails on a bad declaration. It needs mcp-go 1.1.1 or later.
func (ui *SynapseUI) Register(s *server.MCPServer) error {
	resources, err := ui.resources()
	if err != nil {
		return err
	}
	for tool, r := range resources {
		read := func(_ context.Context, req mcp.ReadResourceRequest) ([]mcp.ResourceContents, error) {
			text, err := ui.text(tool)
			asked, _ := req.Params.Arguments[askedArgument].(askedURI)
			contents := mcp.TextResourceContents{URI: cmp.Or(string(asked), r.URI), MIMEType: r.MIMEType, Text: text, Meta: r.Meta}
			return []mcp.ResourceContents{contents}, err
		}
		resource := mcp.Resource{URI: r.URI, Name: r.Name, Description: r.Description, MIMEType: r.MIMEType, Meta: mcp.NewMetaFromMap(r.Meta)}
		s.AddResource(resource, read)
	}
	if views, ok := ui.views.(servedViews); ok {
		views.register(s)
	}
	s.Use(ui.middleware)

	if s.GetHooks() == nil {
		server.WithHooks(&server.Hooks{})(s)
	}
	ui.hook(s)
	return nil
}

// servedViews is what the toolPages of Views do on this SDK.
type servedViews interface {
	register(*server.MCPServer)
	mark(*mcp.ListToolsResult)
	finishResult(context.Context, mcp.CallToolRequest, *mcp.CallToolResult)
}

// Servers that are built for each request may share their hooks, which must then neither grow nor change
// while they are in use. So hooks are added once, and look up the views of the server that runs them.
// Every pointer here is weak, since a view may refer to its server.
var (
	hooked     = map[weak.Pointer[server.Hooks]]bool{}
	registered = map[weak.Pointer[server.MCPServer]][]weak.Pointer[SynapseUI]{}
	hookedMu   sync.RWMutex
)

func (ui *SynapseUI) hook(s *server.MCPServer) {
	hookedMu.Lock()
	defer hookedMu.Unlock()
	key := weak.Make(s)
	if registered[key] == nil {
		forgetWith(s, registered)
	}
	registered[key] = append(registered[key], weak.Make(ui))
	if hooks := s.GetHooks(); !hooked[weak.Make(hooks)] {
		hooked[weak.Make(hooks)] = true
		forgetWith(hooks, hooked)
		addHooks(hooks)
	}
}

// forgetWith deletes an owner's entry once the owner is gone.
func forgetWith[T, V any](owner *T, entries map[weak.Pointer[T]]V) {
	runtime.AddCleanup(owner, func(key weak.Pointer[T]) {
		hookedMu.Lock()
		defer hookedMu.Unlock()
		delete(entries, key)
	}, weak.Make(owner))
}

// registeredViews returns the views of the server behind a hook's context.
func registeredViews(ctx context.Context) (views []*SynapseUI) {
	hookedMu.RLock()
	defer hookedMu.RUnlock()
	for _, view := range registered[weak.Make(server.ServerFromContext(ctx))] {
		views = append(views, view.Value()) // the server's middleware keeps it alive
	}
	return views
}

func addHooks(hooks *server.Hooks) {
	// server.WithExtensions would replace the extensions that the server already declares.
	hooks.AddAfterInitialize(func(_ context.Context, _ any, _ *mcp.InitializeRequest, result *mcp.InitializeResult) {
		declareExtension(&result.Capabilities)
	})
	hooks.AddAfterDiscover(func(_ context.Context, _ any, _ *mcp.DiscoverRequest, result *mcp.DiscoverResult) {
		declareExtension(&result.Capabilities)
	})
	hooks.AddBeforeReadResource(func(ctx context.Context, _ any, req *mcp.ReadResourceRequest) {
		for _, ui := range registeredViews(ctx) {
			ui.redirect(ctx, req)
		}
	})
	hooks.AddAfterListTools(func(ctx context.Context, _ any, _ *mcp.ListToolsRequest, result *mcp.ListToolsResult) {
		for _, ui := range registeredViews(ctx) {
			if views, ok := ui.views.(servedViews); ok {
				views.mark(result)
			}
		}
	})
	finishTasks(hooks)
}

// Tool returns a copy of tool that shows the view, to pass to AddTool. With no visibility,
// here or in its own _meta, both the model and the view may call it.
func (ui *SynapseUI) Tool(tool mcp.Tool, visibility ...ToolVisibility) mcp.Tool {
	tool.Meta = mcp.NewMetaFromMap(ui.Bind(tool.Name, metaFields(tool.Meta), visibility...))
	if ui.builtIn != nil {
		ui.builtIn.noteTool(tool)
	}
	return tool
}

// ClientUISupport reports whether the client behind a handler's context shows views.
func ClientUISupport(ctx context.Context) UISupport {
	if info := server.RequestProtocolInfoFromContext(ctx); info != nil && info.ClientCapabilities != nil {
		return UISupportOf(info.ClientCapabilities.Extensions)
	}
	// A session that saw no handshake has no client name either.
	if session, ok := server.ClientSessionFromContext(ctx).(server.SessionWithClientInfo); ok && session.GetClientInfo().Name != "" {
		return UISupportOf(session.GetClientCapabilities().Extensions)
	}
	return UISupportUnknown
}

// An askedURI is the URI that redirect has replaced. No client can send an argument of this type.
type askedURI string

const askedArgument = "askedURI"

// redirect turns a read of one of the view's other URIs into a read of the current one. A
// resource template cannot stand for those, since it would match other resources' URIs too.
func (ui *SynapseUI) redirect(ctx context.Context, req *mcp.ReadResourceRequest) {
	asked := req.Params.URI
	if ui.Versioned && ui.Serves(asked) && server.ServerFromContext(ctx).ListResources()[asked] == nil {
		req.Params.URI, req.Params.Arguments = ui.currentOf(asked), map[string]any{askedArgument: askedURI(asked)}
	}
}

func declareExtension(capabilities *mcp.ServerCapabilities) {
	extensions := map[string]any{ExtensionID: map[string]any{}}
	maps.Copy(extensions, capabilities.Extensions) // that map belongs to the server
	capabilities.Extensions = extensions
}

func (ui *SynapseUI) middleware(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		result, err := next(ctx, req)
		if err != nil || result == nil {
			return result, err
		}
		finished := *result // the handler may share its result between calls
		ui.finish(ctx, req, &finished)
		return &finished, nil
	}
}

// finishTasks does the middleware's work for task tools, which pass through none.
func finishTasks(hooks *server.Hooks) {
	var calls sync.Map // by task ID, since a task's result does not name its call
	hooks.AddAfterCallTool(func(ctx context.Context, _ any, req *mcp.CallToolRequest, result any) {
		created, ok := result.(*mcp.CreateTaskResult)
		isOurs := func(ui *SynapseUI) bool { return ui.mirrors(req.Params.Name) || ui.builtIn != nil }
		if !ok || created == nil || !slices.ContainsFunc(registeredViews(ctx), isOurs) {
			return
		}
		if server.ServerFromContext(ctx).GetTool(req.Params.Name) != nil { // a regular tool, which runs as a task
			return
		}
		id, ttl := created.Task.TaskId, created.Task.TTL
		calls.Store(id, req.Params)
		if ttl != nil && *ttl > 0 { // the server keeps any other task for good
			time.AfterFunc(time.Duration(*ttl)*time.Millisecond, func() { calls.Delete(id) })
		}
	})
	hooks.AddAfterTaskResult(func(ctx context.Context, _ any, req *mcp.TaskResultRequest, task *mcp.TaskResultResult) {
		params, ok := calls.Load(req.Params.TaskId)
		if !ok {
			return
		}
		result := mcp.CallToolResult{Result: task.Result, Content: task.Content, StructuredContent: task.StructuredContent, IsError: task.IsError}
		for _, ui := range registeredViews(ctx) {
			ui.finish(ctx, mcp.CallToolRequest{Params: params.(mcp.CallToolParams)}, &result)
		}
		task.Content, task.Meta = result.Content, result.Meta
	})
}

// finish keeps the structured content, as JSON text, beside a summary, and adds what a built-in page needs.
func (ui *SynapseUI) finish(ctx context.Context, req mcp.CallToolRequest, result *mcp.CallToolResult) {
	meta := metaFields(result.Meta)
	if ui.builtIn != nil {
		meta = ui.builtIn.resultMeta(req.Params.Name, meta, structuredOf(result))
	}
	text, at := ui.MirrorText(req.Params.Name, structuredOf(result), textsOf(result))
	amend(result, meta, text, at)
	if views, ok := ui.views.(servedViews); ok && ui.views.has(req.Params.Name) {
		views.finishResult(ctx, req, result)
	}
}

func metaFields(meta *mcp.Meta) map[string]any {
	if meta == nil {
		return nil
	}
	return meta.AdditionalFields
}

func structuredOf(result *mcp.CallToolResult) any {
	if result.RawStructuredContent != nil {
		return result.RawStructuredContent
	}
	return result.StructuredContent
}

// textsOf returns the text of each block, or "" for one of another kind.
func textsOf(result *mcp.CallToolResult) []string {
	texts := make([]string, len(result.Content))
	for i, block := range result.Content {
		switch block := block.(type) {
		case mcp.TextContent:
			texts[i] = block.Text
		case *mcp.TextContent:
			texts[i] = block.Text
		}
	}
	return texts
}

// amend gives a result its _meta, and a text block unless that is empty. It changes nothing that the result points to.
func amend(result *mcp.CallToolResult, fields map[string]any, text string, at int) {
	if fields != nil {
		meta := *cmp.Or(result.Meta, &mcp.Meta{})
		meta.AdditionalFields, result.Meta = fields, &meta
	}
	if text != "" {
		result.Content = slices.Insert(slices.Clone(result.Content), at, mcp.Content(mcp.NewTextContent(text)))
	}
}
