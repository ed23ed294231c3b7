package tools

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/naming"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// A document is the input or output schema of one tool. Each has its own $defs.
type document struct {
	file    string // as warnings name it
	prefix  string // of its names
	summary string // stands in for a missing description
	root    any

	nodes    map[string]any      // each subschema, by pointer
	bases    map[string]*url.URL // the base URI of each subschema
	ids      map[string]string   // the pointer of each $id and anchor, by URI
	refs     []string            // the subschemas that hold a reference
	targets  map[string]string   // where each of those leads, if anywhere
	declared map[string]*declaration
	warnings problem.List
}

// The keywords whose values are schemas: one or a list, or one for each key.
var (
	applicators = strings.Fields(`additionalItems additionalProperties allOf anyOf contains else if items not
		oneOf prefixItems propertyNames then unevaluatedItems unevaluatedProperties`)
	keyedApplicators   = strings.Fields(`$defs definitions dependencies dependentSchemas patternProperties properties`)
	definitionKeywords = []string{"$defs", "definitions"}
)

var (
	escaper = strings.NewReplacer("~", "~0", "/", "~1")
	// Before 2019-09, a $ref replaces whatever stands beside it.
	olderDraft = regexp.MustCompile(`/draft-0\d/`)
)

func newDocument(tool, part string, root any) *document {
	d := &document{
		file:    fmt.Sprintf("tool %q %sSchema", tool, part),
		prefix:  naming.Exported(tool) + naming.Suffix(part),
		summary: fmt.Sprintf("The %s of %s.", part, tool),
		root:    root,
		nodes:   map[string]any{}, bases: map[string]*url.URL{}, ids: map[string]string{},
		targets: map[string]string{}, declared: map[string]*declaration{},
	}
	base := &url.URL{Scheme: "tool", Path: "/"}
	d.ids[base.String()] = "#"
	d.scan("#", root, base)
	d.declare("#")
	for _, keyword := range definitionKeywords {
		for name := range members(members(root)[keyword]) {
			d.declare(child("#", keyword, name))
		}
	}
	for i := 0; i < len(d.refs); i++ { // a target under an unknown keyword can add more
		if target, ok := d.follow(d.refs[i]); ok {
			d.targets[d.refs[i]] = target
			d.declare(target)
		}
	}
	return d
}

func (d *document) warn(pointer, text, remedy string) {
	d.warnings = append(d.warnings, problem.Problem{File: d.file, Place: pointer, Text: text, Remedy: remedy})
}

// giveUp warns of something that cannot be typed, and returns the type that stands in for it.
func (d *document) giveUp(pointer, text string) *shape {
	d.warn(pointer, text, "Its type is unknown in tools.ts.")
	return unknown()
}

// scan records the subschemas at and under a pointer.
func (d *document) scan(pointer string, raw any, base *url.URL) {
	if d.bases[pointer] != nil {
		return
	}
	node := members(raw)
	if id, err := base.Parse(text(node["$id"])); err == nil && text(node["$id"]) != "" {
		if _, taken := d.ids[id.String()]; !taken {
			d.ids[id.String()] = pointer
		}
		base = withFragment(id, "")
	}
	for _, keyword := range []string{"$anchor", "$dynamicAnchor"} {
		if anchor := text(node[keyword]); anchor != "" {
			d.ids[withFragment(base, anchor).String()] = pointer
		}
	}
	d.nodes[pointer], d.bases[pointer] = raw, base
	if refKeyword(node) != "" {
		d.refs = append(d.refs, pointer)
	}
	for _, keyword := range sortedKeys(node) {
		list, isList := node[keyword].([]any)
		switch {
		case slices.Contains(keyedApplicators, keyword):
			for _, key := range sortedKeys(members(node[keyword])) {
				d.scan(child(pointer, keyword, key), members(node[keyword])[key], base)
			}
		case !slices.Contains(applicators, keyword):
		case isList:
			for i, part := range list {
				d.scan(child(pointer, keyword, strconv.Itoa(i)), part, base)
			}
		default:
			d.scan(child(pointer, keyword), node[keyword], base)
		}
	}
}

