//go:build ignore

package view

import "github.com/mark3labs/mcp-go/mcp"

// An ActionTool is the tool that an [Action] calls.
type ActionTool = mcp.Tool
