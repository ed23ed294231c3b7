package golang

import (
	"cmp"
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/rename"
)

// toolMeta holds the names that ToolMetaOf and VisibleTo use.
type toolMeta struct {
	Type, Audience  string
	Key, FlatKey    string
	URI, Visibility *model.Field
}

// findToolMeta returns nil if the spec has lost one of the names. That is no error, since the Go
// types alone must generate from any spec: the helpers are left out, and their callers fail to compile.
func findToolMeta(m *model.Model, renames rename.Flags) *toolMeta {
	const label = "ToolMeta"
	t := m.Type(cmp.Or(renames[label], label))
	if t == nil || t.Kind != model.Struct || slices.ContainsFunc(t.Fields, func(f *model.Field) bool { return f.Name == "VisibleTo" }) {
		return nil
	}
	field := func(key string) *model.Field {
		return t.Field(cmp.Or(renames[label+"."+key], renames[t.Name+"."+key], key))
	}
	uri, visibility := field("resourceUri"), field("visibility")
	if uri == nil || visibility == nil || visibility.Type.Resolve().Kind != model.List {
		return nil
	}
	audience := visibility.Type.Resolve().Elem
	if audience.Resolve().Kind != model.Enum {
		return nil
	}
	return &toolMeta{Type: t.Name, Audience: typeName(audience), Key: m.MetaKey, FlatKey: m.FlatResourceKey, URI: uri, Visibility: visibility}
}
