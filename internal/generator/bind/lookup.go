package bind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/protocol"
	"github.com/synapsegen/synapsegen/internal/generator/rename"
	"github.com/synapsegen/synapsegen/internal/generator/similar"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Each lookup that fails goes on with the likely successor, so that one run reports every loss.

func (b *Binder) label(label string, t *model.Type, sent bool) {
	if label == "" {
		return
	}
	if t = t.Resolve(); !slices.Contains(b.types[label], t) {
		b.types[label] = append(b.types[label], t)
	}
	if sent && b.sent[label] == nil {
		b.sent[label] = &payload{at: b.at, outputs: b.outputs, keys: map[string]bool{}}
	}
}

func (b *Binder) message(method string, way protocol.Direction, request bool, params, result string) string {
	m := b.model.Message(b.resolve("method", method, method, b.methodSuccessor(method), b.hasMethod))
	if m == nil {
		return ""
	}
	switch {
	case m.Request != request:
		b.fail(method, fmt.Sprintf("%s is now a %s", m.Method, m.Kind()), noFlag)
		return ""
	case !m.Direction.Allows(way):
		b.fail(method, fmt.Sprintf("%s now goes %s, and the clients need it %s", m.Method, m.Direction, way), noFlag)
	}
	b.checkDeprecated("method", m.Method, m.Type.Deprecated || m.Type.Schema.Props["method"].Deprecated)
	b.payload(params, m.Params, way == protocol.ViewToHost)
	if request {
		b.payload(result, b.result(m, result), way == protocol.HostToView)
	}
	return b.quote(m.Method)
}

func (b *Binder) payload(label string, t *model.Type, sent bool) {
	switch {
	case t == nil || label == "":
	case fits(t.Resolve(), "object", sent):
		b.checkDeprecated("type", label, t.Deprecated)
		b.label(label, t, sent)
	default:
		b.fail(label, fmt.Sprintf("%s is now %s, and the generated code needs an object", label, t.Resolve().Kind), noFlag)
	}
}

// result notices a result whose name no longer pairs it with its request.
func (b *Binder) result(m *model.Message, label string) *model.Type {
	if !m.ResultUnknown || label == "" || len(b.builtIn().typeLabelled(label).Fields) == 0 {
		return m.Result
	}
	return b.reportLostType(label)
}

func (b *Binder) definition(name string, sent bool) {
	t := b.model.Type(b.typeName(name))
	if t == nil {
		t = b.reportLostType(name)
	}
	b.payload(name, t, sent)
}

// typeName returns what a type is called now. An inlined one keeps its name, since its flag gives a path.
func (b *Binder) typeName(label string) string {
	if strings.Contains(b.renames[label], ".") && slices.Contains(b.model.UsedRenames, label) {
		return label
	}
	return b.renamed(label, label)
}

func (b *Binder) reportLostType(label string) *model.Type {
	before := b.builtIn()
	candidates := slices.DeleteFunc(slices.Clone(b.model.Types), func(c *model.Type) bool { return before.model.Type(c.Name) != nil })
	t, found := similar.Best(before.typeLabelled(label), candidates, similar.Type, similar.Sure/2)
	switch {
	case b.unplaced(label):
	case found:
		b.reportLost("type", label, t.Name)
	default:
		b.reportLost("type", label, "")
	}
	return t
}

// unplaced reports whether the model already asks where an inlined type is. Its flag takes a path, so
// the next run would refuse the name of a type.
func (b *Binder) unplaced(label string) bool {
	return slices.ContainsFunc(b.model.Guesses, func(p problem.Problem) bool {
		advice, _ := problem.AdviceOf(p)
		return advice.Old == label
	})
}

// flagKey returns the old name under which a flag renames a part of a type. The flag may call the
// type by its label or by its name in the new spec.
func (b *Binder) flagKey(label string, t *model.Type, name string) string {
	if other := t.Name + "." + name; b.renames[label+"."+name] == "" && b.renames[other] != "" {
		return other
	}
	return label + "." + name
}