// refKeyword returns the keyword by which a schema refers to another, if any. A tool's schema is
// one document that nothing extends, so a dynamic reference is read as a plain one.
func refKeyword(node map[string]any) string {
	for _, keyword := range []string{"$ref", "$dynamicRef", "$recursiveRef"} {
		if _, ok := node[keyword].(string); ok {
			return keyword
		}
	}
	return ""
}

// follow returns the pointer that the reference in a subschema leads to.
func (d *document) follow(from string) (string, bool) {
	node := members(d.nodes[from])
	ref := text(node[refKeyword(node)])
	address, fragment, _ := strings.Cut(ref, "#")
	if plain, err := url.PathUnescape(fragment); err == nil {
		fragment = plain
	}
	uri, err := d.bases[from].Parse(address)
	if err != nil || d.ids[uri.String()] == "" {
		d.giveUp(child(from, refKeyword(node)), fmt.Sprintf("%q points outside this schema, and nothing is fetched", ref))
		return "", false
	}
	if target, ok := d.ids[withFragment(uri, fragment).String()]; ok {
		return target, true
	}
	if strings.HasPrefix(fragment, "/") {
		// A schema that was pasted into another still refers to its own root.
		scopes := []string{d.ids[uri.String()], "#"}
		if slices.Contains(definitionKeywords, schema.Segments(fragment)[0]) {
			for i, c := range from + "/" {
				if c == '/' {
					scopes = append(scopes, from[:i])
				}
			}
		}
		for _, scope := range scopes {
			if raw, _ := schema.Lookup(d.nodes[scope], fragment); raw != nil {
				d.scan(scope+fragment, raw, d.bases[scope])
				return scope + fragment, true
			}
		}
	}
	d.giveUp(child(from, refKeyword(node)), fmt.Sprintf("%q dangles: nothing is defined there", ref))
	return "", false
}

// declare makes the subschema at a pointer one that is written once and referred to.
func (d *document) declare(pointer string) *declaration {
	if d.declared[pointer] == nil {
		doc, deprecated := d.describe(pointer)
		if pointer == "#" && doc == "" {
			doc = d.summary
		}
		hint := d.prefix + positionName(pointer)
		d.declared[pointer] = &declaration{place: place{d.file, pointer}, hint: hint, doc: doc, deprecated: deprecated}
	}
	return d.declared[pointer]
}

// describe returns what a subschema says of itself, or else what the one schema that it wraps says.
func (d *document) describe(pointer string) (doc string, deprecated bool) {
	node := members(d.nodes[pointer])
	doc, deprecated = text(node["description"]), node["deprecated"] == true
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		wrapped := slices.DeleteFunc(d.list(pointer, keyword), func(member string) bool { return members(d.nodes[member])["type"] == "null" })
		if doc == "" && len(wrapped) == 1 {
			inner, old := d.describe(wrapped[0])
			doc, deprecated = inner, deprecated || old
		}
	}
	return doc, deprecated
}

// list returns the pointers of the schemas that a keyword lists.
func (d *document) list(pointer, keyword string) []string {
	var pointers []string
	for i := range elements(members(d.nodes[pointer])[keyword]) {
		pointers = append(pointers, child(pointer, keyword, strconv.Itoa(i)))
	}
	return pointers
}

func child(pointer string, keys ...string) string {
	for _, key := range keys {
		pointer += "/" + escaper.Replace(key)
	}
	return pointer
}

func withFragment(uri *url.URL, fragment string) *url.URL {
	changed := *uri
	changed.Fragment, changed.RawFragment = fragment, ""
	return &changed
}

func members(raw any) map[string]any {
	m, _ := raw.(map[string]any)
	return m
}

func elements(raw any) []any {
	list, _ := raw.([]any)
	return list
}

func text(raw any) string {
	s, _ := raw.(string)
	return s
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
