package bind

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/likely"
	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/protocol"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/jsonfile"
)

// Each lookup that fails goes on with the likely successor, so that one run reports every loss.

// before returns the same templates bound to the built-in spec.
func (b *Binder) before() *Binder {
	if b.baseline == nil {
		return New(&model.Model{}, b.renames, nil)
	}
	return b.baseline()
}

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

// newOnes returns the items of a list that the baseline does not have.
func newOnes[T any](list []T, known func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), known)
}

func (b *Binder) message(method string, way protocol.Direction, request bool, params, result string) string {
	m := b.model.Message(b.apply(method, method))
	if m == nil {
		successor, before := "", b.before().model
		if old := before.Message(method); old != nil {
			candidates := newOnes(b.model.Messages, func(c *model.Message) bool { return before.Message(c.Method) != nil })
			if m, _ = likely.Best(old, candidates, likely.Message, likely.Possible); m != nil {
				successor = m.Method
			}
		}
		if b.lose("method", method, successor); m == nil {
			return ""
		}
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
	if !m.ResultUnknown || label == "" || len(b.before().first(label).Fields) == 0 {
		return m.Result
	}
	return b.lostType(label)
}

func (b *Binder) definition(name string, sent bool) {
	t := b.model.Type(b.apply(name, name))
	if t == nil {
		t = b.lostType(name)
	}
	b.payload(name, t, sent)
}

func (b *Binder) lostType(label string) *model.Type {
	before := b.before()
	candidates := newOnes(b.model.Types, func(c *model.Type) bool { return before.model.Type(c.Name) != nil })
	t, found := likely.Best(before.first(label), candidates, likely.Type, likely.Sure/2)
	if !found {
		b.lose("type", label, "")
		return nil
	}
	b.lose("type", label, t.Name)
	return t
}

// renamed applies a flag that names the type by its label or by its name in the new spec.
func (b *Binder) renamed(label string, t *model.Type, name string) (key, current string) {
	key = label + "." + name
	if other := t.Name + "." + name; b.renames[key] == "" && b.renames[other] != "" {
		key = other
	}
	return key, b.apply(key, name)
}

// field finds a field in every type that has its label. It returns the first.
func (b *Binder) field(path, want string, sends bool) (found *model.Field) {
	label, name, _ := strings.Cut(path, ".")
	for _, t := range b.types[label] {
		key, current := b.renamed(label, t, name)
		f := t.Field(current)
		if f == nil || f.Forbidden() {
			if f = b.lostField(label, name, key, t); f == nil {
				continue
			}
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

func (b *Binder) lostField(label, name, key string, t *model.Type) *model.Field {
	was := b.before().first(label)
	candidates := newOnes(t.Fields, func(c *model.Field) bool { return was.Field(c.Key) != nil })
	var f *model.Field
	if old := was.Field(name); old != nil {
		f, _ = likely.Best(old, candidates, likely.Field, likely.Possible)
	}
	switch i := slices.IndexFunc(b.types[label], func(other *model.Type) bool { return other.Field(b.apply(key, name)) != nil }); {
	case i >= 0 && b.types[label][i] != t:
		b.fail(key, fmt.Sprintf("the schema's copies of %s disagree: %s has the field %s, and %s does not", label, b.types[label][i].Pointer, b.apply(key, name), t.Pointer), "The schema inlines this type in several places. Rename the field in all of them.")
	case f == nil:
		b.lose("field", key, "")
	default:
		b.lose("field", key, f.Key)
	}
	return f
}

// variant finds a union's member by its name or, failing that, by its tag.
func (b *Binder) variant(union, label, tag string) {
	for _, t := range b.types[union] {
		i := slices.IndexFunc(t.Members, func(m *model.Type) bool { return m.Name == b.apply(label, label) })
		if i < 0 {
			i = slices.IndexFunc(t.Members, func(m *model.Type) bool {
				return slices.ContainsFunc(m.Resolve().Fields, func(f *model.Field) bool { return f.Fixed == string(jsonfile.Encode(tag)) })
			})
		}
		if i >= 0 {
			b.label(label, t.Members[i], true)
		} else if successor := b.lostType(label); successor != nil {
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
	is := func(text string) func(model.Value) bool { return func(v model.Value) bool { return v.Text == text } }
	for _, t := range b.types[label] {
		var key string
		if key, text = b.renamed(label, t, name); slices.ContainsFunc(t.Values, is(text)) {
			continue
		}
		was := b.before().first(label)
		candidates := newOnes(t.Values, func(c model.Value) bool { return slices.ContainsFunc(was.Values, is(c.Text)) })
		successor, _ := likely.Best(model.Value{Value: schema.Value{Text: name}}, candidates, likely.Value(was, t), likely.Possible)
		b.lose("value", key, successor.Text)
	}
	return text
}
