// Package model is the one description of a spec that every emitter reads.
package model

import (
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/protocol"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// A Model holds the messages and named types of a spec.
type Model struct {
	Identity  string     // one line: protocol version, package version and hash
	Constants []Constant // none, unless the schema is one of MCP Apps
	// The keys of _meta that hold a view's metadata, and its URI alone.
	MetaKey, FlatResourceKey string
	Messages                 []*Message // sorted by method
	Types                    []*Type    // those with a name, sorted by it
	Warnings                 problem.List
	UsedRenames              []string // the old names of the --rename flags that shaped it
	// Guesses are what it assumes without proof. Only a report may be made from a model that has any.
	Guesses problem.List
}

// A Constant is a string of the protocol.
type Constant struct {
	Name, TSName string
	Value        string
	Doc          string
}

// A Message is a request or a notification.
type Message struct {
	Type           *Type
	Method         string
	Const, TSConst string
	Request        bool
	Direction      protocol.Direction
	Phase          protocol.Phase
	Params         *Type
	ParamsRequired bool
	Recursive      bool  // its params would contain it
	Result         *Type // nil for a notification
	ResultUnknown  bool  // nothing pairs with the request, so Result takes any keys
}

// Kind returns "request" or "notification".
func (m *Message) Kind() string {
	if m.Request {
		return "request"
	}
	return "notification"
}

// A Kind is a way to model values.
type Kind string

// The kinds.
const (
	Any      Kind = "any"
	Never    Kind = "never"
	Null     Kind = "null"
	Boolean  Kind = "boolean"
	Integer  Kind = "integer"
	Number   Kind = "number"
	String   Kind = "string"
	Enum     Kind = "enum"
	ID       Kind = "id"    // a string or an integer
	Empty    Kind = "empty" // an object whose presence is its value
	List     Kind = "list"
	Map      Kind = "map"
	Struct   Kind = "object"
	Union    Kind = "union"
	Nullable Kind = "nullable"
	Alias    Kind = "alias"
	Frame    Kind = "message"
)

// A Type describes values. One without a Name is spelled out where it is used.
type Type struct {
	schema.Place
	Kind       Kind
	Name       string
	Doc        string
	Use        string // where it stands, as "HostContext.theme", if it is named by position
	Deprecated bool
	Extensible bool              // see supplement.TypeNote
	Limits     map[string]string // keyword to JSON

	Values  []Value  // of an Enum, or of another scalar that allows only these
	Elem    *Type    // of a List, Map, Nullable or Alias; of a Struct, its other keys' if they are typed
	Key     *Type    // of a Map whose usual keys are an Enum
	Fields  []*Field // of a Struct: the required ones first
	Members []*Type  // of a Union
	Message *Message // of a Frame

	// Schema is what validation checks values against. Emitters do not read it.
	Schema *schema.Node
}

// A Value is one that a scalar allows.
type Value struct {
	schema.Value
	Name string // of its Go constant, in an Enum
}

// A Field is a key of a Struct.
type Field struct {
	schema.Place
	Key        string
	Name       string // in Go; empty if the field is Fixed or forbidden
	Doc        string
	Deprecated bool
	Type       *Type
	Required   bool
	Recursive  bool   // through it, a value of its owner would contain another
	Default    string // JSON that stands in for a required field that is absent
	Fixed      string // JSON of a tag, which is checked and written but never set
}

// Resolve follows aliases.
func (t *Type) Resolve() *Type {
	for t.Kind == Alias {
		t = t.Elem
	}
	return t
}

// Definition returns the name of the definition that t is, as the schema spells it, or else its own.
func (t *Type) Definition() string {
	if segments := schema.Segments(t.Pointer); len(segments) == 2 {
		return segments[1]
	}
	return t.Name
}

// Field returns the field with a key, or nil.
func (t *Type) Field(key string) *Field {
	return find(t.Resolve().Fields, func(f *Field) bool { return f.Key == key })
}

// Message returns the message with a method, or nil.
func (m *Model) Message(method string) *Message {
	return find(m.Messages, func(msg *Message) bool { return msg.Method == method })
}

// Type returns the type with a name, or nil.
func (m *Model) Type(name string) *Type {
	return find(m.Types, func(t *Type) bool { return t.Name == name })
}

func find[T any](list []*T, match func(*T) bool) *T {
	if i := slices.IndexFunc(list, match); i >= 0 {
		return list[i]
	}
	return nil
}

// Forbidden reports whether the key must not appear.
func (f *Field) Forbidden() bool { return f.Type.Resolve().Kind == Never }

// String describes a type for people.
func (t *Type) String() string {
	switch {
	case t.Name != "":
		return t.Name
	case t.Kind == List || t.Kind == Map:
		return string(t.Kind) + " of " + t.Elem.String()
	case t.Kind == Nullable:
		return t.Elem.String() + " or null"
	case t.Kind == Any:
		return "any JSON value"
	case t.Kind == ID:
		return "string or integer"
	case t.Kind == Empty:
		return "empty object"
	case len(t.Values) == 1:
		return "the constant " + t.Values[0].Text
	}
	return string(t.Kind)
}
