package diff

import (
	"cmp"
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/similar"
)

func fieldTarget(owner string, f *model.Field) target {
	goID := owner
	if f.Name != "" {
		goID += "." + f.Name
	}
	return target{"field", owner + "." + f.Key, []string{goID}, []string{owner + "." + f.Key}}
}

func mustBeSent(f *model.Field) bool { return f.Required && f.Default == "" }

// selectFields returns t with just its forbidden fields, or just the others.
func selectFields(t *model.Type, forbidden bool) *model.Type {
	clone := *t
	clone.Fields = slices.DeleteFunc(slices.Clone(t.Fields), func(f *model.Field) bool { return f.Forbidden() != forbidden })
	return &clone
}

func (d *differ) fields(owner string, old, next *model.Type) {
	kept := func(a, b *model.Field) {
		t := fieldTarget(owner, a)
		if a.Key != b.Key {
			d.add(t, "renamed", both, "%s is now %s", t.name, b.Key)
		}
		if mustBeSent(a) != mustBeSent(b) {
			d.add(t, "changed/required", both, "%s is now %s", t.name, requiredOrOptional(mustBeSent(b)))
		}
		d.deprecation(t, a.Deprecated, b.Deprecated)
		was, is := old.Schema.Props[a.Key], next.Schema.Props[b.Key]
		d.defaults(t, was.Default, is.Default)
		d.limitsBesideRef(t, t.name, was, is)
		d.use(t, "type", t.name, a.Type, b.Type)
	}
	removed := func(a *model.Field) { d.add(fieldTarget(owner, a), "removed", both, "%s.%s is gone", owner, a.Key) }
	added := func(b *model.Field) {
		breaks := Breaks{Wire: mustBeSent(b), Source: mustBeSent(b)}
		d.add(fieldTarget(owner, b), "added", breaks, "%s.%s is new and %s", owner, b.Key, requiredOrOptional(mustBeSent(b)))
	}
	was, is := selectFields(old, false), selectFields(next, false)
	pair(was.Fields, is.Fields, similar.Fields(was, is), kept, removed, added)

	// To a peer, a forbidden key is one that is not there. Only TypeScript declares it.
	for a, match := range similar.Fields(selectFields(old, true), selectFields(next, true)) {
		if match.Sure && a.Key != match.New.Key {
			d.add(fieldTarget(owner, a), "renamed", source, "the forbidden key %s.%s is now %s", owner, a.Key, match.New.Key)
		}
	}
	if old.Elem != nil || next.Elem != nil {
		free := &model.Type{Kind: model.Any}
		extra := target{"type", owner, []string{owner + ".Extra"}, []string{owner}}
		d.use(extra, "extra", "each other key of "+owner, cmp.Or(old.Elem, free), cmp.Or(next.Elem, free))
	}
}

// defaults breaks the wire only where both specs say what an absent value means, and disagree.
func (d *differ) defaults(t target, was, is string) {
	if !sameJSON(was, is) {
		breaks := Breaks{Wire: was != "" && is != ""}
		d.add(t, "changed/default", breaks, "the default of %s was %s and is now %s", t.name, setting(was), setting(is))
	}
}

func (d *differ) values(owner string, old, next *model.Type) {
	about := func(v model.Value) target {
		return target{"value", owner + "." + v.Text, []string{v.Name}, []string{owner}}
	}
	byText, matches := similar.Values(old, next), map[model.Value]similar.Match[model.Value]{}
	for _, a := range old.Values {
		matches[a] = byText[a.Text]
	}
	pair(old.Values, next.Values, matches,
		func(a, b model.Value) {
			if a.Text != b.Text {
				d.add(about(a), "renamed", both, "the value %q of %s is now %q", a.Text, owner, b.Text)
			}
			d.deprecation(about(a), a.Deprecated, b.Deprecated)
		},
		func(a model.Value) { d.add(about(a), "removed", both, "%s no longer has the value %q", owner, a.Text) },
		func(b model.Value) { d.add(about(b), "added", nothing, "%s has the new value %q", owner, b.Text) })
}

func (d *differ) members(owner string, old, next *model.Type) {
	about := func(member *model.Type) target {
		names := []string{owner, member.Name}
		return target{"value", owner + "." + member.Name, names, names}
	}
	pair(old.Members, next.Members, similar.Types(old.Members, next.Members),
		func(a, b *model.Type) { d.use(about(a), "type", "a member of "+owner, a, b) },
		func(a *model.Type) { d.add(about(a), "removed", both, "%s no longer has the member %s", owner, a) },
		func(b *model.Type) { d.add(about(b), "added", nothing, "%s has the new member %s", owner, b) })
}
