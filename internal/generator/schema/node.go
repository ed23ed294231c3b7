// Package schema checks a JSON Schema and parses it into a graph of nodes.
package schema

import (
	"maps"
	"slices"
	"strings"
)

// A Kind is the one thing that a Node says. A schema that says several is an AllOf or an AnyOf.
type Kind string

// The kinds. Those of JSON types are spelled as the type keyword spells them.
const (
	Any     Kind = "any"
	Never   Kind = "never"
	Null    Kind = "null"
	Boolean Kind = "boolean"
	Integer Kind = "integer"
	Number  Kind = "number"
	String  Kind = "string"
	Array   Kind = "array"
	Object  Kind = "object"
	Ref     Kind = "$ref"
	AnyOf   Kind = "anyOf"
	AllOf   Kind = "allOf" // none is left after repair
)

// Scalar reports whether values of this kind have no parts.
func (k Kind) Scalar() bool { return k == Boolean || k == Integer || k == Number || k == String }

// A Place is where something stands in the input.
type Place struct {
	File    string
	Pointer string // with its leading #
}

// A Node is a schema or a part of one.
type Node struct {
	Place
	Kind       Kind
	Doc        string
	Deprecated bool
	Default    string         // as JSON
	Limits     map[string]any // keywords that narrow the values but not the type, such as minimum

	Name       string // of a definition
	Referenced bool   // some Ref points here
	Inlined    bool   // this Ref stands where the schema has a copy of its target
	Optional   bool   // it may be absent, even where its key is required

	Values   []Value          // of a scalar: the only ones allowed
	Items    *Node            // of an Array
	Props    map[string]*Node // of an Object; nil if it is a map
	Required map[string]bool
	Rest     *Node   // of an Object: the values under other keys, if the schema says
	Keys     *Node   // of an Object: its keys, if the schema says
	Members  []*Node // of an AnyOf or an AllOf
	Target   *Node   // of a Ref
}

// A Value is one allowed scalar.
type Value struct {
	Place
	Text       string // a string as it is, anything else as JSON
	Doc        string
	Deprecated bool
}

// A Document is a parsed schema file.
type Document struct {
	Definitions []*Node // sorted by name
	// Open are references to a top-level definition that this file lacks, by its name.
	Open map[string][]*Node
}

// SortByName sorts definitions.
func SortByName(definitions []*Node) {
	slices.SortStableFunc(definitions, func(a, b *Node) int { return strings.Compare(a.Name, b.Name) })
}

// Resolve follows references.
func (n *Node) Resolve() *Node {
	for n.Kind == Ref {
		n = n.Target
	}
	return n
}

// Nullable reports whether a repaired node is Members[0] or null.
func (n *Node) Nullable() bool { return n.Kind == AnyOf && n.Members[1].Kind == Null }

// PropKeys returns the keys of Props, sorted.
func (n *Node) PropKeys() []string { return slices.Sorted(maps.Keys(n.Props)) }

// Constant returns the only value that the node allows, if there is just one.
func (n *Node) Constant() (string, bool) {
	if n = n.Resolve(); len(n.Values) == 1 {
		return n.Values[0].Text, true
	}
	return "", false
}

// Method returns the method of a node that is a JSON-RPC message.
func (n *Node) Method() (string, bool) {
	method := n.Props["method"]
	if method == nil || method.Resolve().Kind != String {
		return "", false
	}
	return method.Constant()
}

// Edit replaces each direct part of n, in a fixed order, with what f returns for it.
// key is the property's key, or empty.
func (n *Node) Edit(f func(key string, part *Node) *Node) {
	for _, key := range n.PropKeys() {
		n.Props[key] = f(key, n.Props[key])
	}
	for _, part := range []**Node{&n.Items, &n.Rest, &n.Keys} {
		if *part != nil {
			*part = f("", *part)
		}
	}
	for i, member := range n.Members {
		n.Members[i] = f("", member)
	}
}

// Walk visits each node that roots lead to once, before its parts and its target.
func Walk(roots []*Node, visit func(*Node)) {
	seen := map[*Node]bool{}
	var walk func(string, *Node) *Node
	walk = func(_ string, n *Node) *Node {
		if n != nil && !seen[n] {
			seen[n] = true
			visit(n)
			n.Edit(walk)
			walk("", n.Target)
		}
		return n
	}
	for _, root := range roots {
		walk("", root)
	}
}

var (
	escaper   = strings.NewReplacer("~", "~0", "/", "~1")
	unescaper = strings.NewReplacer("~1", "/", "~0", "~")
)

// Segments splits a JSON Pointer into the keys that it steps through.
func Segments(pointer string) []string {
	segments := strings.Split(pointer, "/")[1:]
	for i, s := range segments {
		segments[i] = unescaper.Replace(s)
	}
	return segments
}

// Tag returns the first constant that an object requires, which tells it from others in a union.
func (n *Node) Tag() (string, bool) {
	for _, key := range n.PropKeys() {
		if value, ok := n.Props[key].Constant(); ok && n.Required[key] && key != "jsonrpc" {
			return value, true
		}
	}
	return "", false
}
