// Package drawing is what the package ui shares with the code that serves its views.
package drawing

import "encoding/json"

// A View draws the results of some tools.
type View struct {
	Tools []string
	// Draw is nil if the page lays the results out by their shape. It does not panic.
	Draw func(Source) Drawing
}

// A Source is a call of a tool, as JSON. It may come from a page, so none of it is trusted.
type Source struct {
	Tool       string
	Arguments  json.RawMessage
	Structured json.RawMessage // nil if the result has no structured content
	Texts      []string        // the result's text blocks
	// IsWhole says that no host has had the result, so that a lack of data is the author's mistake.
	IsWhole bool
	// Listed finds a tool among those that the server lists to this client.
	Listed func(name string) (Tool, bool)
}

// A Drawing is what the page shows for a result.
type Drawing struct {
	// Root is the tree of nodes. It is nil if the view failed, or if the source had no data.
	Root   json.RawMessage `json:"root,omitempty"`
	Failed bool            `json:"failed,omitempty"`
	Faults []Fault         `json:"faults,omitempty"`
}

// A Fault is a mistake of the view's author, for the preview and check to show.
type Fault struct {
	Finding string `json:"finding"`
	Text    string `json:"text"`
}

// The findings of a fault.
const (
	BadAction  = "bad-action"
	BadDrawing = "bad-drawing"
)

// A Tool is what a view needs of a server's listing.
type Tool struct {
	Name, Title  string
	ReadOnly     bool
	MayDestroy   bool // as MCP has it, unless the tool says otherwise
	Hidden       bool // from views
	InputSchema  json.RawMessage
	OutputSchema json.RawMessage
}
