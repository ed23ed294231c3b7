package schema

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// unsupported keywords change a value's type in ways that we do not generate.
var unsupported = strings.Fields(`$dynamicRef $recursiveRef patternProperties prefixItems`)

// definitionKeywords hold named schemas, in draft 2020-12 and draft-07.
var definitionKeywords = []string{"$defs", "definitions"}

type parser struct {
	file     string
	root     any
	open     map[string][]*Node // nil unless references may be left open
	nodes    map[string]*Node
	refs     []reference
	problems problem.List
}

type reference struct {
	node    *Node
	to      string
	inLimit bool // it makes no type, so it gives its target no name
}

// Parse reads a schema's definitions. A root that describes a value itself is a definition too,
// named rootName. What cannot be read is reported, and stands as Any.
func Parse(file string, root any, rootName string) (*Document, problem.List) {
	return (&parser{file: file, root: root}).document(rootName)
}

// ParseOpen is Parse for a file that refers to definitions of another.
func ParseOpen(file string, root any) (*Document, problem.List) {
	return (&parser{file: file, root: root, open: map[string][]*Node{}}).document("Root")
}

func (p *parser) document(rootName string) (*Document, problem.List) {
	p.nodes = map[string]*Node{}
	doc := &Document{Open: p.open}
	define := func(name string, n *Node) {
		n.Name = name
		doc.Definitions = append(doc.Definitions, n)
	}
	if root := p.node("#", p.root); root.Kind != Any {
		define(rootName, root)
	}
	object, _ := p.root.(map[string]any)
	for _, keyword := range definitionKeywords {
		definitions, _ := object[keyword].(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(definitions)) {
			define(name, p.node("#/"+keyword+"/"+escaper.Replace(name), definitions[name]))
		}
	}
	for i := 0; i < len(p.refs); i++ { // resolving one can add more
		p.resolve(p.refs[i])
	}
	SortByName(doc.Definitions)
	return doc, p.problems
}

func (p *parser) report(pointer, text, remedy string) {
	p.problems = append(p.problems, problem.Problem{File: p.file, Place: pointer, Text: text, Remedy: remedy})
}

// UseSupported is the remedy of every construct that [Parse] refuses, valid or not.
const UseSupported = "Say it with the constructs that docs/mapping.md lists."

func (p *parser) refuse(pointer, construct string) {
	p.report(pointer, construct+" is not supported", UseSupported)
}

func (p *parser) node(pointer string, raw any) *Node {
	if n, ok := p.nodes[pointer]; ok {
		return n
	}
	n := &Node{Place: Place{p.file, pointer}, Kind: Any}
	p.nodes[pointer] = n
	object, ok := raw.(map[string]any)
	switch {
	case raw == false:
		n.Kind = Never
	case ok && p.supported(pointer, object):
		p.fill(n, object)
	case !ok && raw != true:
		p.report(pointer, "not a schema", "A schema is an object, true or false.")
	}
	n.Doc, _ = object["description"].(string)
	n.Deprecated = object["deprecated"] == true
	if value, ok := object["default"]; ok {
		n.Default = string(jsonfile.Encode(value))
	}
	return n
}

func (p *parser) supported(pointer string, object map[string]any) bool {
	before := len(p.problems)
	for keyword, value := range object {
		_, isList := value.([]any)
		switch {
		case slices.Contains(unsupported, keyword):
			p.refuse(pointer+"/"+keyword, keyword)
		case keyword == "items" && isList:
			p.refuse(pointer+"/items", "items as a list (a tuple)")
		}
	}
	return len(p.problems) == before
}

func isEmpty(raw any) bool {
	object, ok := raw.(map[string]any)
	return raw == true || ok && len(object) == 0
}

// fill splits what an object says into parts that each say one thing.
func (p *parser) fill(n *Node, object map[string]any) {
	if isEmpty(object["not"]) {
		n.Kind = Never
		return
	}
	var parts []*Node
	if own := p.ownType(n.Place, object); own != nil {
		parts = append(parts, own)
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		list, ok := object[keyword].([]any)
		if !ok || isChoiceOfConditions(keyword, list) {
			continue
		}
		part := &Node{Place: n.Place, Kind: AnyOf}
		if keyword == "allOf" {
			part.Kind = AllOf
		}
		for i, member := range list {
			part.Members = append(part.Members, p.node(fmt.Sprintf("%s/%s/%d", n.Pointer, keyword, i), member))
		}
		parts = append(parts, part)
	}
	ref := n
	switch to, isRef := object["$ref"].(string); {
	case isRef && len(parts) > 0:
		ref = &Node{Place: n.Place}
		n.Kind, n.Members = AllOf, append(parts, ref)
		fallthrough
	case isRef:
		ref.Kind = Ref
		p.refs = append(p.refs, reference{node: ref, to: to})
	case len(parts) == 1:
		*n = *parts[0]
	case len(parts) > 1:
		n.Kind, n.Members = AllOf, parts
	}
	n.Limits = p.limits(n.Pointer, object)
}

// ownType reads const, enum, type and the keywords of objects and arrays. It returns nil for none.
func (p *parser) ownType(at Place, object map[string]any) *Node {
	kinds := declaredKinds(object)
	var members []*Node
	if value, ok := object["const"]; ok {
		members = append(members, p.literal(Place{p.file, at.Pointer + "/const"}, value, kinds))
	} else if values, ok := object["enum"].([]any); ok {
		for i, value := range values {
			members = append(members, p.literal(Place{p.file, fmt.Sprintf("%s/enum/%d", at.Pointer, i)}, value, kinds))
		}
	} else {
		for _, kind := range kinds {
			members = append(members, p.ofKind(at, kind, object))
		}
	}
	switch len(members) {
	case 0:
		return nil
	case 1:
		members[0].Place = at
		return members[0]
	}
	return &Node{Place: at, Kind: AnyOf, Members: members}
}

