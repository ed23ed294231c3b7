package golang

import (
	"fmt"
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/prose"
)

// Used returns the types with these names and the named types that they hold, in the model's order.
func Used(m *model.Model, names []string) []*model.Type {
	used := map[*model.Type]bool{}
	var visit func(*model.Type)
	visit = func(t *model.Type) {
		if t == nil || used[t] {
			return
		}
		used[t] = true
		visit(t.Key)
		visit(t.Elem)
		for _, field := range t.Fields {
			if field.Name != "" {
				visit(field.Type)
			}
		}
		for _, variant := range variants(t) {
			visit(variant)
		}
	}
	for _, name := range names {
		visit(m.Type(name))
	}
	return slices.DeleteFunc(slices.Clone(m.Types), func(t *model.Type) bool { return !used[t] })
}

// EmitSubset is [Emit] for these types alone, none of which may be a message. Of the messages, it
// gives only the method constants.
func EmitSubset(m *model.Model, pkg string, types []*model.Type) (map[string][]byte, error) {
	e := newEmitter(m, pkg)
	e.protocol(e.files["protocol.go"])
	e.methodConstants(e.files["methods.go"], func(msg *model.Message) string {
		return fmt.Sprintf("a %s, sent %s", msg.Kind(), prose.Sender(msg.Direction))
	})
	e.types(types)
	return render(e.files)
}
