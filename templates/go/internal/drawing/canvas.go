package drawing

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// A Node is a part of a drawing. It does not change once it is made.
type Node interface {
	// Draw returns a value whose JSON is the node as the page reads it, or nil for nothing.
	Draw(*Canvas) any
}

// A Leaf is a node that holds no other node and no call.
type Leaf struct{ JSON any }

// Draw implements [Node].
func (l Leaf) Draw(*Canvas) any { return l.JSON }

// A Func is a node that needs the canvas.
type Func func(*Canvas) any

// Draw implements [Node].
func (f Func) Draw(c *Canvas) any { return f(c) }

// The limits of a drawing. A node counts each time that it is used.
const (
	maxDepth = 200
	maxNodes = 4_000_000
)

// A Canvas is the state of one drawing.
type Canvas struct {
	listed       func(name string) (Tool, bool)
	tools        map[string]*Tool
	faults       []Fault
	reported     [][2]string
	depth, nodes int
	isTooLarge   bool
}

// Draw returns the drawing of a tree of nodes.
func Draw(source Source, root Node) Drawing {
	c := &Canvas{listed: source.Listed, tools: map[string]*Tool{}}
	tree := c.Node(root)
	if c.isTooLarge {
		return Failure(BadDrawing, "The view of %s has more than %d nodes, or nests them more than %d deep. Draw less of the result.",
			source.Tool, maxNodes, maxDepth)
	}
	data, err := json.Marshal(tree)
	if err != nil {
		return Failure(BadDrawing, "The view of %s cannot be written as JSON: %v.", source.Tool, err)
	}
	// What a type's own MarshalJSON writes is not checked for this.
	return Drawing{Root: bytes.ToValidUTF8(data, []byte("\uFFFD")), Faults: c.faults}
}

// Failure returns the drawing of a view that failed.
func Failure(finding, format string, args ...any) Drawing {
	return Drawing{Failed: true, Faults: []Fault{{finding, fmt.Sprintf(format, args...)}}}
}

// Reserve counts nodes, and reports whether the drawing is still within its limits.
func (c *Canvas) Reserve(nodes int) bool {
	c.nodes += nodes
	c.isTooLarge = c.isTooLarge || c.nodes > maxNodes || c.depth >= maxDepth
	return !c.isTooLarge
}

// Node draws a node inside another. It may be nil.
func (c *Canvas) Node(n Node) any {
	if !c.Reserve(1) || n == nil {
		return nil
	}
	c.depth++
	drawn := n.Draw(c)
	c.depth--
	return drawn
}

// Tool returns a tool as the server lists it, or nil.
func (c *Canvas) Tool(name string) *Tool {
	if _, asked := c.tools[name]; !asked && c.listed != nil {
		c.tools[name] = nil
		if tool, found := c.listed(name); found {
			c.tools[name] = &tool
		}
	}
	return c.tools[name]
}

// Fault reports a mistake, once for each format and subject. The subject is the format's first argument.
func (c *Canvas) Fault(finding, format, subject string, args ...any) {
	if key := [2]string{format, subject}; !slices.Contains(c.reported, key) {
		c.reported = append(c.reported, key)
		c.faults = append(c.faults, Fault{finding, fmt.Sprintf(format, append([]any{subject}, args...)...)})
	}
}
