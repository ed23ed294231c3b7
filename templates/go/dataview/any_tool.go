package dataview

// An ActionTool is any value that encodes as the JSON of an MCP tool.
type ActionTool = any
