package golang

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

func typeOf(t *model.Type) *jen.Statement {
	if t.Name != "" {
		return jen.Id(t.Name)
	}
	return spell(t)
}

// spell returns the type behind t's name.
func spell(t *model.Type) *jen.Statement {
	switch t.Kind {
	case model.Boolean:
		return jen.Bool()
	case model.Integer:
		return jen.Int64()
	case model.Number:
		return jen.Float64()
	case model.String, model.Enum:
		return jen.String()
	case model.ID:
		return jen.Id("RequestID")
	case model.Empty:
		return jen.Id("Empty")
	case model.Null:
		return jen.Id("Null")
	case model.List:
		return jen.Index().Add(typeOf(t.Elem))
	case model.Map:
		return mapOf(t.Key, t.Elem)
	case model.Nullable:
		return jen.Id("Nullable").Types(typeOf(t.Elem))
	case model.Alias:
		return typeOf(t.Elem)
	default:
		return jen.Qual("encoding/json", "RawMessage")
	}
}

func mapOf(key, elem *model.Type) *jen.Statement {
	switch {
	case key != nil:
		return jen.Map(typeOf(key)).Add(typeOf(elem))
	case elem == nil || elem.Kind == model.Any:
		return jen.Id("RawObject")
	}
	return jen.Map(jen.String()).Add(typeOf(elem))
}

// IsPointer reports whether a field is a pointer in Go: if nil must be free to mean absent, or if
// its owner would otherwise contain itself.
func IsPointer(f *model.Field) bool {
	if slices.Contains([]model.Kind{model.Any, model.List, model.Map, model.Union}, f.Type.Resolve().Kind) {
		return false
	}
	return !f.Required || f.Default != "" || f.Recursive
}

func fieldType(f *model.Field) *jen.Statement {
	if IsPointer(f) {
		return jen.Op("*").Add(typeOf(f.Type))
	}
	return typeOf(f.Type)
}

// jsonForZero returns the JSON to write for a field of owner that was left zero.
func (e *emitter) jsonForZero(owner *model.Type, f *model.Field) string {
	switch t := f.Type.Resolve(); {
	case !f.Required || f.Default != "":
		return f.Default
	case t.Kind == model.Enum && len(t.Values) == 1:
		return string(jsonfile.Encode(t.Values[0].Text))
	case t.Kind == model.List && e.isResult(owner):
		return "[]" // a list with a default also takes the null that Go's MCP libraries write for nil
	}
	return ""
}

func (e *emitter) isResult(t *model.Type) bool {
	return slices.ContainsFunc(e.model.Messages, func(m *model.Message) bool { return m.Result != nil && m.Result.Resolve() == t })
}

var plainKey = regexp.MustCompile(`^[\w$@][\w$@./:-]*$`)

func structTag(key string, optional bool, fallback string) *jen.Statement {
	name, rest := key, ""
	if !plainKey.MatchString(key) {
		name, rest = "", " key:"+strconv.Quote(key)
	}
	if optional {
		name += ",omitzero"
	}
	if fallback != "" {
		rest += " default:" + strconv.Quote(fallback)
	}
	return literal("json:" + strconv.Quote(name) + rest)
}

func skipTag() *jen.Statement { return literal(`json:"-"`) }

// literal prefers a raw string, in which JSON stays readable.
func literal(s string) *jen.Statement {
	if strconv.CanBackquote(s) && !strings.ContainsFunc(s, problem.IsInvisible) {
		return jen.Op("`" + s + "`")
	}
	return jen.Lit(s)
}

func (e *emitter) declare(f *jen.File, t *model.Type) {
	switch t.Kind {
	case model.Struct:
		e.structure(f, t)
	case model.Enum:
		e.document(f, t, "A value that the spec does not list is kept as it is.")
		f.Type().Id(t.Name).String()
		constants(f, t)
		declareKnown(f, t)
	case model.List, model.Map:
		e.document(f, t)
		f.Type().Id(t.Name).Add(spell(t))
		codec(f, t.Name)
	case model.Boolean, model.Integer, model.Number, model.String:
		e.document(f, t)
		f.Type().Id(t.Name).Add(spell(t))
	default:
		e.document(f, t)
		f.Type().Id(t.Name).Op("=").Add(spell(t))
		constants(f, t)
	}
}

