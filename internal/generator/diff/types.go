package diff

import (
	"cmp"
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/similar"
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
	matches := similar.Types(lost(), fresh())
	for _, a := range lost() {
		if b := matches[a].New; b != nil && d.partner[a] == nil && !d.claimed[b] && similar.Type(a, b) >= 1 {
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
	if old.Kind != model.Frame {
		d.deprecation(t, old.Deprecated, next.Deprecated)
	}
	if old.Schema.Name != "" && next.Schema.Name != "" { // any other type's default is its field's
		d.defaults(t, old.Schema.Default, next.Schema.Default)
		d.limitsBesideRef(t, old.Name, old.Schema, next.Schema)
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

func (d *differ) usage(t target, what string, a, b *model.Type) Breaks {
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
		d.limits(t, what, x, y)
		return Breaks{Wire: similar.Type(x, y) < 1 && (!lenient(x) || !lenient(y)), Source: true}
	}
}

func (d *differ) structure(t target, what string, a, b *model.Type) Breaks {
	if !slices.EqualFunc(a.Values, b.Values, func(x, y model.Value) bool { return x.Text == y.Text }) {
		return both
	}
	if (a.Key == nil) != (b.Key == nil) {
		return source
	}
	if a.Key != nil {
		d.follow(a.Key, b.Key)
	}
	d.limitsBesideRef(t, what, cmp.Or(a.Schema.Items, a.Schema.Rest), cmp.Or(b.Schema.Items, b.Schema.Rest))
	if a.Elem != nil && b.Elem != nil {
		return d.usage(t, what, a.Elem, b.Elem)
	}
	return nothing
}

// kindChange spares the wire only where an empty object became one that may still be empty.
func kindChange(a, b *model.Type) Breaks {
	return Breaks{Wire: a.Kind != model.Empty || !lenient(b), Source: true}
}

func lenient(t *model.Type) bool {
	return t.Kind == model.Empty || t.Kind == model.Map ||
		t.Kind == model.Struct && !slices.ContainsFunc(t.Fields, func(f *model.Field) bool { return f.Required })
}
