package view

import "github.com/modelcontextprotocol/go-sdk/mcp"

// An ActionTool is the tool that an [Action] calls.
type ActionTool = *mcp.Tool
