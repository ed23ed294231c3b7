package tools

import (
	"fmt"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/typescript"
)

// String writes each declaration after a blank line.
func (f *file) String() string {
	var b strings.Builder
	for _, d := range f.declarations {
		b.WriteString("\n" + typescript.Comment("", d.deprecated, d.doc))
		if owner := f.owner(d.shape); owner != nil && owner != d {
			fmt.Fprintf(&b, "export type %s = %s;\n", d.name, owner.name)
			continue
		}
		body := f.spell(d.shape, "")
		switch {
		// An inline object is assignable to an index signature, and an interface is not.
		case len(d.shape.fields) > 0 && !f.unnamed[f.of(d.shape)]:
			fmt.Fprintf(&b, "export interface %s %s\n", d.name, body)
		case d.shape.form == union && len(body) > lineWidth && !strings.Contains(body, "\n"):
			fmt.Fprintf(&b, "export type %s =\n  | %s;\n", d.name, strings.Join(f.members(d.shape, ""), "\n  | "))
		default:
			fmt.Fprintf(&b, "export type %s = %s;\n", d.name, body)
		}
	}
	return b.String()
}

// owner returns the declaration in which a shape is written, if it has one.
func (f *file) owner(s *shape) *declaration {
	if !f.large(s) {
		return nil
	}
	return f.owners[f.of(s)]
}

// use returns a shape's name, or spells it out on lines that start with indent.
func (f *file) use(s *shape, indent string) string {
	if owner := f.owner(s); owner != nil {
		return owner.name
	}
	return f.spell(s, indent)
}

// operand is use, with parentheses around a union or an intersection.
func (f *file) operand(s *shape, indent string) string {
	if (s.form == union || s.form == intersection) && f.owner(s) == nil && len(f.distinct(s).parts) > 1 {
		return "(" + f.spell(s, indent) + ")"
	}
	return f.use(s, indent)
}

// spell avoids Record and Array, through which tsc does not let an alias refer to itself.
func (f *file) spell(s *shape, indent string) string {
	switch s.form {
	case reference:
		if owner := f.owner(s.target.shape); owner != nil {
			return owner.name
		} else if s.target.name == "" {
			return s.target.shape.text
		}
		return s.target.name
	case union:
		return strings.Join(f.members(s, indent), " | ")
	case intersection:
		return strings.Join(f.members(s, indent), " & ")
	case array:
		return f.array(s, indent)
	case object:
		return f.object(s, indent)
	default:
		return s.text
	}
}

func (f *file) members(s *shape, indent string) (written []string) {
	for _, part := range f.distinct(s).parts {
		written = append(written, f.operand(part, indent))
	}
	return written
}

func (f *file) array(s *shape, indent string) string {
	if len(s.parts) == 0 && s.rest != nil {
		return f.operand(s.rest, indent) + "[]"
	}
	var items []string
	for i, part := range s.parts {
		if i < s.least {
			items = append(items, f.use(part, indent))
		} else {
			items = append(items, f.operand(part, indent)+"?")
		}
	}
	if s.rest != nil {
		items = append(items, "..."+f.operand(s.rest, indent)+"[]")
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (f *file) object(s *shape, indent string) string {
	switch {
	case s.keys != nil:
		return fmt.Sprintf("{ [key in %s]?: %s }", f.use(s.keys, indent), f.use(s.index, indent))
	case len(s.fields) == 0:
		return "{ [key: string]: " + f.use(s.index, indent) + " }"
	}
	var b strings.Builder
	inner := indent + "  "
	for _, member := range s.fields {
		key := typescript.Key(member.key)
		if !member.required {
			key += "?"
		}
		fmt.Fprintf(&b, "%s%s%s: %s;\n", typescript.Comment(inner, member.deprecated, member.doc), inner, key, f.use(member.shape, inner))
	}
	if s.index != nil {
		fmt.Fprintf(&b, "%s[key: string]: %s;\n", inner, f.use(s.index, inner))
	}
	return "{\n" + b.String() + indent + "}"
}
