package tools

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// howToType says how a tool gets an output schema, by the value of --server.
var howToType = map[string]string{
	"go-sdk": "With go-sdk, pass mcp.AddTool a handler whose second result is a struct, or set the tool's OutputSchema.",
	"mcp-go": "With mcp-go, give the tool mcp.WithOutputSchema[T](), and return a T with mcp.NewToolResultStructuredOnly.",
}

// Untyped returns one note for all the tools that have a view and no output schema, if there are any.
// sdk is the server's, or empty if that is not known.
func Untyped(list []wire.Tool, sdk string) problem.List {
	var names []string
	for _, tool := range list {
		if tool.ResourceURI != "" && tool.OutputSchema == nil {
			names = append(names, tool.Name)
		}
	}
	if names == nil {
		return nil
	}
	const shown = 3
	slices.Sort(names)
	subject := strings.Join(names[:min(len(names), shown)], ", ")
	if len(names) > shown {
		subject += fmt.Sprintf(" and %d more", len(names)-shown)
	}
	note := problem.Problem{Text: subject + " has no output schema, so its view's data has the type unknown", Remedy: howToType[sdk]}
	if len(names) > 1 {
		note.Text = subject + " have no output schema, so their views' data has the type unknown"
	}
	if note.Remedy == "" {
		note.Remedy = strings.Join(slices.Sorted(maps.Values(howToType)), "\n")
	}
	return problem.List{note}
}
