// Package diff reports what changed between two specs, and whom each change breaks.
package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/similar"
)

var (
	nothing = Breaks{}
	source  = Breaks{Source: true}
	both    = Breaks{Wire: true, Source: true}
)

// A target is what a finding is about, with the identifiers generated for it.
type target struct {
	subject, name string
	goIDs, tsIDs  []string
}

type differ struct {
	old, new *model.Model
	// partner holds the new type that each old named type became.
	partner  map[*model.Type]*model.Type
	claimed  map[*model.Type]bool
	queue    []*model.Type
	compared map[[2]*model.Type]bool
	findings []Change
}

// Compare reports how next differs from old. A shape counts once, however often it is inlined.
func Compare(old, next *model.Model) *Diff {
	d := &differ{
		old: old, new: next,
		partner: map[*model.Type]*model.Type{}, claimed: map[*model.Type]bool{}, compared: map[[2]*model.Type]bool{},
	}
	d.constants()
	d.pairByName()
	d.messages()
	d.types()

	r := &Diff{Old: old.Identity, New: next.Identity, Findings: append([]Change{}, d.findings...)}
	slices.SortStableFunc(r.Findings, func(a, b Change) int { return cmp.Compare(a.ID, b.ID) })
	r.Breaking = slices.ContainsFunc(r.Findings, func(f Change) bool { return f.Breaks != nothing })
	return r
}

// add records a finding. A change such as "changed/type" has its aspect after the slash.
func (d *differ) add(t target, change string, breaks Breaks, format string, args ...any) {
	change, aspect, _ := strings.Cut(change, "/")
	id := t.subject + "-" + change + ":" + t.name
	if aspect != "" {
		id += ":" + aspect
	}
	d.findings = append(d.findings, Change{
		ID: id, Subject: t.subject, Kind: change, Breaks: breaks, Text: fmt.Sprintf(format, args...),
		Go: append([]string{}, t.goIDs...), TypeScript: append([]string{}, t.tsIDs...),
	})
}

// pair calls the function that fits each item of two lists. A match that is only a guess counts as
// a removal and an addition.
func pair[T comparable](old, next []T, matches map[T]similar.Match[T], kept func(a, b T), removed, added func(T)) {
	taken := map[T]bool{}
	for _, a := range old {
		if match := matches[a]; match.Sure {
			taken[match.New] = true
			kept(a, match.New)
		} else {
			removed(a)
		}
	}
	for _, b := range next {
		if !taken[b] {
			added(b)
		}
	}
}

func (d *differ) constants() {
	compare := func(t target, was, is string) {
		if was != is && was != "" && is != "" {
			// Peers negotiate the protocol version, and must agree on the others.
			d.add(t, "changed", Breaks{Wire: t.name != "ProtocolVersion"}, "%s was %q and is now %q", t.name, was, is)
		}
	}
	for _, a := range d.old.Constants {
		for _, b := range d.new.Constants {
			if a.Name == b.Name {
				compare(target{"constant", a.Name, []string{a.Name}, []string{a.TSName}}, a.Value, b.Value)
			}
		}
	}
	compare(target{subject: "constant", name: "MetaKey"}, d.old.MetaKey, d.new.MetaKey)
	compare(target{subject: "constant", name: "FlatResourceKey"}, d.old.FlatResourceKey, d.new.FlatResourceKey)
}

func (d *differ) deprecation(t target, was, is bool) {
	if is && !was {
		d.add(t, "changed/deprecated", nothing, "the %s %s is now deprecated", t.subject, t.name)
	}
}

func messageTarget(m *model.Message) target {
	return target{"message", m.Method, []string{m.Const, m.Type.Name}, []string{m.TSConst, m.Type.Name}}
}

func (d *differ) messages() {
	pair(d.old.Messages, d.new.Messages, similar.Messages(d.old.Messages, d.new.Messages), d.message,
		func(a *model.Message) {
			d.add(messageTarget(a), "removed", both, "the %s %s is gone", a.Kind(), a.Method)
		},
		func(b *model.Message) {
			d.add(messageTarget(b), "added", nothing, "the %s %s is new", b.Kind(), b.Method)
		})
}

func (d *differ) message(a, b *model.Message) {
	t := messageTarget(a)
	d.follow(a.Type, b.Type)
	if a.Method != b.Method {
		d.add(t, "renamed", both, "%s is now %s", a.Method, b.Method)
	}
	d.deprecation(t, deprecated(a), deprecated(b))
	if a.Request != b.Request {
		d.add(t, "changed/kind", both, "%s was a %s and is now a %s", a.Method, a.Kind(), b.Kind())
	}
	if a.Direction != b.Direction && a.Direction != "" && b.Direction != "" {
		widened := b.Direction.Allows(a.Direction)
		d.add(t, "changed/direction", Breaks{Wire: !widened, Source: !widened}, "%s went %s and now goes %s", a.Method, a.Direction, b.Direction)
	}
	if a.ParamsRequired != b.ParamsRequired {
		d.add(t, "changed/required", both, "the params of %s are now %s", a.Method, requiredOrOptional(b.ParamsRequired))
	}
	d.use(t, "params", "the params of "+a.Method, a.Params, b.Params)
	if a.Request && b.Request {
		d.use(t, "result", "the result of "+a.Method, a.Result, b.Result)
	}
}

// deprecated holds if a message's definition or its method is.
func deprecated(m *model.Message) bool {
	return m.Type.Deprecated || m.Type.Schema.Props["method"].Deprecated
}

func requiredOrOptional(required bool) string {
	if required {
		return "required"
	}
	return "optional"
}
