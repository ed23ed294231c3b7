package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/synapsegen/synapsegen/test/servers"
	"github.com/synapsegen/synapsegen/test/servers/mcpgo/mcpapps"
)

// A reply has what these tests read of any answer.
type reply struct {
	Error  struct{ Code int }
	Result struct {
		Contents []struct{ URI, Text string }
		Content  []struct{ Text string }
		Task     struct{ TaskID string }
		Meta     map[string]any `json:"_meta"`
	}
}

func ask(t *testing.T, s *server.MCPServer, method, params string) (r reply) {
	t.Helper()
	request := fmt.Appendf(nil, `{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params)
	data, err := json.Marshal(s.HandleMessage(t.Context(), request))
	if err != nil || json.Unmarshal(data, &r) != nil {
		t.Fatalf("got %s (%v)", data, err)
	}
	return r
}

func register(t *testing.T, view *mcpapps.SynapseUI, s *server.MCPServer) {
	t.Helper()
	if err := view.Register(s); err != nil {
		t.Error(err)
	}
}

func TestEachURIHasItsOwnPage(t *testing.T) {
	s := server.NewMCPServer("test", "1")
	for _, uri := range append([]string{servers.Pinned}, servers.Versioned...) {
		register(t, &mcpapps.SynapseUI{URI: uri, HTML: uri, Versioned: uri != servers.Pinned}, s)
	}
	for uri, want := range servers.Reads {
		r := ask(t, s, "resources/read", fmt.Sprintf(`{"uri":%q}`, uri))
		if want == "" {
			if r.Error.Code != mcp.RESOURCE_NOT_FOUND {
				t.Errorf("%s: got code %d, want not found", uri, r.Error.Code)
			}
		} else if got := r.Result.Contents; len(got) != 1 || got[0].URI != uri || !strings.Contains(got[0].Text, want) {
			t.Errorf("%s does not give the page of %s (code %d)", uri, want, r.Error.Code)
		}
	}
}

func TestTasksAreMirrored(t *testing.T) {
	view := &mcpapps.SynapseUI{URI: "ui://app/view.html", HTML: "<p>"}
	s := server.NewMCPServer("test", "1", server.WithTaskCapabilities(true, true, true))
	register(t, view, s)
	result := mcp.NewToolResultStructured(map[string]int{"a": 1}, "A summary.")
	task := func(context.Context, mcp.CallToolRequest) (*mcp.CreateTaskResult, error) {
		return &mcp.CreateTaskResult{Content: result.Content, StructuredContent: result.StructuredContent}, nil
	}
	asTask := mcp.WithTaskSupport(mcp.TaskSupportRequired)
	s.AddTaskTool(view.Tool(mcp.NewTool("task", asTask)), task)
	s.AddTaskTool(mcp.NewTool("unbound", asTask), task)
	s.AddTool(view.Tool(mcp.NewTool("regular", asTask)), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return result, nil
	})
	const mirrored = `[{A summary.} {{"a":1}}]`
	for tool, want := range map[string]string{"task": mirrored, "regular": mirrored, "unbound": `[{A summary.}]`} {
		id := ask(t, s, "tools/call", fmt.Sprintf(`{"name":%q,"task":{"ttl":600000}}`, tool)).Result.Task.TaskID
		for range 2 { // a result can be fetched again
			if r := ask(t, s, "tasks/result", fmt.Sprintf(`{"taskId":%q}`, id)); fmt.Sprint(r.Result.Content) != want {
				t.Errorf("%s: got %v, want %s", tool, r, want)
			}
		}
	}
}

func TestServersMayShareAViewAndHooks(t *testing.T) {
	view := &mcpapps.SynapseUI{URI: "ui://app/view.html", HTML: "<p>", Versioned: true}
	hooks := &server.Hooks{}
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			s := server.NewMCPServer("test", "1", server.WithHooks(hooks))
			register(t, view, s)
			register(t, &mcpapps.SynapseUI{URI: "ui://app/own.html", HTML: "<p>"}, s)
			if r := ask(t, s, "resources/read", `{"uri":"ui://app/view.html"}`); len(r.Result.Contents) != 1 {
				t.Errorf("got %v", r)
			}
		})
	}
	group.Wait()
	if n := len(hooks.OnAfterInitialize); n != 1 {
		t.Errorf("the hooks were added %d times", n)
	}
}
