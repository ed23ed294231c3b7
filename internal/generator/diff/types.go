package diff

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/likely"
	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/report"
)

func (d *differ) link(a, b *model.Type) {
	d.partner[a], d.claimed[b] = b, true
	d.queue = append(d.queue, a)
}

func (d *differ) pairByName() {
	byName := map[string]*model.Type{}
	for _, b := range d.new.Types {
		byName[b.Name] = b
	}
	// Aliases go last, so that a finding is about the type that they stand for.
	for _, aliases := range []bool{false, true} {
		for _, a := range d.old.Types {
			if b := byName[a.Name]; b != nil && (a.Kind == model.Alias) == aliases {
				d.link(a, b)
			}
		}
	}
}

// follow pairs a type whose name is gone with the new one that stands in the same place.
func (d *differ) follow(a, b *model.Type) {
	if a.Name != "" && b.Name != "" && d.partner[a] == nil && !d.claimed[b] && a.Resolve().Kind == b.Resolve().Kind {
		d.link(a, b)
	}
}

func typeTarget(t *model.Type) target {
	return target{"type", t.Name, []string{t.Name}, []string{t.Name}}
}

func (d *differ) types() {
	drain := func() {
		for ; len(d.queue) > 0; d.queue = d.queue[1:] {
			d.named(d.queue[0], d.partner[d.queue[0]])
		}
	}
	drain()
	// A message's type comes and goes with the message, which has its own finding.
	left := func(types []*model.Type, paired func(*model.Type) bool) []*model.Type {
		return slices.DeleteFunc(slices.Clone(types), func(t *model.Type) bool { return paired(t) || t.Kind == model.Frame })
	}
	lost := func() []*model.Type {
		return left(d.old.Types, func(t *model.Type) bool { return d.partner[t] != nil })
	}
	fresh := func() []*model.Type { return left(d.new.Types, func(t *model.Type) bool { return d.claimed[t] }) }
	for _, a := range lost() {
		if b, found := likely.Best(a, fresh(), likely.Type, 1); found && d.partner[a] == nil {
			d.link(a, b)
			drain()
		}
	}
	for _, a := range lost() {
		d.add(typeTarget(a), "removed", source, "the type %s is gone", a.Name)
	}
	for _, b := range fresh() {
		d.add(typeTarget(b), "added", nothing, "the type %s is new", b.Name)
	}
}

func (d *differ) named(old, next *model.Type) {
	t := typeTarget(old)
	if old.Name != next.Name {
		d.add(t, "renamed", source, "the type %s is now %s", old.Name, next.Name)
	}
	a, b := old.Resolve(), next.Resolve()
	if d.follow(a, b); d.compared[[2]*model.Type{a, b}] || a != old && d.partner[a] == b {
		return
	}
	d.compared[[2]*model.Type{a, b}] = true
	if a.Kind != b.Kind {
		d.add(t, "changed/type", kindChange(a, b), "%s was of the kind %s and is now of the kind %s", old.Name, a.Kind, b.Kind)
		return
	}
	d.limits(t, old.Name, a, b)
	switch a.Kind {
	case model.Struct:
		d.fields(old.Name, a, b)
	case model.Enum:
		d.values(old.Name, a, b)
	case model.Union:
		d.members(old.Name, a, b)
	case model.Frame:
	default:
		if breaks := d.structure(t, old.Name, a, b); breaks != nothing {
			d.add(t, "changed/type", breaks, "%s was %s and is now %s", old.Name, unnamed(a), unnamed(b))
		}
	}
}

func unnamed(t *model.Type) *model.Type {
	clone := *t
	clone.Name = ""
	return &clone
}

// use compares the types that stand in one place.
func (d *differ) use(t target, aspect, what string, a, b *model.Type) {
	if breaks := d.usage(t, what, a, b); breaks != nothing {
		d.add(t, "changed/"+aspect, breaks, "%s was %s and is now %s", what, a, b)
	}
}

func (d *differ) usage(t target, what string, a, b *model.Type) report.Breaks {
	d.follow(a, b)
	switch x, y := a.Resolve(), b.Resolve(); {
	case d.partner[a] == b || d.partner[x] == y:
		return nothing // named reports on the type itself
	case x.Kind != y.Kind:
		return kindChange(x, y)
	case a.Name == "" && b.Name == "":
		d.limits(t, what, a, b)
		return d.structure(t, what, a, b)
	default:
		return report.Breaks{Wire: likely.Type(x, y) < 1 && (!lenient(x) || !lenient(y)), Source: true}
	}
}

func (d *differ) structure(t target, what string, a, b *model.Type) report.Breaks {
	if !slices.EqualFunc(a.Values, b.Values, func(x, y model.Value) bool { return x.Text == y.Text }) {
		return both
	}
	if (a.Key == nil) != (b.Key == nil) {
		return source
	}
	if a.Key != nil {
		d.follow(a.Key, b.Key)
	}
	if a.Elem != nil && b.Elem != nil {
		return d.usage(t, what, a.Elem, b.Elem)
	}
	return nothing
}