// field finds a field in every type that has its label. It returns the first.
func (b *Binder) field(path, want string, sends bool) (found *model.Field) {
	label, name, _ := strings.Cut(path, ".")
	for _, t := range b.types[label] {
		key := b.flagKey(label, t, name)
		if b.copiesDisagree(label, t, key, cmp.Or(b.renames[key], name)) {
			continue
		}
		was := b.builtIn().typeLabelled(label)
		successor := b.fieldSuccessor(was, t, name)
		if successor == name {
			successor = cmp.Or(fieldWithOldType(was, t, name), name)
		}
		f := t.Field(b.resolve("field", key, name, successor, hasField(t)))
		if f == nil {
			continue
		}
		if sent := b.sent[label]; sends && sent != nil {
			sent.keys[f.Key] = true
		}
		b.checkDeprecated("field", key, f.Deprecated || f.Type.Resolve().Deprecated)
		if !b.expect(f.Type, strings.Fields(want), sends) {
			b.fail(key, fmt.Sprintf("the field %s is now %s, and the generated code needs %s", path, describe(f.Type), want), noFlag)
		}
		if found == nil {
			found = f
		}
	}
	return found
}

// lacksMethod reports whether the spec has neither a method nor a successor to it.
func (b *Binder) lacksMethod(method string) bool {
	return b.model.Message(method) == nil && b.methodSuccessor(method) == "" && b.renames[method] == ""
}

// lacksField reports whether the spec has neither a field nor a successor to it.
func (b *Binder) lacksField(path string) bool {
	label, name, _ := strings.Cut(path, ".")
	t := b.typeLabelled(label)
	return !hasField(t)(name) && b.renames[b.flagKey(label, t, name)] == "" && b.fieldSuccessor(b.builtIn().typeLabelled(label), t, name) == ""
}

func (b *Binder) hasMethod(name string) bool { return b.model.Message(name) != nil }

func hasField(t *model.Type) func(key string) bool {
	return func(key string) bool { return t.Field(key) != nil && !t.Field(key).Forbidden() }
}

func hasValue(t *model.Type) func(text string) bool {
	return func(text string) bool {
		return slices.ContainsFunc(t.Values, func(v model.Value) bool { return v.Text == text })
	}
}

// copiesDisagree reports a field that t lacks and another type with its label has.
func (b *Binder) copiesDisagree(label string, t *model.Type, key, name string) bool {
	i := slices.IndexFunc(b.types[label], func(other *model.Type) bool { return hasField(other)(name) })
	if i < 0 || hasField(t)(name) {
		return false
	}
	other := b.types[label][i]
	b.fail(key, fmt.Sprintf("the schema's copies of %s disagree: %s has the field %s, and %s does not", label, other.Pointer, name, t.Pointer),
		remedy{word: func(t rename.Terms) string {
			return "The schema inlines this type in several places. Rename the field in all of them, or use " + t.GoOnly() + "."
		}})
	return true
}

// variant finds a union's member by its name or, failing that, by its tag.
func (b *Binder) variant(union, label, tag string) {
	for _, t := range b.types[union] {
		i := slices.IndexFunc(t.Members, func(m *model.Type) bool { return m.Name == b.typeName(label) })
		if i < 0 {
			i = slices.IndexFunc(t.Members, func(m *model.Type) bool {
				return slices.ContainsFunc(m.Resolve().Fields, func(f *model.Field) bool { return f.Fixed == string(jsonfile.Encode(tag)) })
			})
		}
		if i >= 0 {
			b.label(label, t.Members[i], true)
		} else if successor := b.reportLostType(label); successor != nil {
			b.label(label, successor, true)
		}
	}
}

// keys labels the enum of a map's keys. A map that takes any key needs no check.
func (b *Binder) keys(of, label string) {
	for _, t := range b.types[of] {
		if t.Key != nil {
			b.label(label, t.Key, false)
		}
	}
}

func (b *Binder) value(path string) string {
	label, name, _ := strings.Cut(path, ".")
	text := name
	for _, t := range b.types[label] {
		key := b.flagKey(label, t, name)
		text = b.resolve("value", key, name, b.valueSuccessor(b.builtIn().typeLabelled(label), t, name), hasValue(t))
		b.checkDeprecated("value", key, slices.ContainsFunc(t.Values, func(v model.Value) bool { return v.Text == text && v.Deprecated }))
	}
	return text
}
