package wire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// A Tool is what we need of a tool's definition.
type Tool struct {
	Name         string `json:"name"`
	Description  string `json:"description"`
	InputSchema  any    `json:"inputSchema"`
	OutputSchema any    `json:"-"`
	ResourceURI  string `json:"resourceUri"` // of its view, if it has one
	ForModel     bool   `json:"forModel"`
	ForView      bool   `json:"forView"`
	Definition   any    `json:"definition"` // all of it
	// ForUser says that it has an entrypoint, by which the user can open its view from the host.
	ForUser bool `json:"forUser"`
	// Raw is the definition with its keys in the server's order. A saved listing has none.
	Raw json.RawMessage `json:"-"`
}

// Member follows keys into parsed JSON, and returns nil if one is missing.
func Member(value any, keys ...string) any {
	for _, key := range keys {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

func text(value any, keys ...string) string {
	s, _ := Member(value, keys...).(string)
	return s
}

// ToolOf reads one definition, as parsed JSON.
func ToolOf(names Names, d any) Tool {
	visibility, limited := Member(d, "_meta", names.Meta, names.Visibility).([]any)
	entrypoints, _ := Member(d, "_meta", names.Meta, names.Entrypoints).([]any)
	return Tool{
		Name:         text(d, "name"),
		Description:  text(d, "description"),
		InputSchema:  Member(d, "inputSchema"),
		OutputSchema: Member(d, "outputSchema"),
		ResourceURI:  cmp.Or(text(d, "_meta", names.Meta, names.ResourceURI), text(d, "_meta", names.FlatResourceURI)),
		ForModel:     !limited || slices.Contains(visibility, any(names.Model)),
		ForView:      !limited || slices.Contains(visibility, any(names.App)),
		Definition:   d,
		ForUser:      len(entrypoints) > 0,
	}
}

// ReadTools takes the definitions of tools/list, as parsed JSON. source names them in messages.
func ReadTools(names Names, source string, definitions []any) ([]Tool, error) {
	var problems problem.List
	tools, seen := []Tool{}, map[string]bool{}
	for i, d := range definitions {
		tool := ToolOf(names, d)
		if tool.Name == "" {
			problems = append(problems, problem.Problem{File: source, Text: fmt.Sprintf("tool %d of the list has no name", i+1)})
		} else if seen[tool.Name] {
			problems = append(problems, problem.Problem{File: source, Text: fmt.Sprintf("two tools are named %q", tool.Name)})
		}
		tools, seen[tool.Name] = append(tools, tool), true
	}
	return tools, problems.Err()
}

// ReadSavedTools reads a saved reply to tools/list: a response, its result or the bare array. Several
// pages may follow each other.
func ReadSavedTools(names Names, name string, data []byte) ([]Tool, error) {
	content, err := jsonfile.Text(name, data)
	if err != nil {
		return nil, err
	}
	var pages Pages
	for rest, more := content, true; more; more = len(bytes.TrimSpace(rest)) > 0 {
		var page any
		start, dec := len(content)-len(rest), jsonfile.NewDecoder(rest)
		if err := dec.Decode(&page); err != nil {
			return nil, jsonfile.Locate(name, content, start, err)
		}
		if err := jsonfile.CheckDepth(name, page); err != nil {
			return nil, err
		}
		rest = rest[dec.InputOffset():]
		if result := Member(page, "result"); result != nil {
			page = result
		}
		list, ok := page.([]any)
		if !ok {
			list, ok = Member(page, "tools").([]any)
		}
		unfinished := pages.Add(list, Member(page, "nextCursor"))
		p := problem.Problem{File: name, Place: jsonfile.Position(content, start)}
		switch {
		case Member(page, "error") != nil:
			p.Text = "this reply is an error: " + text(page, "error", "message")
		case !ok:
			p.Text, p.Remedy = "not a reply to tools/list", `It should hold {"tools": [...]}.`
		case unfinished && len(bytes.TrimSpace(rest)) == 0:
			p.Text = "the last page has a nextCursor, so some tools are missing"
			p.Remedy = "Append the remaining pages to the file, or read from the server itself."
		default:
			continue
		}
		return nil, p
	}
	return ReadTools(names, name, pages.Items)
}
