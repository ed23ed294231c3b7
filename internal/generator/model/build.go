package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/rename"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/generator/supplement"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

type builder struct {
	model     *Model
	overrides supplement.Overrides
	repeats   map[*schema.Node]*schema.Node
	// inline leaves types unnamed where it can, as only TypeScript allows.
	inline bool

	positions  map[*schema.Node]position
	inUnion    map[*schema.Node]bool
	frames     map[*schema.Node]*Message
	payloads   map[*schema.Node]bool // params and results
	types      map[*schema.Node]*Type
	building   map[*Type]bool
	overridden map[string]bool
	id         *schema.Node // the definition of RequestID
	problems   problem.List
}

func newBuilder() *builder {
	return &builder{
		model:      &Model{},
		positions:  map[*schema.Node]position{},
		inUnion:    map[*schema.Node]bool{},
		frames:     map[*schema.Node]*Message{},
		payloads:   map[*schema.Node]bool{},
		types:      map[*schema.Node]*Type{},
		building:   map[*Type]bool{},
		overridden: map[string]bool{},
	}
}

// A Source is what a model is made from.
type Source struct {
	Origin      string
	Definitions []*schema.Node // repaired, under their generated names, and sorted
	// Repeats maps an inline type to the first of the same shape.
	Repeats map[*schema.Node]*schema.Node
	// Notes is nil for a schema of something other than MCP Apps.
	Notes     *supplement.Supplement
	Overrides supplement.Overrides
	Renames   rename.Flags
}

// Build makes the model of a spec.
func Build(s Source) (*Model, problem.List) {
	b := newBuilder()
	b.overrides, b.repeats = s.Overrides, s.Repeats
	m := b.model
	identify(m, s)

	frames := b.findMessages(s)
	b.place(s.Definitions)
	b.id = find(s.Definitions, func(d *schema.Node) bool { return d.Name == "RequestID" && isID(d) })
	for _, d := range s.Definitions {
		b.typeOf(d)
	}
	for _, f := range frames {
		b.finishMessage(f)
	}
	// Types inside a repeat keep their names too, whichever of the copies comes first.
	schema.Walk(s.Definitions, func(n *schema.Node) {
		if b.repeats[n] != nil {
			b.typeOf(n)
		}
	})
	b.resolveNameClashes()
	b.sortTypes()
	markRecursion(m.Types)
	if s.Notes != nil {
		for _, note := range s.Notes.Types {
			if t := m.Type(note.Name); t != nil {
				t.Doc, t.Extensible = cmp.Or(t.Doc, note.Doc), note.Extensible
			}
		}
	}
	b.checkNames()
	b.checkNever()
	return m, b.problems
}

// checkNever refuses a type without values, unless it marks a forbidden key. Go has none.
func (b *builder) checkNever() {
	const text, remedy = "a schema that allows no value is not supported here", "Only an optional property may be false or not: {}."
	for _, t := range b.types {
		if t.Kind == Never && t.Name != "" || t.Elem != nil && t.Elem.Kind == Never {
			b.report(t.Place, text, remedy)
		}
		for _, f := range t.Fields {
			if f.Required && f.Forbidden() {
				b.report(f.Place, text, remedy)
			}
		}
	}
}

// Inline returns the types that need a name in TypeScript: definitions, and shared or recursive types.
func Inline(definitions []*schema.Node) []*Type {
	b := newBuilder()
	b.inline = true
	b.place(definitions)
	for _, d := range definitions {
		b.typeOf(d)
	}
	b.sortTypes()
	b.disambiguate()
	return b.model.Types
}

func (b *builder) sortTypes() {
	slices.SortFunc(b.model.Types, func(x, y *Type) int {
		return cmp.Or(strings.Compare(x.Name, y.Name), strings.Compare(x.File+x.Pointer, y.File+y.Pointer))
	})
}

func identify(m *Model, s Source) {
	if m.Identity = s.Origin; s.Notes == nil {
		return
	}
	version := s.Notes.ProtocolVersion.Value
	m.Identity = version + ", " + s.Origin
	m.Constants = []Constant{
		{"ProtocolVersion", "PROTOCOL_VERSION", version, "The version of MCP Apps that this code speaks."},
		{"MIMEType", "MIME_TYPE", s.Notes.MIMEType.Value, "The MIME type of a view's HTML resource."},
		{"ExtensionID", "EXTENSION_ID", s.Notes.ExtensionID.Value, "The key of MCP Apps among the extensions in MCP capabilities."},
	}
	m.MetaKey, m.FlatResourceKey = s.Notes.MetaKey.Value, s.Notes.FlatResourceKey.Value
}

