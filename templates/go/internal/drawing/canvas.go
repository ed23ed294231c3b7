package drawing

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Node is a part of a drawing. It does not change once it is made.
type Node interface {
	// Draw writes one value with no key, which is the node as the page reads it, or else nothing.
	Draw(*Canvas)
}

// A Func is a function as a [Node].
type Func func(*Canvas)

// Draw implements [Node].
func (f Func) Draw(c *Canvas) { f(c) }

// The limits of a drawing. A node counts each time that it is used.
const (
	maxDepth = 200
	maxNodes = 4_000_000
)

// A Canvas writes one drawing as JSON. It does so itself, since a tree for encoding/json takes half as long again.
//
// The key of its methods is a member's name, which needs no escapes. It is empty for a value that is not a member.
type Canvas struct {
	out          bytes.Buffer
	depth, nodes int
	err          error

	listed   func(name string) (Tool, bool)
	tools    map[string]*Tool
	schemas  map[string]*Schema
	faults   []Fault
	reported [][2]string
}

// Draw returns the drawing of a tree of nodes.
func Draw(source Source, root Node) Drawing {
	c := &Canvas{listed: source.Listed, tools: map[string]*Tool{}, schemas: map[string]*Schema{}}
	c.out.Grow(3 * len(source.Structured)) // about what a table of it takes
	if c.Node("", root); c.err != nil {
		return Failure(BadDrawing, "The view of %s cannot be drawn: %v.", source.Tool, c.err)
	}
	data := c.out.Bytes()
	if !utf8.Valid(data) {
		data = bytes.ToValidUTF8(data, []byte("\uFFFD"))
	}
	return Drawing{Root: data, Faults: c.faults}
}

// Failure returns the drawing of a view that failed.
func Failure(finding, format string, args ...any) Drawing {
	return Drawing{Failed: true, Faults: []Fault{{finding, fmt.Sprintf(format, args...)}}}
}

// Err returns why the drawing has failed, after which there is no use in going on.
func (c *Canvas) Err() error { return c.err }

// Node writes a node, or null if it is nil or shows nothing.
func (c *Canvas) Node(key string, n Node) {
	if c.begin(key); !c.draw(n) {
		c.Raw("", []byte("null"))
	}
}

// Nodes writes an array of those nodes that show something.
func Nodes[N Node](c *Canvas, key string, nodes []N) {
	c.Array(key, func() {
		for _, n := range nodes {
			c.draw(n)
		}
	})
}

func (c *Canvas) draw(n Node) (shows bool) {
	if c.nodes++; c.err == nil && (c.nodes > maxNodes || c.depth >= maxDepth) {
		c.err = fmt.Errorf("it has more than %d nodes, or nests them more than %d deep", maxNodes, maxDepth)
	}
	start := c.out.Len()
	if n != nil && c.err == nil {
		c.depth++
		n.Draw(c)
		c.depth--
	}
	return c.out.Len() > start
}

// Object writes an object, with what the function writes as its members.
func (c *Canvas) Object(key string, members func()) { c.enclose(key, '{', members, '}') }

// Array writes an array, with what the function writes as its items.
func (c *Canvas) Array(key string, items func()) { c.enclose(key, '[', items, ']') }

func (c *Canvas) enclose(key string, start byte, write func(), end byte) {
	c.begin(key)
	c.out.WriteByte(start)
	write()
	c.out.WriteByte(end)
}

// Text writes a string.
func (c *Canvas) Text(key, text string) {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
		c.Value(key, text)
	} else {
		c.enclose(key, '"', func() { c.out.WriteString(text) }, '"')
	}
}

// Value writes any value, with encoding/json.
func (c *Canvas) Value(key string, v any) {
	data, err := json.Marshal(v)
	if err != nil {
		c.err = err
	}
	c.Raw(key, data)
}

// Raw writes a value that is JSON already.
func (c *Canvas) Raw(key string, data []byte) {
	c.begin(key)
	c.out.Write(data)
}

// begin writes the comma that a value needs, and its key.
func (c *Canvas) begin(key string) {
	if out := c.out.Bytes(); len(out) > 0 && strings.IndexByte("{[:,", out[len(out)-1]) < 0 {
		c.out.WriteByte(',')
	}
	if key != "" {
		c.out.WriteByte('"')
		c.out.WriteString(key)
		c.out.WriteString(`":`)
	}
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

// InputSchema returns that of a tool, which it reads once.
func (c *Canvas) InputSchema(tool *Tool) *Schema {
	if c.schemas[tool.Name] == nil {
		c.schemas[tool.Name] = ReadSchema(tool.InputSchema)
	}
	return c.schemas[tool.Name]
}

// Fault reports a mistake, once for each format and subject. The subject is the format's first argument.
func (c *Canvas) Fault(finding, format, subject string, args ...any) {
	if key := [2]string{format, subject}; !slices.Contains(c.reported, key) {
		c.reported = append(c.reported, key)
		c.faults = append(c.faults, Fault{finding, fmt.Sprintf(format, append([]any{subject}, args...)...)})
	}
}
