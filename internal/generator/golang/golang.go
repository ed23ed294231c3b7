// Package golang emits the messages and types of a model as Go.
package golang

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"slices"
	"strings"
	"sync"

	"github.com/dave/jennifer/jen"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/naming"
	"github.com/synapsegen/synapsegen/internal/generator/prose"
)

type emitter struct {
	model *model.Model
	roles map[*model.Type]string
	files map[string]*jen.File
}

func newEmitter(m *model.Model, pkg string) *emitter {
	e := &emitter{model: m, roles: prose.Roles(m), files: map[string]*jen.File{}}
	for _, name := range []string{"protocol.go", "methods.go", "requests.go", "notifications.go", "types.go", "enums.go", "unions.go"} {
		e.files[name] = jen.NewFile(pkg)
	}
	return e
}

// Emit returns the files that depend on the spec, by name. Every spec gives the same names, so a file may declare nothing.
func Emit(m *model.Model, pkg string) (map[string][]byte, error) {
	e := newEmitter(m, pkg)
	e.protocol(e.files["protocol.go"])
	e.methodConstants(e.files["methods.go"], func(msg *model.Message) string {
		return fmt.Sprintf("the method of [%s], sent %s", msg.Type.Name, prose.Sender(msg.Direction))
	})
	e.methodTable(e.files["methods.go"])

	// A message's own params and result stand beside it.
	placed := map[*model.Type]bool{}
	for _, msg := range m.Messages {
		f := e.files[msg.Kind()+"s.go"]
		e.message(f, msg)
		placed[msg.Type] = true
		for _, t := range []*model.Type{msg.Params, msg.Result} {
			if e.roles[t] != "" && t != nil && t.Name != "" && !placed[t] && t.Kind != model.Union && t.Kind != model.Frame {
				placed[t] = true
				e.declare(f, t)
			}
		}
	}
	e.types(slices.DeleteFunc(slices.Clone(m.Types), func(t *model.Type) bool { return placed[t] }))
	return render(e.files)
}

// types declares each type in the file for its kind.
func (e *emitter) types(types []*model.Type) {
	var unions []*model.Type
	for _, t := range types {
		switch {
		case t.Kind == model.Union:
			unions = append(unions, t)
		case t.Resolve().Kind == model.Enum:
			e.declare(e.files["enums.go"], t)
		case t.Name != "RequestID": // the fixed code has it
			e.declare(e.files["types.go"], t)
		}
	}
	e.unions(e.files["unions.go"], unions)
}

// render formats the files side by side, which is most of the time that generating takes.
func render(files map[string]*jen.File) (map[string][]byte, error) {
	var (
		wg   sync.WaitGroup
		mu   sync.Mutex
		errs []error
	)
	out := map[string][]byte{}
	for name, f := range files {
		wg.Go(func() {
			var b bytes.Buffer
			f.NoFormat = true // its error would quote the whole file
			err := f.Render(&b)
			source, formatErr := format.Source(b.Bytes())
			mu.Lock()
			defer mu.Unlock()
			if out[name], err = source, errors.Join(err, formatErr); err != nil {
				errs = append(errs, fmt.Errorf("synapsegen has a bug: the %s that it made is not Go: %w", name, err))
			}
		})
	}
	wg.Wait()
	return out, errors.Join(errs...)
}

func comment(g *jen.Group, paragraphs ...string) {
	for _, line := range commentLines(paragraphs...) {
		g.Comment(line)
	}
}

