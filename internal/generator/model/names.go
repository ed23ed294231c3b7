package model

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/naming"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Reserved are the names that the fixed Go and TypeScript export. A type from the schema that
// would take one gets the suffix Type, so adding to this list renames generated identifiers.
var Reserved = slices.Concat(reservedAlways, reservedForApps)

// reservedForApps are exported only beside a schema of MCP Apps, so any other schema may use them.
var reservedForApps = strings.Fields(`
	CodeInternalError CodeInvalidParams CodeInvalidRequest CodeMethodNotFound CodeParseError
	HostHandlers NoScript PushedInput ResultWith ToolMetaOf`)

var reservedAlways = strings.Fields(`
	Decode DecodeError Direction DirectionBoth DirectionHostToSandbox DirectionHostToView
	DirectionSandboxToHost DirectionUnknown DirectionViewToHost Empty ErrorResponse ExtensionID
	IntID Kind KindNotification KindRequest KindUnknown MIMEType Message Method Methods NotNull
	Null Nullable ProtocolVersion Ptr RawObject RequestID RequestMessage Response ResponseError StringID
	UnknownMessage Unmarshal

	ClientUISupport SynapseScript SynapseUI SynapseUIScript UIResource UISupport UISupportNo
	UISupportOf UISupportUnknown UISupportYes

	AnyTools App AppEvents AppOptions CallOptions CallableTool HostEvents HostNotifications
	HostRequests PushedData ThemeState ToolArguments ToolCallError ToolCallOutcome ToolOutput
	ToolResultEvent Tools TypedResult UIClient UIOptions ViewNotifications ViewRequests`)

func (b *builder) reserved() []string {
	if b.model.Constants == nil {
		return reservedAlways
	}
	return Reserved
}

// reservedFields are the members that every generated struct has.
var reservedFields = []string{"Extra", "MarshalJSON", "UnmarshalJSON"}

// A position is where a node stands, from which it gets its name if it needs one.
type position struct {
	name     string
	use      string
	path     []string // the steps from its definition, which rank it in a collision
	keep     bool     // it is a message's params
	tag      bool     // it is a tag's constant
	nullable bool     // it is the value of a nullable definition, which Go can only make an alias
}

// place gives each node its position. A name depends on the path from its own definition alone.
func (b *builder) place(definitions []*schema.Node) {
	schema.Walk(definitions, func(n *schema.Node) {
		if !n.Nullable() {
			for _, member := range n.Members {
				b.inUnion[member.Resolve()] = true
			}
		}
	})
	var refs []*schema.Node
	var visit func(parent *schema.Node, step string, n *schema.Node, pos position)
	visit = func(parent *schema.Node, step string, n *schema.Node, pos position) {
		if _, placed := b.positions[n]; n == nil || placed {
			return
		}
		if !pos.tag && (n.Name != "" || !n.Kind.Scalar() || n.Values != nil) {
			pos.name = b.overrideType(n, pos.name)
		}
		pos.path = append(slices.Clip(b.positions[parent].path), step)
		b.positions[n] = pos
		if n.Kind == schema.Ref {
			refs = append(refs, n)
		}
		use := cmp.Or(pos.use, pos.name)
		for _, key := range n.PropKeys() {
			part := position{name: pos.name + naming.Suffix(key), use: pos.name + "." + key, tag: b.isTag(n, key)}
			if prop := n.Props[key]; b.frames[n] != nil && key == "params" {
				// Params that the schema itself refers to by name need no second one.
				part = position{name: baseName(pos.name) + "Params", keep: prop.Kind != schema.Ref || prop.Inlined}
			}
			visit(n, key, n.Props[key], part)
		}
		visit(n, "items", n.Items, position{name: pos.name + "Item", use: use})
		visit(n, "values", n.Rest, position{name: pos.name + "Value", use: use})
		visit(n, "keys", n.Keys, position{name: pos.name + "Key", use: use})
		for _, member := range n.Members {
			switch {
			case !n.Nullable():
				visit(n, outline(member, outlineDepth), member, position{name: pos.name + variantName(member, n.Members), use: use})
			case n.Name != "" || pos.keep || n.Referenced:
				visit(n, "value", member, position{name: pos.name + "Value", use: use, nullable: true})
			default:
				visit(n, "value", member, position{name: pos.name, use: use})
			}
		}
	}
	for _, d := range definitions {
		visit(nil, d.Name, d, position{name: d.Name})
	}
	// What only a reference reaches is named by the first that does.
	for i := 0; i < len(refs); i++ {
		pos := b.positions[refs[i]]
		if refs[i].Name != "" || pos.keep {
			pos.name += "Value"
		}
		visit(refs[i], "target", refs[i].Target, position{name: pos.name, use: pos.use})
	}
}

// variantName tells a union's member from its siblings: by its tag, its own required keys or its kind.
func variantName(member *schema.Node, siblings []*schema.Node) string {
	if tag, ok := member.Tag(); ok {
		return naming.Suffix(tag)
	}
	alike := slices.DeleteFunc(slices.Clone(siblings), func(s *schema.Node) bool { return s == member || s.Resolve().Kind != member.Kind })
	switch {
	case member.Kind == schema.Array && len(alike) > 0:
		items := member.Items.Resolve()
		return cmp.Or(items.Name, naming.Suffix(string(items.Kind))) + "List"
	case member.Kind == schema.Array:
		return "List"
	case member.Kind == schema.Object && member.Props == nil:
		return "Map"
	}
	name := ""
	for _, key := range slices.Sorted(maps.Keys(member.Required)) {
		if len(alike) > 0 && !slices.ContainsFunc(alike, func(s *schema.Node) bool { return s.Resolve().Required[key] }) {
			name += naming.Suffix(key)
		}
	}
	return cmp.Or(name, naming.Suffix(string(member.Kind)))
}

