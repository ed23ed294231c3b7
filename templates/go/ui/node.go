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

// A Tone colours a badge or a notice by its meaning. The zero Tone is [Plain].
type Tone int

// The tones.
const (
	Plain Tone = iota
	Good
	Warning
	Bad
	Muted
)

var toneNames = map[Tone]string{Good: "good", Warning: "warning", Bad: "bad", Muted: "muted"}

// Stack shows nodes one under another.
func Stack(children ...Node) Node {
	children = slices.Clone(children)
	return nodeOf("stack", func(c *drawing.Canvas) { drawing.Nodes(c, "children", children) })
}

// Section is a [Stack] with a heading.
func Section(title string, children ...Node) Node {
	children = slices.Clone(children)
	return nodeOf("section", func(c *drawing.Canvas) {
		c.Text("title", title)
		drawing.Nodes(c, "children", children)
	})
}

// Notice shows a message that stands out, unless it is empty.
func Notice(text string, tone Tone) Node { return toned("notice", text, tone) }

// Auto shows any value by the shape of its JSON.
func Auto(v any) Node {
	data, err := json.Marshal(v)
	if err != nil {
		return drawing.Func(func(c *drawing.Canvas) {
			c.Fault(drawing.BadDrawing, "ui.Auto cannot show a %s: %v. Give it a value that has JSON.", fmt.Sprintf("%T", v), err)
		})
	}
	return nodeOf("auto", func(c *drawing.Canvas) { c.Text("json", string(data)) })
}

// nodeOf returns a node of some kind, whose other members the function writes.
func nodeOf(kind string, members func(*drawing.Canvas)) Node {
	return drawing.Func(func(c *drawing.Canvas) {
		c.Object("", func() {
			c.Text("kind", kind)
			members(c)
		})
	})
}

func isPointer(v any) bool { return reflect.ValueOf(v).Kind() == reflect.Pointer }

func isNil(v any) bool { return v == nil || isPointer(v) && reflect.ValueOf(v).IsNil() }
