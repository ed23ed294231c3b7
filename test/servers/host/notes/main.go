// Notes is the server behind the test host. Its view is the file that its argument names, and only
// the model may erase its notes.
package main

import (
	"context"
	"log"
	"os"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	page, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	server.AddResource(&mcp.Resource{Name: "view", URI: "ui://notes/view.html"},
		func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{Text: string(page)}}}, nil
		})
	type notes struct {
		Count int64 `json:"count,omitempty"`
	}
	var count atomic.Int64
	mcp.AddTool(server, &mcp.Tool{Name: "add"},
		func(_ context.Context, _ *mcp.CallToolRequest, more notes) (*mcp.CallToolResult, notes, error) {
			return nil, notes{count.Add(more.Count)}, nil
		})
	mcp.AddTool(server, &mcp.Tool{Name: "erase", Meta: mcp.Meta{"ui": map[string]any{"visibility": []string{"model"}}}},
		func(context.Context, *mcp.CallToolRequest, any) (*mcp.CallToolResult, notes, error) {
			count.Store(0)
			return nil, notes{}, nil
		})
	_ = server.Run(context.Background(), &mcp.StdioTransport{})
}
