// Package typescript emits the messages and types of a model as TypeScript.
package typescript

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/prose"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Types declares every named type.
func Types(m *model.Model) string {
	var b strings.Builder
	roles := prose.Roles(m)
	for _, t := range m.Types {
		role := roles[t]
		if role != "" && (t.Doc == "" || t.Kind == model.Frame) {
			role = strings.ToUpper(role[:1]) + role[1:] + "."
		} else {
			role = ""
		}
		b.WriteString("\n" + Comment("", t.Deprecated, role, t.Doc))
		body := Printer{}.spell(t)
		switch {
		case t.Kind == model.Struct || t.Kind == model.Frame:
			fmt.Fprintf(&b, "export interface %s %s\n", t.Name, body)
		case len(body) > 80 && (t.Kind == model.Enum || t.Kind == model.Union) && !strings.Contains(body, "\n"):
			fmt.Fprintf(&b, "export type %s =\n  | %s;\n", t.Name, strings.Join(Printer{}.choices(t), "\n  | "))
		default:
			fmt.Fprintf(&b, "export type %s = %s;\n", t.Name, body)
		}
	}
	return strings.TrimPrefix(b.String(), "\n")
}

// A Printer writes type expressions.
type Printer struct {
	Namespace string // goes before each name, with its dot
}

// Type returns t's name, or spells it out.
func (p Printer) Type(t *model.Type) string {
	if t.Name != "" {
		return p.Namespace + t.Name
	}
	return p.spell(t)
}

// spell avoids Record and Array, which a definition in the same file could shadow.
func (p Printer) spell(t *model.Type) string {
	if choices := p.choices(t); choices != nil {
		return strings.Join(choices, " | ")
	}
	switch t.Kind {
	case model.Any:
		return "unknown"
	case model.Integer:
		return "number"
	case model.Empty:
		return "{ [key: string]: never }"
	case model.Alias:
		return p.Type(t.Elem)
	case model.List:
		if t.Elem.Name == "" && len(t.Elem.Values) != 1 && p.isChoice(t.Elem) {
			return "(" + p.Type(t.Elem) + ")[]"
		}
		return p.Type(t.Elem) + "[]"
	case model.Map:
		if t.Key != nil {
			return fmt.Sprintf("{ [key in %s]?: %s }", p.Type(t.Key), p.Type(t.Elem))
		}
		return "{ [key: string]: " + p.Type(t.Elem) + " }"
	case model.Struct:
		return p.object(t)
	case model.Frame:
		m := t.Message
		return fmt.Sprintf("{\n  method: %s;\n  params%s: %s;\n}", Quote(m.Method), optional(!m.ParamsRequired), p.Type(m.Params))
	default:
		return string(t.Kind)
	}
}

func (Printer) isChoice(t *model.Type) bool {
	return t.Kind != model.Alias && t.Values != nil || t.Kind == model.ID || t.Kind == model.Nullable || t.Kind == model.Union
}

// choices returns the alternatives of a type that TypeScript writes with |, or nil.
func (p Printer) choices(t *model.Type) []string {
	switch {
	case !p.isChoice(t):
		return nil
	case t.Kind == model.ID:
		return []string{"string", "number"}
	case t.Kind == model.Nullable:
		return []string{p.Type(t.Elem), "null"}
	}
	var choices []string
	for _, member := range t.Members {
		choices = append(choices, p.Type(member))
	}
	for _, value := range t.Values {
		if t.Kind == model.Enum {
			value.Text = Quote(value.Text)
		}
		choices = append(choices, value.Text)
	}
	return slices.Compact(choices)
}

func (p Printer) object(t *model.Type) string {
	var b strings.Builder
	const indent = "  "
	for _, f := range t.Fields {
		b.WriteString(Comment(indent, f.Deprecated, f.Doc))
		fmt.Fprintf(&b, "%s%s%s: %s;\n", indent, Key(f.Key), optional(!f.Required || f.Default != ""), p.Type(f.Type))
	}
	switch {
	case t.Extensible || t.Elem != nil: // an index signature must admit the fields' own types too
		b.WriteString(indent + "[key: string]: unknown;\n")
	case len(t.Fields) == 0:
		b.WriteString(indent + "[key: string]: never;\n")
	}
	return "{\n" + b.String() + "}"
}

func optional(is bool) string {
	if is {
		return "?"
	}
	return ""
}

// Quote returns a string literal that is also safe inside a <script> element.
func Quote(s string) string {
	text, _ := json.Marshal(s)
	return problem.Escape(string(text))
}

var identifier = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)

// Key returns a key as it is written in an object type or literal.
func Key(key string) string {
	if identifier.MatchString(key) {
		return key
	}
	return Quote(key)
}

// escapeForComment breaks what would end a comment or a <script>, or instruct the compiler.
var escapeForComment = strings.NewReplacer("*/", `*\/`, "</", `<\/`, "<!--", `<\!--`, "@ts-", `@\ts-`, "@internal", `@\internal`)

// Comment returns paragraphs as a doc comment, or nothing if they are empty.
func Comment(indent string, deprecated bool, paragraphs ...string) string {
	lines := prose.Lines(paragraphs...)
	for i := range lines {
		lines[i] = escapeForComment.Replace(lines[i])
	}
	if deprecated {
		lines = append(lines, "@deprecated")
	}
	switch len(lines) {
	case 0:
		return ""
	case 1:
		return indent + "/** " + lines[0] + " */\n"
	}
	text := indent + "/**\n"
	for _, line := range lines {
		text += strings.TrimRight(indent+" * "+line, " ") + "\n"
	}
	return text + indent + " */\n"
}
