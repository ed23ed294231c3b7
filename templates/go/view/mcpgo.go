//go:build ignore

// Building this file would add mcp-go to our go.mod. test/servers builds and tests its copy.

package view

import (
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
// serving. It fails on a bad declaration. It needs mcp-go 1.0.0 or later.
func (ui *SynapseUI) Register(s *server.MCPServer) error {
	r, err := ui.Resource()
	if err != nil {
		return err
	}
	read := func(_ context.Context, req mcp.ReadResourceRequest) ([]mcp.ResourceContents, error) {
		contents := mcp.TextResourceContents{URI: r.URI, MIMEType: r.MIMEType, Text: r.Text, Meta: r.Meta}
		if asked, ok := req.Params.Arguments[askedArgument].(askedURI); ok {
			contents.URI = string(asked)
		}
		return []mcp.ResourceContents{contents}, nil
	}
	resource := mcp.Resource{URI: r.URI, Name: r.Name, Description: r.Description, MIMEType: r.MIMEType, Meta: mcp.NewMetaFromMap(r.Meta)}
	s.AddResource(resource, read)
	s.Use(ui.mirror)

	if s.GetHooks() == nil {
		server.WithHooks(&server.Hooks{})(s)
	}
	ui.addHooks(s.GetHooks())
	return nil
}

// hooked holds which hooks have been given which view's. Servers that are built for each
// request may share their hooks, which must then neither grow nor change while they are in use.
var (
	hooked   = map[hookedPair]bool{}
	hookedMu sync.Mutex
)

type hookedPair struct {
	hooks weak.Pointer[server.Hooks]
	ui    weak.Pointer[SynapseUI]
}

func (ui *SynapseUI) addHooks(hooks *server.Hooks) {
	hookedMu.Lock()
	defer hookedMu.Unlock()
	pair := hookedPair{weak.Make(hooks), weak.Make(ui)}
	if hooked[pair] {
		return
	}
	hooked[pair] = true
	runtime.AddCleanup(hooks, forgetHooks, pair)

	// server.WithExtensions would replace the extensions that the server already declares.
	hooks.AddAfterInitialize(func(_ context.Context, _ any, _ *mcp.InitializeRequest, result *mcp.InitializeResult) {
		declareExtension(&result.Capabilities)
	})
	hooks.AddAfterDiscover(func(_ context.Context, _ any, _ *mcp.DiscoverRequest, result *mcp.DiscoverResult) {
		declareExtension(&result.Capabilities)
	})
	hooks.AddBeforeReadResource(ui.redirect)
	ui.mirrorTasks(hooks)
}

func forgetHooks(pair hookedPair) {
	hookedMu.Lock()
	defer hookedMu.Unlock()
	delete(hooked, pair)
}

// Tool returns a copy of tool that shows the view, to pass to AddTool. With no visibility,
// here or in its own _meta, both the model and the view may call it.
func (ui *SynapseUI) Tool(tool mcp.Tool, visibility ...ToolVisibility) mcp.Tool {
	var own map[string]any
	if tool.Meta != nil {
		own = tool.Meta.AdditionalFields
	}
	tool.Meta = mcp.NewMetaFromMap(ui.Bind(tool.Name, own, visibility...))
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
func (ui *SynapseUI) redirect(ctx context.Context, _ any, req *mcp.ReadResourceRequest) {
	asked := req.Params.URI
	if ui.Versioned && ui.Serves(asked) && server.ServerFromContext(ctx).ListResources()[asked] == nil {
		req.Params.URI, req.Params.Arguments = ui.currentURI(), map[string]any{askedArgument: askedURI(asked)}
	}
}

func declareExtension(capabilities *mcp.ServerCapabilities) {
	extensions := map[string]any{ExtensionID: map[string]any{}}
	maps.Copy(extensions, capabilities.Extensions) // that map belongs to the server
	capabilities.Extensions = extensions
}

// mirror keeps the structured content, as JSON text, beside a summary.
func (ui *SynapseUI) mirror(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		result, err := next(ctx, req)
		if err != nil || result == nil {
			return result, err
		}
		structured := result.StructuredContent
		if result.RawStructuredContent != nil {
			structured = result.RawStructuredContent
		}
		mirrored := *result // the handler may share its result between calls
		mirrored.Content = ui.withMirror(req.Params.Name, structured, result.Content)
		mirrored.Meta = ui.resultMeta(req.Params.Name, result.Meta)
		return &mirrored, nil
	}
}

// mirrorTasks is mirror for task tools, which pass through no middleware.
func (ui *SynapseUI) mirrorTasks(hooks *server.Hooks) {
	var tools sync.Map // by task ID, since a task's result does not name its tool
	hooks.AddAfterCallTool(func(_ context.Context, _ any, req *mcp.CallToolRequest, result any) {
		created, ok := result.(*mcp.CreateTaskResult)
		if !ok || created == nil || !ui.mirrors(req.Params.Name) && ui.builtIn == nil {
			return
		}
		id, ttl := created.Task.TaskId, created.Task.TTL
		tools.Store(id, req.Params.Name)
		if ttl != nil && *ttl > 0 { // the server keeps any other task for good
			time.AfterFunc(time.Duration(*ttl)*time.Millisecond, func() { tools.Delete(id) })
		}
	})
	hooks.AddAfterTaskResult(func(_ context.Context, _ any, req *mcp.TaskResultRequest, result *mcp.TaskResultResult) {
		if tool, ok := tools.Load(req.Params.TaskId); ok {
			result.Content = ui.withMirror(tool.(string), result.StructuredContent, result.Content)
			result.Meta = ui.resultMeta(tool.(string), result.Meta)
		}
	})
}

// withMirror returns content, or a copy with the text block that it lacks.
func (ui *SynapseUI) withMirror(tool string, structured any, content []mcp.Content) []mcp.Content {
	texts := make([]string, len(content))
	for i, block := range content {
		switch block := block.(type) {
		case mcp.TextContent:
			texts[i] = block.Text
		case *mcp.TextContent:
			texts[i] = block.Text
		}
	}
	if text, at := ui.MirrorText(tool, structured, texts); text != "" {
		return slices.Insert(slices.Clone(content), at, mcp.Content(mcp.NewTextContent(text)))
	}
	return content
}

// resultMeta returns own, or a copy with what a built-in page needs in the _meta of a tool's result.
func (ui *SynapseUI) resultMeta(tool string, own *mcp.Meta) *mcp.Meta {
	if ui.builtIn == nil {
		return own
	}
	var meta mcp.Meta
	if own != nil {
		meta = *own
	}
	if meta.AdditionalFields = ui.builtIn.resultMeta(tool, meta.AdditionalFields); meta.AdditionalFields == nil {
		return own
	}
	return &meta
}
