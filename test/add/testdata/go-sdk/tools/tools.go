package tools

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type Issue struct {
	Title  string   `json:"title"`
	Labels []string `json:"all labels,omitempty"`
}

func handler(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, Issue, error) {
	return nil, Issue{Title: "A title", Labels: []string{"bug"}}, nil
}

func Add(server *mcp.Server) {
	// Tools.
	tool := &mcp.Tool{Name: "get_issue"}
	mcp.AddTool(server, tool, handler)
	for _, name := range []string{"latest.issue_test", "getIssue"} {
		mcp.AddTool(server, &mcp.Tool{Name: name}, handler)
	}
}