func declaredKinds(object map[string]any) []Kind {
	var kinds []Kind
	switch declared := object["type"].(type) {
	case string:
		return []Kind{Kind(declared)}
	case []any:
		for _, name := range declared {
			kinds = append(kinds, Kind(fmt.Sprint(name)))
		}
		return kinds
	}
	for _, keyword := range []string{"properties", "required", "additionalProperties", "propertyNames"} {
		if object[keyword] != nil {
			return []Kind{Object}
		}
	}
	if object["items"] != nil {
		return []Kind{Array}
	}
	return nil
}

func (p *parser) literal(at Place, value any, declared []Kind) *Node {
	n := &Node{Place: at}
	var text string
	switch value := value.(type) {
	case nil:
		n.Kind = Null
		return n
	case string:
		n.Kind, text = String, value
	case bool:
		n.Kind, text = Boolean, strconv.FormatBool(value)
	case json.Number:
		n.Kind, text = Number, value.String()
		if _, err := value.Int64(); err != nil {
			// Tools that rewrite JSON turn 1.0 into 1, which must not change the output.
			if f, err := value.Float64(); err == nil && math.Abs(f) < 1e15 {
				text = strconv.FormatFloat(f, 'f', -1, 64)
			}
		}
		if _, err := strconv.ParseInt(text, 10, 64); err == nil && !slices.Contains(declared, Number) {
			n.Kind = Integer
		}
	default:
		p.refuse(at.Pointer, "an object or an array as a const or enum value")
		n.Kind = Any
		return n
	}
	n.Values = []Value{{Place: at, Text: text}}
	return n
}

func (p *parser) ofKind(at Place, kind Kind, object map[string]any) *Node {
	n := &Node{Place: at, Kind: kind}
	part := func(keyword string) *Node {
		if raw, ok := object[keyword]; ok {
			return p.node(at.Pointer+"/"+keyword, raw)
		}
		return nil
	}
	switch {
	case kind == Array:
		if n.Items = part("items"); n.Items == nil {
			n.Items = &Node{Place: at, Kind: Any}
		}
	case kind == Object:
		n.Rest, n.Keys = part("additionalProperties"), part("propertyNames")
		if properties, ok := object["properties"].(map[string]any); ok {
			n.Props = map[string]*Node{}
			for _, key := range slices.Sorted(maps.Keys(properties)) {
				n.Props[key] = p.node(at.Pointer+"/properties/"+escaper.Replace(key), properties[key])
			}
		}
		n.Required = map[string]bool{}
		required, _ := object["required"].([]any)
		for _, key := range required {
			n.Required[fmt.Sprint(key)] = true
		}
	case !kind.Scalar() && kind != Null:
		p.report(at.Pointer+"/type", fmt.Sprintf("%q is not a JSON type", kind), "")
		n.Kind = Any
	}
	return n
}

func (p *parser) resolve(r reference) {
	n, ref := r.node, r.to
	base, fragment, _ := strings.Cut(ref, "#")
	root, _ := p.root.(map[string]any)
	pointer, err := url.PathUnescape(fragment)
	if err != nil {
		pointer = fragment
	}
	n.Kind = Any
	switch {
	case base != "" && base != root["$id"] && base+"#" != root["$id"]:
		text := fmt.Sprintf("%q points outside this file, and nothing is fetched", ref)
		p.report(n.Pointer+"/$ref", text, "Copy the definition into $defs and refer to it there.")
		return
	case pointer != "" && pointer[0] != '/':
		p.refuse(n.Pointer+"/$ref", "a reference to an $anchor")
		return
	}
	// Schemas that were exported one by one and then bundled still refer to their own root, so a
	// pointer that the file's root lacks is tried in each enclosing schema, outermost first.
	scopes := strings.Split(n.Pointer, "/")
	for depth := 1; depth <= len(scopes); depth++ {
		target := strings.Join(scopes[:depth], "/") + pointer
		if raw, ok := Lookup(p.root, target); ok {
			n.Kind, n.Target = Ref, p.node(target, raw)
			n.Target.Referenced = n.Target.Referenced || !r.inLimit
			return
		}
		if segments := Segments(pointer); len(segments) == 0 || !slices.Contains(definitionKeywords, segments[0]) {
			break
		}
	}
	if name, ok := strings.CutPrefix(pointer, "/$defs/"); ok && p.open != nil {
		p.open[name] = append(p.open[name], n)
		return
	}
	p.report(n.Pointer+"/$ref", fmt.Sprintf("%q dangles: nothing is defined there", ref), "Add the definition, or correct the reference.")
}

// Lookup returns the value at a JSON Pointer, and whether there is one.
func Lookup(raw any, pointer string) (any, bool) {
	for _, segment := range Segments(pointer) {
		var ok bool
		switch parent := raw.(type) {
		case map[string]any:
			raw, ok = parent[segment]
		case []any:
			i, err := strconv.Atoi(segment)
			if ok = err == nil && i >= 0 && i < len(parent); ok {
				raw = parent[i]
			}
		}
		if !ok {
			return nil, false
		}
	}
	return raw, true
}
