package tools

import "slices"

// A form is a way to write a TypeScript type.
type form int

const (
	keyword form = iota // such as string or unknown
	literal
	array // a tuple, if it has parts
	object
	union
	intersection
	reference
)

// kinds is a set of JSON types.
type kinds uint8

const (
	strs kinds = 1 << iota
	numbers
	booleans
	arrays
	objects
	nulls
	anyKind = nulls<<1 - 1
)

// A shape is a TypeScript type. Every cycle among shapes passes through a reference.
type shape struct {
	form   form
	kinds  kinds    // that its values may have; for a union, intersection or reference, set by simplify
	text   string   // of a keyword or a literal
	parts  []*shape // the members of a union or an intersection, or the leading items of an array
	least  int      // how many of an array's parts must be present
	fields []field
	rest   *shape // the other items of an array, or the values of the other keys that an object allows
	target *declaration

	closed  bool   // the object forbids the keys that it does not mention
	partial bool   // rest does not bind the keys that an intersection adds
	keys    *shape // the object's propertyNames
	index   *shape // the value of the object's index signature

	simple bool
}

// A field is a key of an object.
type field struct {
	key, doc             string
	required, deprecated bool
	shape                *shape
}

// A declaration is a schema that has a name, or that a $ref points to.
type declaration struct {
	place
	name, doc  string
	hint       string // the name that it gets if it needs one
	deprecated bool
	shape      *shape
}

// A place is a JSON Pointer into one schema of one tool.
type place struct{ file, pointer string }

func unknown() *shape { return &shape{text: "unknown", kinds: anyKind} }
func never() *shape   { return &shape{text: "never"} }
func null() *shape    { return &shape{text: "null", kinds: nulls} }

func anyOf(parts ...*shape) *shape { return &shape{form: union, parts: parts} }
func allOf(parts ...*shape) *shape { return &shape{form: intersection, parts: parts} }

func (s *shape) is(word string) bool { return s.form == keyword && s.text == word }

// resolve follows references.
func (s *shape) resolve() *shape {
	for s.form == reference {
		s = s.target.shape
	}
	return s
}

// each visits the shapes that are written inside s, with the word that each adds to a name.
func (s *shape) each(visit func(step string, part *shape)) {
	step := ""
	if s.form == array {
		step = "Item"
	}
	for _, part := range s.parts {
		visit(step, part)
	}
	for _, f := range s.fields {
		visit(f.key, f.shape)
	}
	if s.form == array && s.rest != nil {
		visit(step, s.rest)
	}
	if s.keys != nil {
		visit("Key", s.keys)
	}
	if s.index != nil {
		visit("Value", s.index)
	}
}

// onlyKinds reports whether s says nothing but which JSON types its values have.
func (s *shape) onlyKinds() bool {
	switch s.form {
	case keyword:
		return true
	case array:
		return len(s.parts) == 0 && s.rest != nil && s.rest.is("unknown")
	case object:
		return len(s.fields) == 0 && s.rest == nil && s.keys == nil
	case union:
		return !slices.ContainsFunc(s.parts, func(part *shape) bool { return !part.onlyKinds() })
	default:
		return false
	}
}
