package generator

import (
	"cmp"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/core"
	"github.com/synapsegen/synapsegen/internal/generator/load"
	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/naming"
	"github.com/synapsegen/synapsegen/internal/generator/rename"
	"github.com/synapsegen/synapsegen/internal/generator/repair"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/generator/share"
	"github.com/synapsegen/synapsegen/internal/generator/supplement"
	"github.com/synapsegen/synapsegen/internal/problem"
)

// open returns the model of a spec, for a report. It may rest on guesses.
func open(ref string) (*model.Model, error) {
	spec, err := load.Open(ref)
	if err != nil {
		return nil, err
	}
	return build(spec, nil)
}

// build checks a spec, and makes its model.
func build(spec *load.Spec, renames rename.Flags) (*model.Model, error) {
	file, root := spec.Schema.File, spec.Schema.Root
	if err := schema.CheckHasDefinitions(file, root); err != nil {
		return nil, err
	}
	// The check takes as long as all the rest, and parsing does not depend on it.
	checked := make(chan problem.List, 1)
	go func() { checked <- schema.Check(file, root) }()
	shared, notes, problems := prepare(spec, renames)
	invalid := <-checked
	problems = slices.DeleteFunc(problems, func(p problem.Problem) bool {
		return slices.ContainsFunc(invalid, func(q problem.Problem) bool { return q.Place == p.Place && !strings.Contains(p.Text, "not supported") })
	})
	if err := append(invalid, problems...).Err(); err != nil {
		return nil, err
	}
	m, err := model.Build(model.Source{
		Origin: spec.Origin(), Definitions: shared.Definitions, Repeats: shared.Repeats,
		Notes: notes, Overrides: spec.Overrides, Renames: renames,
	})
	m.Followed, m.Doubts = append(m.Followed, shared.Followed...), shared.Doubts
	m.Warnings = slices.Concat(spec.Warnings, m.Warnings)
	return m, err
}

// prepare runs the stages between the schema and the model. notes is nil unless the schema is one
// of MCP Apps.
func prepare(spec *load.Spec, renames rename.Flags) (shared share.Result, notes *supplement.Supplement, problems problem.List) {
	doc, problems := schema.Parse(spec.Schema.File, spec.Schema.Root, "Root")
	if problems = append(problems, repair.Normalize(doc.Definitions)...); problems != nil {
		return shared, nil, problems
	}
	if nameDefinitions(doc.Definitions, spec.Supplement.DefinitionPrefix.Value) {
		notes = spec.Notes()
	}
	if shared = share.Undo(doc.Definitions, notes, renames); notes != nil {
		shared.Definitions, problems = core.Add(shared.Definitions, spec.Core.File, spec.Core.Root, notes)
	}
	return shared, notes, problems
}

// nameDefinitions gives each definition its generated name, and reports whether they are those of
// MCP Apps. The supplement is for no other schema.
func nameDefinitions(definitions []*schema.Node, prefix string) (apps bool) {
	for _, d := range definitions {
		name, prefixed := strings.CutPrefix(d.Name, prefix)
		method, _ := d.Method()
		apps = apps || prefixed || strings.HasPrefix(method, "ui/")
		d.Name = naming.Exported(cmp.Or(name, d.Name))
	}
	return apps
}
