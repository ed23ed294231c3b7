// Package probe is an MCP server whose view measures the host that shows it, and records that as a profile.
package probe

import (
	"context"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/generator"
)

const (
	toolName = "probe"
	viewURI  = "ui://synapsegen/probe.html"
	noteURI  = "probe://note"
	// declaredOrigin is under a name that is reserved, and so never exists.
	declaredOrigin = "https://probe.invalid"
	lastPage       = "last"
)

// Options are those of [New].
type Options struct {
	Out string            // the profile's file
	Log func(text string) // hears what is written, and what is refused
}

// A Probe serves any number of clients, and records one host.
type Probe struct {
	Server *mcp.Server

	spec   *generator.HostSpec
	file   *file
	mounts mounts

	mu       sync.Mutex
	allPages map[string]bool // by the name of a client that has listed the tools
}

// New fails if options.Out is there and is no profile.
func New(options Options) (*Probe, error) {
	if _, err := readEarlier(options.Out); err != nil {
		return nil, err
	}
	spec, err := generator.NewHostSpec("")
	if err != nil {
		return nil, err
	}
	html, err := page(spec)
	if err != nil {
		return nil, err
	}
	p := &Probe{
		Server:   mcp.NewServer(&mcp.Implementation{Name: "synapsegen-probe", Version: "1"}, nil),
		spec:     spec,
		file:     &file{path: options.Out, log: options.Log},
		allPages: map[string]bool{},
	}
	p.Server.AddTool(p.tool(), p.call)
	addResource(p.Server, &mcp.Resource{URI: viewURI, Name: "view", MIMEType: spec.Names.MIMEType, Meta: p.viewMeta()}, html)
	addResource(p.Server, &mcp.Resource{URI: noteURI, Name: "note", MIMEType: "text/plain"}, "The probe's view reads this.")
	p.Server.AddReceivingMiddleware(p.paginate)
	return p, nil
}

func (p *Probe) tool() *mcp.Tool {
	names, no := p.spec.Names, false
	return &mcp.Tool{
		Name:        toolName,
		Title:       "Probe this host",
		Description: "Shows a view that measures how this host treats MCP Apps. Call it once, with no arguments.",
		InputSchema: map[string]any{"type": "object", "properties": map[string]any{
			"view": map[string]any{"type": "object", "description": "Leave this out. Only the view sets it."},
		}},
		// A host would otherwise ask the user about each of the view's calls.
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, DestructiveHint: &no, OpenWorldHint: &no},
		Meta:        mcp.Meta{names.Meta: map[string]any{names.ResourceURI: viewURI}, names.FlatResourceURI: viewURI},
	}
}

// viewMeta asks for all that a host may withhold.
func (p *Probe) viewMeta() mcp.Meta {
	names, origins, asked := p.spec.Policy, []string{declaredOrigin}, struct{}{}
	return mcp.Meta{p.spec.Names.Meta: map[string]any{
		names.CSP:         map[string]any{names.FrameDomains: origins, names.BaseURIDomains: origins},
		names.Permissions: map[string]any{names.Camera: asked, names.Microphone: asked, names.Geolocation: asked, names.ClipboardWrite: asked},
	}}
}

func addResource(server *mcp.Server, r *mcp.Resource, text string) {
	server.AddResource(r, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: r.URI, MIMEType: r.MIMEType, Meta: r.Meta, Text: text}}}, nil
	})
}

// paginate gives the listing of tools an empty second page, and notes who reads it.
func (p *Probe) paginate(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		listing, ok := request.(*mcp.ListToolsRequest)
		if !ok {
			return next(ctx, method, request)
		}
		last := listing.Params != nil && listing.Params.Cursor == lastPage
		if last {
			listing.Params.Cursor = ""
		}
		result, err := next(ctx, method, request)
		if page, ok := result.(*mcp.ListToolsResult); ok && err == nil {
			if last {
				page.Tools = []*mcp.Tool{}
			} else {
				page.NextCursor = lastPage
			}
			p.notePage(nameOf(listing.ClientInfo()), last)
		}
		return result, err
	}
}

func (p *Probe) notePage(client string, last bool) {
	const maxClients = 64
	p.mu.Lock()
	defer p.mu.Unlock()
	if read, known := p.allPages[client]; known || len(p.allPages) < maxClients {
		p.allPages[client] = read || last
	}
}

// clientFacts are those that the server sees of the client behind a call.
func (p *Probe) clientFacts(request *mcp.CallToolRequest) map[string]any {
	facts := map[string]any{}
	if capabilities := request.ClientCapabilities(); capabilities != nil {
		_, facts["declaresExtension"] = capabilities.Extensions[p.spec.Names.ExtensionID]
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if read, listed := p.allPages[nameOf(request.ClientInfo())]; listed {
		facts["allPages"] = read
	}
	return facts
}

func nameOf(client *mcp.Implementation) string {
	if client == nil {
		return ""
	}
	return plain(client.Name)
}