// kindChange spares the wire only where an empty object became one that may still be empty.
func kindChange(a, b *model.Type) report.Breaks {
	return report.Breaks{Wire: a.Kind != model.Empty || !lenient(b), Source: true}
}

func lenient(t *model.Type) bool {
	return t.Kind == model.Empty || t.Kind == model.Map ||
		t.Kind == model.Struct && !slices.ContainsFunc(t.Fields, func(f *model.Field) bool { return f.Required })
}

// limits reports a changed bound or pattern. Only a new or tighter bound is known to break.
func (d *differ) limits(t target, what string, a, b *model.Type) {
	all := map[string]string{}
	maps.Copy(all, a.Limits)
	maps.Copy(all, b.Limits)
	for _, keyword := range slices.Sorted(maps.Keys(all)) {
		was, is := a.Limits[keyword], b.Limits[keyword]
		x, errX := strconv.ParseFloat(was, 64)
		y, errY := strconv.ParseFloat(is, 64)
		switch {
		case was == is:
		case errX != nil && was != "" || errY != nil && is != "":
			d.add(t, "changed/"+keyword, report.Breaks{Wire: was == "" && keyword != "format"}, "the %s of %s changed", keyword, what)
		default:
			tighter := was == "" || is != "" && (y > x) == strings.Contains(strings.ToLower(keyword), "min")
			d.add(t, "changed/"+keyword, report.Breaks{Wire: tighter}, "the %s of %s was %s and is now %s", keyword, what, cmp.Or(was, "not set"), cmp.Or(is, "not set"))
		}
	}
}

func (d *differ) fields(owner string, old, next *model.Type) {
	about := func(f *model.Field) target {
		goID := owner
		if f.Name != "" {
			goID += "." + f.Name
		}
		return target{"field", owner + "." + f.Key, []string{goID}, []string{owner + "." + f.Key}}
	}
	// To a peer, a forbidden key is one that is not there.
	allowed := func(t *model.Type) []*model.Field {
		return slices.DeleteFunc(slices.Clone(t.Fields), (*model.Field).Forbidden)
	}
	needed := func(f *model.Field) bool { return f.Required && f.Default == "" }
	pair(allowed(old), allowed(next), func(f *model.Field) string { return f.Key }, likely.Field, func(was, is **model.Field) {
		switch {
		case was == nil:
			b := *is
			d.add(about(b), "added", report.Breaks{Wire: needed(b), Source: needed(b)}, "%s.%s is new and %s", owner, b.Key, necessity(needed(b)))
		case is == nil:
			d.add(about(*was), "removed", both, "%s.%s is gone", owner, (*was).Key)
		default:
			a, b, t := *was, *is, about(*was)
			if a.Key != b.Key {
				d.add(t, "renamed", both, "%s is now %s", t.name, b.Key)
			}
			if needed(a) != needed(b) {
				d.add(t, "changed/required", both, "%s is now %s", t.name, necessity(needed(b)))
			}
			d.use(t, "type", t.name, a.Type, b.Type)
		}
	})
	if old.Elem != nil || next.Elem != nil {
		free := &model.Type{Kind: model.Any}
		d.use(target{"type", owner, []string{owner + ".Extra"}, []string{owner}}, "extra", "each other key of "+owner, cmp.Or(old.Elem, free), cmp.Or(next.Elem, free))
	}
}

func (d *differ) values(owner string, old, next *model.Type) {
	about := func(v *model.Value) target {
		return target{"value", owner + "." + v.Text, []string{v.Name}, []string{owner}}
	}
	pair(old.Values, next.Values, func(v model.Value) string { return v.Text }, likely.Value(old, next), func(a, b *model.Value) {
		switch {
		case a == nil:
			d.add(about(b), "added", nothing, "%s has the new value %q", owner, b.Text)
		case b == nil:
			d.add(about(a), "removed", both, "%s no longer has the value %q", owner, a.Text)
		case a.Text != b.Text:
			d.add(about(a), "renamed", both, "the value %q of %s is now %q", a.Text, owner, b.Text)
		}
	})
}

func (d *differ) members(owner string, old, next *model.Type) {
	about := func(member *model.Type) target {
		names := []string{owner, member.Name}
		return target{"value", owner + "." + member.Name, names, names}
	}
	pair(old.Members, next.Members, func(t *model.Type) string { return t.Name }, likely.Type, func(a, b **model.Type) {
		switch {
		case a == nil:
			d.add(about(*b), "added", nothing, "%s has the new member %s", owner, *b)
		case b == nil:
			d.add(about(*a), "removed", both, "%s no longer has the member %s", owner, *a)
		default:
			d.use(about(*a), "type", "a member of "+owner, *a, *b)
		}
	})
}