func (b *builder) typeOf(n *schema.Node) *Type {
	if t, ok := b.types[n]; ok {
		if b.building[t] { // it contains itself, so it cannot be spelled out
			b.name(t)
		}
		return t
	}
	// A definition or a message's params keeps a name of its own, even if it only refers to another.
	pos := b.positions[n]
	if n.Kind == schema.Ref && n.Name == "" && !pos.keep {
		return b.typeOf(n.Target)
	}
	if isID(n) && n.Name == "" && !pos.keep && !b.inline {
		return b.requestID(n)
	}
	t := &Type{Place: n.Place, Deprecated: n.Deprecated && n.Name != "", Schema: n, Limits: map[string]string{}}
	for keyword, value := range n.Limits {
		t.Limits[keyword] = string(jsonfile.Encode(value))
	}
	b.types[n], b.building[t] = t, true
	b.fill(t, n)
	delete(b.building, t)

	composite := t.Kind == Struct || t.Kind == Union || t.Kind == Enum && !pos.tag
	container := t.Kind == List || t.Kind == Map
	namedByReference := n.Referenced && (composite || container)
	namedByPosition := !b.inline && (composite || pos.keep || container && pos.nullable)
	if n.Name != "" || t.Kind == Alias || namedByReference || namedByPosition {
		b.name(t)
	}
	return t
}

// requestID returns the one type of every inline "string or integer".
func (b *builder) requestID(use *schema.Node) *Type {
	if b.id == nil {
		b.id = &schema.Node{Place: use.Place, Kind: use.Kind, Members: use.Members, Name: "RequestID", Doc: "The id of a request."}
		b.positions[b.id] = position{name: b.id.Name}
	}
	return b.typeOf(b.id)
}

func (b *builder) fill(t *Type, n *schema.Node) {
	switch {
	case b.frames[n] != nil:
		t.Kind, t.Message = Frame, b.frames[n]
	case n.Kind == schema.Ref:
		t.Kind, t.Elem = Alias, b.typeOf(n.Target)
	case b.repeats[n] != nil && !isID(n):
		t.Kind, t.Elem = Alias, b.typeOf(b.repeats[n])
		b.fillValues(t, n)
	case n.Kind == schema.Array:
		t.Kind, t.Elem = List, b.typeOf(n.Items)
	case n.Kind == schema.Object:
		b.fillObject(t, n)
	case n.Nullable():
		t.Kind, t.Elem = Nullable, b.typeOf(n.Members[0])
	case isID(n):
		t.Kind = ID
	case n.Kind == schema.AnyOf:
		t.Kind = Union
		for _, member := range n.Members {
			variant := b.typeOf(member)
			if !b.inline { // Go needs a defined type to hang the union's method on
				b.name(variant)
			}
			t.Members = append(t.Members, variant)
		}
	default:
		if t.Kind = Kind(n.Kind); n.Kind == schema.String && n.Values != nil {
			t.Kind = Enum
		}
		b.fillValues(t, n)
	}
}

func isID(n *schema.Node) bool {
	plain := func(kind schema.Kind) bool {
		return slices.ContainsFunc(n.Members, func(m *schema.Node) bool { return m.Kind == kind && m.Values == nil })
	}
	return len(n.Members) == 2 && plain(schema.String) && plain(schema.Integer)
}

func (b *builder) fillValues(t *Type, n *schema.Node) {
	for _, value := range n.Values {
		t.Values = append(t.Values, Value{Value: value})
	}
}

func (b *builder) fillObject(t *Type, n *schema.Node) {
	free := n.Props == nil && n.Keys == nil && n.Rest.Resolve().Kind == schema.Any
	switch {
	case free && b.payloads[n]:
		t.Kind, t.Extensible = Struct, true
		return
	case n.Props == nil:
		t.Kind, t.Elem = Map, b.typeOf(n.Rest)
		if n.Keys != nil {
			t.Key = b.typeOf(n.Keys)
		}
		return
	case len(n.Props) == 0 && n.Name == "" && !b.payloads[n] && !b.inUnion[n]:
		t.Kind = Empty
		return
	}
	t.Kind = Struct
	if n.Rest != nil {
		t.Elem = b.typeOf(n.Rest)
	}
	for _, key := range n.PropKeys() {
		prop := n.Props[key]
		f := &Field{Place: prop.Place, Key: key, Doc: prop.Doc, Deprecated: prop.Deprecated, Type: b.typeOf(prop), Required: n.Required[key]}
		if value, _ := prop.Constant(); b.isTag(n, key) {
			if f.Fixed = value; prop.Resolve().Kind == schema.String {
				f.Fixed = string(jsonfile.Encode(value))
			}
		} else if !f.Forbidden() {
			f.Name = b.fieldName(f)
		}
		if f.Required && f.Fixed == "" {
			f.Default = prop.Default
		}
		t.Fields = append(t.Fields, f)
	}
	rank := func(f *Field) int {
		switch {
		case f.Fixed != "":
			return 0
		case f.Required:
			return 1
		case !strings.HasPrefix(f.Key, "_"):
			return 2
		}
		return 3
	}
	slices.SortStableFunc(t.Fields, func(x, y *Field) int { return rank(x) - rank(y) })
}

// isTag reports whether a required constant says what its object is. Any other constant string is
// an enum with one value so far, and a later spec may add to it.
func (b *builder) isTag(object *schema.Node, key string) bool {
	prop := object.Props[key]
	_, constant := prop.Constant()
	return constant && object.Required[key] &&
		(b.inUnion[object] || prop.Resolve().Kind != schema.String || slices.Contains([]string{"type", "method", "jsonrpc"}, key))
}
