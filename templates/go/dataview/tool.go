package dataview

import (
	"encoding/json"
	"errors"
	"fmt"
)

// A viewTool is what the data view needs of a tool. It is read from JSON, which is the same for
// every SDK and leaves out a hint that was not given.
type viewTool struct {
	Name        string
	Title       string
	Annotations struct {
		Title           string
		ReadOnlyHint    bool
		DestructiveHint *bool
	}
	InputSchema struct {
		Properties map[string]json.RawMessage
		Required   []string
	}
}

func viewToolOf(tool any) (read viewTool, err error) {
	data, err := json.Marshal(tool)
	if err == nil {
		err = json.Unmarshal(data, &read)
	}
	if err != nil {
		return read, fmt.Errorf("reading the tool: %w", err)
	}
	if read.Name == "" {
		return read, errors.New("the tool is nil or has no name")
	}
	return read, nil
}

// mayDestroy follows MCP, in which a tool is destructive unless it says otherwise.
func (t viewTool) mayDestroy() bool {
	hints := t.Annotations
	return !hints.ReadOnlyHint && (hints.DestructiveHint == nil || *hints.DestructiveHint)
}
