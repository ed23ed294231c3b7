package ui

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// A Node is a part of a view. A nil Node shows nothing. A node never changes, so it may be used more than once,
// and by several goroutines.
type Node drawing.Node

// A Tone colours a badge or a notice by its meaning. The zero Tone is plain.
type Tone int

// The tones that are not plain.
const (
	Good Tone = iota + 1
	Warning
	Bad
	Muted
)

var toneNames = map[Tone]string{Good: "good", Warning: "warning", Bad: "bad", Muted: "muted"}

// An object is the JSON of a node that is too rare to need a struct.
type object = map[string]any

// Stack shows nodes one under another.
func Stack(children ...Node) Node {
	children = slices.Clone(children)
	return drawing.Func(func(c *drawing.Canvas) any {
		return object{"kind": "stack", "children": drawAll(c, children)}
	})
}

// Section is a [Stack] with a heading.
func Section(title string, children ...Node) Node {
	children = slices.Clone(children)
	return drawing.Func(func(c *drawing.Canvas) any {
		return object{"kind": "section", "title": title, "children": drawAll(c, children)}
	})
}

// Notice shows a message that stands out, unless it is empty.
func Notice(text string, tone Tone) Node { return toned("notice", text, tone) }

// Auto shows any value by the shape of its JSON.
func Auto(v any) Node {
	data, err := json.Marshal(v)
	if err != nil {
		return drawing.Func(func(c *drawing.Canvas) any {
			c.Fault(drawing.BadDrawing, "ui.Auto cannot show a %s: %v. Give it a value that has JSON.", fmt.Sprintf("%T", v), err)
			return nil
		})
	}
	return drawing.Leaf{JSON: object{"kind": "auto", "json": string(data)}}
}

// drawAll leaves out the nodes that show nothing.
func drawAll(c *drawing.Canvas, nodes []Node) []any {
	all := make([]any, 0, len(nodes))
	for _, node := range nodes {
		if drawn := c.Node(node); drawn != nil {
			all = append(all, drawn)
		}
	}
	return all
}

func isNil(v any) bool {
	value := reflect.ValueOf(v)
	return v == nil || value.Kind() == reflect.Pointer && value.IsNil()
}
