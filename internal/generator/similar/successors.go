package similar

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/naming"
)

// Messages returns what each old message became. A message is its definition as much as its method,
// so one whose method is still there may have become another.
func Messages(old, next []*model.Message) map[*model.Message]Match[*model.Message] {
	method := func(m *model.Message) string { return m.Method }
	definition := func(m *model.Message) string { return m.Type.Name }
	kind := (*model.Message).Kind
	params := func(m *model.Message) string {
		if len(m.Params.Resolve().Fields) == 0 {
			return ""
		}
		return contents(m.Params, depth)
	}
	prose := func(m *model.Message) string {
		docs := []string{m.Type.Schema.Doc} // Type.Doc may be ours, which goes by the method
		for _, f := range m.Params.Resolve().Fields {
			docs = append(docs, f.Doc)
		}
		slices.Sort(docs) // a renamed field changes their order
		return strings.Join(docs, "")
	}
	s := assign(old, next, method)
	s.pair(func(m *model.Message) string { return definition(m) + prose(m) + params(m) })
	s.pairIfWholeSwap(all(kind, prose))
	s.pairIfWholeSwap(all(kind, params))
	s.pair(definition)
	s.pair(method)
	s.pairByScore(kind, Message)
	return result(s, itself)
}

// Fields returns what each field of old became in next, judging by descriptions and types.
func Fields(old, next *model.Type) map[*model.Field]Match[*model.Field] {
	key := func(f *model.Field) string { return "." + f.Key }
	doc := func(f *model.Field) string { return f.Doc }
	typ := func(f *model.Field) string { return shape(f.Type, depth) }
	kind := func(f *model.Field) string { return string(f.Type.Resolve().Kind) }
	telling := func(f *model.Field) string {
		if !distinctive(f.Type) {
			return ""
		}
		return typ(f)
	}
	allButKey := func(f *model.Field) string { return fmt.Sprint(f.Doc, f.Required, contents(f.Type, depth)) }
	a, b := old.Resolve().Fields, next.Resolve().Fields
	s := assign(a, b, key)
	s.pairSameName(func(f *model.Field) string { return f.Doc + typ(f) })
	for j, f := range b { // a deprecated key keeps its meaning, though its description passes to its replacement
		if i, found := s.oldNamed[key(f)]; found && f.Deprecated && !a[i].Deprecated {
			s.link(i, j, true)
		}
	}
	s.pair(all(doc, typ))
	s.pairSameName(doc)
	s.pairIfWholeSwap(all(doc, kind))
	s.pairSameName(telling)
	s.pairIfWholeSwap(telling)
	s.pairIfWholeSwap(allButKey)
	s.pair(key)
	s.pair(all(kind, func(f *model.Field) string { return foldSpelling(f.Key) }))
	s.pair(allButKey)
	s.pairByScore(kind, Field)
	return result(s, itself)
}

// Values returns what each value of old became in next, by its text.
func Values(old, next *model.Type) map[string]Match[model.Value] {
	type placed struct {
		model.Value
		place int
	}
	list := func(t *model.Type) (values []placed) {
		for i, v := range t.Resolve().Values {
			values = append(values, placed{v, i})
		}
		return values
	}
	text := func(v placed) string { return "=" + v.Text }
	doc := func(v placed) string { return v.Doc }
	a, b := list(old), list(next)
	s := assign(a, b, text)
	s.pairSameName(doc)
	s.pairIfWholeSwap(doc)
	s.pairChainsByPlace()
	s.pair(text)
	s.pair(func(v placed) string { return foldSpelling(v.Text) })
	if len(a) == len(b) {
		s.pair(func(v placed) string { return strconv.Itoa(v.place) })
	}
	s.pairByScore(anything, func(v, w placed) float64 {
		return Possible + (naming.Likeness(v.Text, w.Text)+weightIf(v.place == w.place, 0.25))/3
	})
	matches := map[string]Match[model.Value]{}
	for i, match := range s.matches {
		matches[a[i].Text] = Match[model.Value]{match.New.Value, match.Sure}
	}
	return matches
}

// Types returns what each of some named types became, judging by names and then by parts.
func Types(old, next []*model.Type) map[*model.Type]Match[*model.Type] {
	s := assign(old, next, (*model.Type).String)
	s.pair(s.name)
	s.pairByScore(func(t *model.Type) string { return strings.Join(slices.Sorted(maps.Keys(parts(t.Resolve()))), "\x00") }, Type)
	s.pairByScore(anything, Type)
	return result(s, itself)
}

// foldSpelling is the same for fullScreen and full-screen.
func foldSpelling(name string) string { return strings.ToLower(strings.Join(naming.Words(name), "")) }

// depth is how many levels of a type its shape describes.
const depth = 3

// shape describes a definition by its name, and any other type by its contents, since a name that
// comes from a type's position moves with the key.
func shape(t *model.Type, levels int) string {
	if t = t.Resolve(); t.Schema != nil && t.Schema.Name != "" {
		return t.Name
	}
	return contents(t, levels)
}

func contents(t *model.Type, levels int) string {
	if t = t.Resolve(); levels == 0 {
		return string(t.Kind)
	}
	var inside []string
	for _, f := range t.Fields {
		inside = append(inside, f.Key+":"+shape(f.Type, levels-1))
	}
	for _, v := range t.Values {
		inside = append(inside, v.Text)
	}
	for _, member := range t.Members {
		inside = append(inside, shape(member, levels-1))
	}
	if t.Elem != nil {
		inside = append(inside, shape(t.Elem, levels-1))
	}
	slices.Sort(inside)
	return fmt.Sprint(t.Kind, inside)
}

// distinctive reports whether a type says something of its field's meaning, as a plain string does not.
func distinctive(t *model.Type) bool {
	for t.Name == "" && t.Elem != nil {
		t = t.Elem
	}
	return t.Name != ""
}