// commentLines returns paragraphs as line comments. The space after the slashes keeps text from
// being a directive; "+build" is the one directive that allows the space.
func commentLines(paragraphs ...string) []string {
	lines := prose.Lines(paragraphs...)
	for i, line := range lines {
		if strings.HasPrefix(line, "+build") {
			line = `\` + line
		}
		lines[i] = strings.TrimSpace("// " + line)
	}
	return lines
}

// document starts a declaration's comment with its name, as Go readers expect.
func (e *emitter) document(f *jen.File, t *model.Type, more ...string) {
	lead, doc := e.roles[t], t.Doc
	article, _, _ := strings.Cut(doc, " ")
	switch {
	case t.Kind != model.Frame && strings.Contains(" A An The One What How Whose Whether ", " "+article+" "):
		lead, doc = strings.ToLower(doc[:1])+doc[1:], ""
	case lead != "":
		lead += "."
	case t.Kind == model.Alias:
		lead = "another name for [" + t.Elem.String() + "]."
	default:
		lead = "the spec's " + t.Definition() + "."
	}
	f.Line()
	comment(f.Group, append(append([]string{t.Name + " is " + lead, doc}, more...), deprecation(t.Deprecated))...)
}

func deprecation(deprecated bool) string {
	if deprecated {
		return "Deprecated: the spec says so."
	}
	return ""
}

func (e *emitter) protocol(f *jen.File) {
	for _, c := range e.model.Constants {
		f.Line()
		comment(f.Group, c.Name+" is "+strings.ToLower(c.Doc[:1])+c.Doc[1:])
		f.Const().Id(c.Name).Op("=").Lit(c.Value)
	}
}

func (e *emitter) methodConstants(f *jen.File, describe func(*model.Message) string) {
	if len(e.model.Messages) > 0 {
		comment(f.Group, "The methods of the spec.")
		f.Const().DefsFunc(func(g *jen.Group) {
			for _, m := range e.model.Messages {
				comment(g, m.Const+" is "+describe(m)+".")
				g.Id(m.Const).Id("Method").Op("=").Lit(m.Method)
			}
		})
	}
}

func (e *emitter) methodTable(f *jen.File) {
	f.Line().Var().Id("methods").Op("=").Map(jen.Id("Method")).Id("methodInfo").CustomFunc(onePerLine, func(g *jen.Group) {
		for _, m := range e.model.Messages {
			direction := "Unknown"
			if m.Direction != "" {
				direction = naming.Suffix(string(m.Direction))
			}
			g.Id(m.Const).Op(":").Values(jen.Id("Kind"+naming.Suffix(m.Kind())), jen.Id("Direction"+direction), nilPointer(m.Type.Name))
		}
	})
}

var onePerLine = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}

func nilPointer(name string) *jen.Statement { return jen.Parens(jen.Op("*").Id(name)).Call(jen.Nil()) }

// method adds a method whose body is one return statement, on one line.
func method(f *jen.File, doc string, signature *jen.Statement, result jen.Code) {
	f.Line()
	comment(f.Group, doc)
	f.Func().Add(signature).Op("{").Return(result).Op("}")
}

func (e *emitter) message(f *jen.File, m *model.Message) {
	name := m.Type.Name
	e.document(f, m.Type)
	f.Type().Id(name).StructFunc(func(g *jen.Group) {
		g.Id("envelope")
		if m.Request {
			g.Id("ID").Id("RequestID").Add(structTag("id", true, "0"))
		}
		params := &model.Field{Key: "params", Type: m.Params, Required: m.ParamsRequired, Recursive: m.Recursive}
		g.Id("Params").Add(fieldType(params), structTag("params", !params.Required, ""))
		g.Id("Extra").Id("RawObject").Add(skipTag())
	})
	receiver := func() *jen.Statement { return jen.Params(jen.Id("v").Op("*").Id(name)) }
	method(f, "Method returns ["+m.Const+"].", jen.Params(jen.Op("*").Id(name)).Id("Method").Params().Id("Method"), jen.Id(m.Const))
	if m.Request {
		method(f, "RequestID returns v.ID.", receiver().Id("RequestID").Params().Id("RequestID"), jen.Id("v").Dot("ID"))
		f.Line()
		comment(f.Group, "Reply returns the response that answers v with result.")
		f.Func().Add(receiver()).Id("Reply").Params(jen.Id("result").Add(typeOf(m.Result))).Params(jen.Op("*").Id("Response"), jen.Error()).
			Block(jen.Return(jen.Id("reply").Call(jen.Id("v").Dot("ID"), jen.Id("result"))))
		f.Line()
		comment(f.Group, "DecodeResult reads the response to this kind of request.")
		f.Func().Params(jen.Op("*").Id(name)).Id("DecodeResult").Params(jen.Id("response").Op("*").Id("Response")).
			Params(jen.Op("*").Add(typeOf(m.Result)), jen.Error()).
			Block(jen.Return(jen.Id("decodeResult").Types(typeOf(m.Result)).Call(jen.Id("response"))))
	}
	codec(f, name)
}

// codec makes encoding/json hand a type to the fixed code.
func codec(f *jen.File, name string) {
	marshaler(f, name)
	method(f, "UnmarshalJSON implements json.Unmarshaler.",
		jen.Params(jen.Id("v").Op("*").Id(name)).Id("UnmarshalJSON").Params(jen.Id("data").Index().Byte()).Error(),
		jen.Id("Unmarshal").Call(jen.Id("data"), jen.Id("v")))
}

func marshaler(f *jen.File, name string) {
	method(f, "MarshalJSON implements json.Marshaler.",
		jen.Params(jen.Id("v").Id(name)).Id("MarshalJSON").Params().Params(jen.Index().Byte(), jen.Error()),
		jen.Id("marshal").Call(jen.Op("&").Id("v")))
}