// name gives t the name of its position, and so a declaration.
func (b *builder) name(t *Type) {
	if t.Name != "" {
		return
	}
	pos := b.positions[t.Schema]
	t.Name, t.Use = pos.name, pos.use
	if t.Use == "" {
		t.Doc = t.Schema.Doc
	}
	if slices.Contains(b.reserved(), t.Name) && (t.Name != "RequestID" || !isID(t.Schema)) {
		t.Name += "Type"
	}
	b.nameValues(t)
	b.model.Types = append(b.model.Types, t)
}

func (b *builder) nameValues(t *Type) {
	for i, value := range t.Values {
		if t.Schema.Kind == schema.String {
			t.Values[i].Name = b.override(value.Place, t.Name+valueSuffix(value.Text))
		}
	}
}

// valueSuffix keeps the sign of a number, which is all that tells "-1" from "1".
func valueSuffix(value string) string {
	if len(value) > 1 && (value[0] == '-' || value[0] == '+') && value[1] >= '0' && value[1] <= '9' {
		return naming.Suffix(value[:1]) + naming.Suffix(value[1:])
	}
	return naming.Suffix(value)
}

func (b *builder) fieldName(f *Field) string {
	name := naming.Exported(f.Key)
	if slices.Contains(reservedFields, name) {
		name += "Field"
	}
	return b.override(f.Place, name)
}

// overrideType applies the user's name for a type. The pointer of a property names its field, and
// a type that is inlined there follows it.
func (b *builder) overrideType(n *schema.Node, name string) string {
	segments := schema.Segments(n.Pointer)
	if last := len(segments) - 1; n.Name == "" && last > 0 && segments[last-1] == "properties" {
		suffix := naming.Suffix(segments[last])
		if parent, ok := strings.CutSuffix(name, suffix); ok {
			return parent + b.override(n.Place, suffix)
		}
		return name
	}
	return b.override(n.Place, name)
}

func (b *builder) override(at schema.Place, name string) string {
	if chosen, ok := b.overrides.Names[at.Pointer]; ok {
		b.overridden[at.Pointer] = true
		return chosen
	}
	return name
}

func (b *builder) report(at schema.Place, text, remedy string) {
	b.problems = append(b.problems, problem.Problem{File: at.File, Place: at.Pointer, Text: text, Remedy: remedy})
}

// checkNames reports each two things that the schema or the user spells alike. Neither has the
// better claim to the identifier.
func (b *builder) checkNames() {
	scope := func(reserved []string) func(string, schema.Place) {
		owners := map[string]schema.Place{}
		return func(name string, at schema.Place) {
			remedy := fmt.Sprintf(`Choose a name in overrides.json, in a folder beside schema.json: {"names": {%q: "NewName"}}`, at.Pointer)
			if other, taken := owners[name]; taken {
				if other.File != at.File {
					other.Pointer = other.File + other.Pointer
				}
				b.report(at, fmt.Sprintf("this and %s would both be named %s", other.Pointer, name), remedy)
			} else if slices.Contains(reserved, name) {
				b.report(at, fmt.Sprintf("this would be named %s, which the generated code already uses", name), remedy)
			}
			owners[name] = at
		}
	}
	global := scope(b.reserved())
	for _, m := range b.model.Messages {
		at, before := m.Type.Schema.Props["method"].Place, len(b.problems)
		if global(m.Const, at); len(b.problems) == before {
			global(m.TSConst, at)
		}
	}
	for _, t := range b.model.Types {
		if t.Name != "RequestID" || t.Kind != ID {
			global(t.Name, t.Place)
		}
		if t.Kind == Union {
			global("Unknown"+t.Name, t.Place)
		}
		for _, value := range t.Values {
			if value.Name != "" {
				global(value.Name, value.Place)
			}
		}
		local := scope(reservedFields)
		for _, f := range t.Fields {
			if f.Name != "" {
				local(f.Name, f.Place)
			}
		}
	}
	for pointer, name := range b.overrides.Names {
		at := schema.Place{File: b.overrides.File, Pointer: "#/names"}
		if !token.IsIdentifier(name) || !token.IsExported(name) {
			b.report(at, fmt.Sprintf("%q is not an exported Go identifier", name), "")
		} else if !b.overridden[pointer] {
			b.report(at, fmt.Sprintf("%s matches nothing that has a name", pointer), "Remove the entry, or correct its pointer.")
		}
	}
}

// disambiguate marks each of the types that share a name with a hash of its place.
func (b *builder) disambiguate() {
	count := map[string]int{}
	for _, t := range b.model.Types {
		count[t.Name]++
	}
	for _, t := range b.model.Types {
		if count[t.Name] > 1 {
			sum := sha256.Sum256([]byte(t.File + t.Pointer))
			t.Name += fmt.Sprintf("_%x", sum[:3])
		}
	}
}
