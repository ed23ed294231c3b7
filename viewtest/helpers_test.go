package viewtest

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// handlerOf serves a tool, show, that returns its arguments and has this page for its view.
func handlerOf(t *testing.T, body string) http.Handler {
	client := testkit.Read(t, testkit.Root("out", "mcpapps", "synapse-ui.iife.js"))
	server := mcpServerOf("<!doctype html><script>" + client + "</script><body><script>const ui = SynapseUI.connectUI()</script>" + body)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
}

func mcpServerOf(page string) *mcp.Server {
	const uri, mime = "ui://test/view.html", "text/html;profile=mcp-app"
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	server.AddResource(&mcp.Resource{URI: uri, Name: "view", MIMEType: mime}, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: uri, MIMEType: mime, Text: page}}}, nil
	})
	echo := func(_ context.Context, _ *mcp.CallToolRequest, args map[string]any) (*mcp.CallToolResult, map[string]any, error) {
		return nil, args, nil
	}
	mcp.AddTool(server, &mcp.Tool{Name: "show", Meta: mcp.Meta{"ui": map[string]any{"resourceUri": uri}}}, echo)
	mcp.AddTool(server, &mcp.Tool{Name: "plain"}, echo)
	return server
}

func serverOf(t *testing.T, body string) Server { return Handler(handlerOf(t, body)) }

// A fakeTB records what a test would print.
type fakeTB struct {
	testing.TB
	failures, logs []string
	cleanups       []func()
}

func (f *fakeTB) Cleanup(do func()) { f.cleanups = append(f.cleanups, do) }
func (f *fakeTB) Failed() bool      { return len(f.failures) > 0 }
func (f *fakeTB) Log(args ...any)   { f.logs = append(f.logs, fmt.Sprint(args...)) }
func (f *fakeTB) Error(args ...any) { f.failures = append(f.failures, fmt.Sprint(args...)) }

func (f *fakeTB) Fatal(args ...any) {
	f.Error(args...)
	runtime.Goexit()
}

// step runs a part of a test, and returns its failures.
func (f *fakeTB) step(do func()) string {
	before, done := len(f.failures), make(chan struct{})
	go func() {
		defer close(done)
		do()
	}()
	<-done
	return strings.Join(f.failures[before:], "\n")
}

// faked runs a whole test with its cleanups.
func faked(t *testing.T, test func(*fakeTB)) *fakeTB {
	f := &fakeTB{TB: t}
	f.step(func() { test(f) })
	for _, cleanup := range slices.Backward(f.cleanups) {
		f.step(cleanup)
	}
	return f
}
