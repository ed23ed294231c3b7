// Package diff reports what changed between two specs, and whom each change breaks.
package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/likely"
	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/report"
)

var (
	nothing = report.Breaks{}
	source  = report.Breaks{Source: true}
	both    = report.Breaks{Wire: true, Source: true}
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
	findings []report.Change
}

// Compare reports how next differs from old. A shape counts once, however often it is inlined.
func Compare(old, next *model.Model) *report.Diff {
	d := &differ{old: old, new: next, partner: map[*model.Type]*model.Type{}, claimed: map[*model.Type]bool{}, compared: map[[2]*model.Type]bool{}}
	d.constants()
	d.pairByName()
	d.messages()
	d.types()

	r := &report.Diff{Old: old.Identity, New: next.Identity, Findings: append([]report.Change{}, d.findings...)}
	slices.SortStableFunc(r.Findings, func(a, b report.Change) int { return cmp.Compare(a.ID, b.ID) })
	r.Breaking = slices.ContainsFunc(r.Findings, func(f report.Change) bool { return f.Breaks != nothing })
	return r
}

// add records a finding. A change such as "changed/type" has its aspect after the slash.
func (d *differ) add(t target, change string, breaks report.Breaks, format string, args ...any) {
	change, aspect, _ := strings.Cut(change, "/")
	id := t.subject + "-" + change + ":" + t.name
	if aspect != "" {
		id += ":" + aspect
	}
	d.findings = append(d.findings, report.Change{
		ID: id, Subject: t.subject, Kind: change, Breaks: breaks, Text: fmt.Sprintf(format, args...),
		Go: append([]string{}, t.goIDs...), TypeScript: append([]string{}, t.tsIDs...),
	})
}

// pair matches two lists by key, and then what is left by score. It calls visit with each pair,
// and with a nil side for what was removed or added.
func pair[T any](old, next []T, key func(T) string, score func(a, b T) float64, visit func(a, b *T)) {
	index := map[string]int{}
	for i, b := range next {
		index[key(b)] = i
	}
	taken := map[string]bool{}
	var lost []T
	for _, a := range old {
		if i, ok := index[key(a)]; ok {
			taken[key(a)] = true
			visit(&a, &next[i])
		} else {
			lost = append(lost, a)
		}
	}
	fresh := slices.DeleteFunc(slices.Clone(next), func(b T) bool { return taken[key(b)] })
	for _, a := range lost {
		b, found := likely.Best(a, fresh, score, likely.Sure)
		if found { // unless it suits another of the lost better
			rival, _ := likely.Best(b, lost, func(b, a T) float64 { return score(a, b) }, likely.Sure)
			found = score(rival, b) <= score(a, b)
		}
		if !found {
			visit(&a, nil)
			continue
		}
		fresh = slices.DeleteFunc(fresh, func(c T) bool { return key(c) == key(b) })
		visit(&a, &b)
	}
	for _, b := range fresh {
		visit(nil, &b)
	}
}

func (d *differ) constants() {
	for _, a := range d.old.Constants {
		for _, b := range d.new.Constants {
			if a.Name == b.Name && a.Value != b.Value {
				// Peers negotiate the protocol version, and must agree on the others.
				d.add(target{"constant", a.Name, []string{a.Name}, []string{a.TSName}}, "changed", report.Breaks{Wire: a.Name != "ProtocolVersion"}, "%s was %q and is now %q", a.Name, a.Value, b.Value)
			}
		}
	}
}

func messageTarget(m *model.Message) target {
	return target{"message", m.Method, []string{m.Const, m.Type.Name}, []string{m.TSConst, m.Type.Name}}
}

func (d *differ) messages() {
	method := func(m *model.Message) string { return m.Method }
	pair(d.old.Messages, d.new.Messages, method, likely.Message, func(old, next **model.Message) {
		switch {
		case old == nil:
			d.add(messageTarget(*next), "added", nothing, "the %s %s is new", (*next).Kind(), (*next).Method)
		case next == nil:
			d.add(messageTarget(*old), "removed", both, "the %s %s is gone", (*old).Kind(), (*old).Method)
		default:
			d.message(*old, *next)
		}
	})
}

func (d *differ) message(a, b *model.Message) {
	t := messageTarget(a)
	d.follow(a.Type, b.Type)
	if a.Method != b.Method {
		d.add(t, "renamed", both, "%s is now %s", a.Method, b.Method)
	}
	if a.Request != b.Request {
		d.add(t, "changed/kind", both, "%s was a %s and is now a %s", a.Method, a.Kind(), b.Kind())
	}
	if a.Direction != b.Direction && a.Direction != "" && b.Direction != "" {
		widened := b.Direction.Allows(a.Direction)
		d.add(t, "changed/direction", report.Breaks{Wire: !widened, Source: !widened}, "%s went %s and now goes %s", a.Method, a.Direction, b.Direction)
	}
	if a.ParamsRequired != b.ParamsRequired {
		d.add(t, "changed/required", both, "the params of %s are now %s", a.Method, necessity(b.ParamsRequired))
	}
	d.use(t, "params", "the params of "+a.Method, a.Params, b.Params)
	if a.Request && b.Request {
		d.use(t, "result", "the result of "+a.Method, a.Result, b.Result)
	}
}

func necessity(required bool) string {
	if required {
		return "required"
	}
	return "optional"
}
