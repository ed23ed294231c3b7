package bind

import (
	"fmt"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/generator/similar"
)

// The successor of a name is what the thing that had it in the built-in spec is called in this one. It
// is the name itself if nothing changed, and "" if the thing is gone.

// before returns the same templates bound to the built-in spec.
func (b *Binder) builtIn() *Binder {
	if b.baseline == nil {
		return &Binder{model: &model.Model{}}
	}
	return b.baseline()
}

func (b *Binder) methodSuccessor(method string) string {
	old := b.builtIn().model.Message(method)
	if old == nil {
		return method
	}
	if b.messages == nil {
		b.messages = similar.Messages(b.builtIn().model.Messages, b.model.Messages)
	}
	if match, ok := b.messages[old]; ok {
		return match.New.Method
	}
	return ""
}

func (b *Binder) fieldSuccessor(was, is *model.Type, key string) string {
	old := was.Field(key)
	if old == nil {
		return key
	}
	b.compared[old] = true
	pair := [2]*model.Type{was, is}
	if b.fields[pair] == nil {
		b.fields[pair] = similar.Fields(was, is)
	}
	if match, ok := b.fields[pair][old]; ok {
		return match.New.Key
	}
	return ""
}

// fieldWithOldType returns the field that has taken on the type which the field with a key has lost, or "".
func fieldWithOldType(was, is *model.Type, key string) string {
	kind := func(f *model.Field) model.Kind {
		if f == nil {
			return ""
		}
		return f.Type.Resolve().Kind
	}
	old := kind(was.Field(key))
	if is.Field(key) == nil || kind(is.Field(key)) == old {
		return ""
	}
	for _, f := range is.Fields {
		if kind(f) == old && kind(was.Field(f.Key)) != old {
			return f.Key
		}
	}
	return ""
}

func (b *Binder) valueSuccessor(was, is *model.Type, text string) string {
	if was.Values == nil {
		return text
	}
	b.comparedValues[enumValue{was, text}] = true
	pair := [2]*model.Type{was, is}
	if b.values[pair] == nil {
		b.values[pair] = similar.Values(was, is)
	}
	return b.values[pair][text].New.Text
}

// resolve returns what to call the thing that a template knows as name: what the flag for key says,
// or else name, if it still means that thing. After a compile error it returns the successor.
func (b *Binder) resolve(kind, key, name, successor string, exists func(string) bool) string {
	_, flagged := b.renames[key]
	current := b.renamed(key, name)
	if !exists(successor) {
		successor = ""
	}
	switch {
	case exists(current) && (flagged || successor == name):
		return current
	case exists(current):
		b.fail(key, fmt.Sprintf("the %s %s now means something else", kind, key), reusedRemedy(key, name, successor))
	default:
		b.reportLost(kind, key, successor)
	}
	return successor
}

func reusedRemedy(key, name, successor string) remedy {
	if successor == "" {
		return offer("What it meant is gone. If it does mean the same, accept that", key, name)
	}
	return offer(fmt.Sprintf("Your own uses of it may still compile, so check them. If it does mean the same, give %s as its new name.\n"+
		"Its likely successor is %s. Accept that", name, successor), key, successor)
}

// checkReuse reports the names that no template uses, and that have passed to something else. A
// name that is gone breaks the user's build, but these would not.
func (b *Binder) checkReuse() {
	check := func(kind, key, name, successor string, at schema.Place, exists func(string) bool) {
		if exists(name) && successor != name && b.faults[key] == nil {
			b.at, b.outputs = site{at.File, at.Pointer}, []string{"your own code"}
			b.resolve(kind, key, name, successor, exists)
		}
	}
	for _, old := range b.builtIn().model.Messages {
		if m := b.model.Message(old.Method); m != nil {
			check("method", old.Method, old.Method, b.methodSuccessor(old.Method), m.Type.Place, b.hasMethod)
		}
	}
	for _, was := range b.builtIn().model.Types {
		is := b.model.Type(was.Name)
		for _, old := range was.Fields {
			if is != nil && hasField(is)(old.Key) && !old.Forbidden() && !b.compared[old] {
				check("field", was.Name+"."+old.Key, old.Key, b.fieldSuccessor(was, is.Resolve(), old.Key), is.Field(old.Key).Place, hasField(is))
			}
		}
		for _, old := range was.Values {
			if is != nil && !b.comparedValues[enumValue{was, old.Text}] {
				check("value", was.Name+"."+old.Text, old.Text, b.valueSuccessor(was, is.Resolve(), old.Text), is.Place, hasValue(is.Resolve()))
			}
		}
	}
}
