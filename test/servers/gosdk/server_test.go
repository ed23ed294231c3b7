package main

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/test/servers"
	"github.com/synapsegen/synapsegen/test/servers/gosdk/mcpapps"
)

func newServer() *mcp.Server { return mcp.NewServer(&mcp.Implementation{Name: "test"}, nil) }

func connect(t *testing.T, server *mcp.Server) *mcp.ClientSession {
	t.Helper()
	near, far := mcp.NewInMemoryTransports()
	if _, err := server.Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func TestEachURIHasItsOwnPage(t *testing.T) {
	server := newServer()
	for _, uri := range append([]string{servers.Pinned}, servers.Versioned...) {
		if err := (&mcpapps.SynapseUI{URI: uri, HTML: uri, Versioned: uri != servers.Pinned}).Register(server); err != nil {
			t.Fatal(err)
		}
	}
	session := connect(t, server)
	for uri, want := range servers.Reads {
		result, err := session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri})
		if want == "" {
			if !errors.Is(err, mcp.ResourceNotFoundError(uri)) {
				t.Errorf("%s: got %v, want not found", uri, err)
			}
		} else if err != nil || result.Contents[0].URI != uri || !strings.Contains(result.Contents[0].Text, want) {
			t.Errorf("%s does not give the page of %s (%v)", uri, want, err)
		}
	}
}

func TestAURIThatTheSDKRefusesIsAnError(t *testing.T) {
	err := (&mcpapps.SynapseUI{URI: "ui://my%20app/view.html", HTML: "<p>"}).Register(newServer())
	if err == nil || !strings.Contains(err.Error(), "go-sdk cannot take this URI") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkServerPerRequest builds a server with one tool: bare, with a view that all the
// servers share, and with a new one.
func BenchmarkServerPerRequest(b *testing.B) {
	newView := func() *mcpapps.SynapseUI {
		return &mcpapps.SynapseUI{URI: "ui://app/view.html", HTML: servers.LargePage, Versioned: true}
	}
	tool := &mcp.Tool{Name: "tool"}
	handler := func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		return nil, nil, nil
	}
	build := func(b *testing.B, view *mcpapps.SynapseUI) {
		server := newServer()
		if err := view.Register(server); err != nil {
			b.Fatal(err)
		}
		mcp.AddTool(server, view.Tool(tool), handler)
	}
	b.Run("bare", func(b *testing.B) {
		for b.Loop() {
			mcp.AddTool(newServer(), tool, handler)
		}
	})
	b.Run("shared", func(b *testing.B) {
		view := newView()
		build(b, view)
		for b.Loop() {
			build(b, view)
		}
	})
	b.Run("new", func(b *testing.B) {
		for b.Loop() {
			build(b, newView())
		}
	})
}