func (e *emitter) structure(f *jen.File, t *model.Type) {
	var tags []jen.Code
	var notes []string
	for _, field := range t.Fields {
		if field.Fixed != "" {
			tags = append(tags, jen.Lit(field.Key).Op(":").Add(literal(field.Fixed)))
			notes = append(notes, fmt.Sprintf("Its %q is always %s.", field.Key, field.Fixed))
		}
	}
	e.document(f, t, strings.Join(notes, " "))
	f.Type().Id(t.Name).StructFunc(func(g *jen.Group) {
		if slices.ContainsFunc(t.Fields, func(field *model.Field) bool { return field.Name != "" && e.jsonForZero(t, field) != "" }) {
			g.Id("asDecoded")
		}
		for _, field := range t.Fields {
			if field.Name != "" {
				comment(g, field.Doc, deprecation(field.Deprecated))
				g.Id(field.Name).Add(fieldType(field), structTag(field.Key, !field.Required || field.Default != "", e.jsonForZero(t, field)))
			}
		}
		g.Id("Extra").Add(mapOf(nil, t.Elem), skipTag())
	})
	if tags != nil {
		method(f, "", jen.Params(jen.Op("*").Id(t.Name)).Id("tags").Params().Id("tags"), jen.Id("tags").Values(tags...))
	}
	codec(f, t.Name)
}

func constants(f *jen.File, t *model.Type) {
	if len(t.Values) == 0 {
		return
	}
	f.Line()
	comment(f.Group, "The values of ["+t.Name+"].")
	f.Const().DefsFunc(func(g *jen.Group) {
		for _, value := range t.Values {
			comment(g, value.Doc)
			g.Id(value.Name).Id(t.Name).Op("=").Lit(value.Text)
		}
	})
}

func declareKnown(f *jen.File, t *model.Type) {
	f.Line()
	comment(f.Group, "Known reports whether the spec lists v.")
	f.Func().Params(jen.Id("v").Id(t.Name)).Id("Known").Params().Bool().Block(
		jen.Switch(jen.Id("v")).Block(jen.CaseFunc(func(g *jen.Group) {
			for i, value := range t.Values {
				if i > 0 && len(t.Values) > 3 {
					g.Line().Id(value.Name)
				} else {
					g.Id(value.Name)
				}
			}
		}).Block(jen.Return(jen.True()))),
		jen.Return(jen.False()),
	)
}

// unions declares each union as an interface that only its variants satisfy.
func (e *emitter) unions(f *jen.File, unions []*model.Type) {
	var table []jen.Code
	for _, t := range unions {
		unknown, marker := "Unknown"+t.Name, "is"+t.Name
		var links []string
		var receivers, zeros []jen.Code
		for _, variant := range variants(t) {
			receiver, link, zero := jen.Id(variant.Name), variant.Name, jen.Op("*").New(jen.Id(variant.Name))
			if variant.Kind == model.Struct || variant.Kind == model.Frame {
				receiver, link, zero = jen.Op("*").Id(variant.Name), "*"+link, nilPointer(variant.Name)
			}
			receivers, links, zeros = append(receivers, receiver), append(links, "["+link+"]"), append(zeros, zero)
		}
		e.document(f, t, fmt.Sprintf("It holds one of %s or [%s].", strings.Join(links, ", "), unknown))
		f.Type().Id(t.Name).Interface(jen.Id(marker).Params())
		f.Line()
		for _, receiver := range append(receivers, jen.Id(unknown)) {
			f.Func().Params(receiver).Id(marker).Params().Block()
		}
		f.Line()
		comment(f.Group, fmt.Sprintf("%s is the JSON of a [%s] that the spec does not list.", unknown, t.Name))
		f.Type().Id(unknown).Qual("encoding/json", "RawMessage")
		marshaler(f, unknown)
		table = append(table, nilPointer(t.Name).Op(":").Custom(onePerLine, append(zeros, jen.Id(unknown).Call(jen.Nil()))...))
	}
	f.Line().Var().Id("unions").Op("=").Id("unionTable").Custom(onePerLine, table...)
}

func variants(union *model.Type) []*model.Type {
	var distinct []*model.Type
	for _, member := range union.Members {
		if !slices.Contains(distinct, member.Resolve()) {
			distinct = append(distinct, member.Resolve())
		}
	}
	return distinct
}
