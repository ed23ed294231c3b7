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
	"github.com/synapsegen/synapsegen/internal/shared/problem"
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
	// The other stages do not depend on the check, so they run beside it.
	checked := make(chan problem.List, 1)
	go func() { checked <- schema.Check(file, root) }()
	m, problems := runStages(spec, renames)
	invalid := <-checked
	problems = slices.DeleteFunc(problems, func(p problem.Problem) bool {
		reported := slices.ContainsFunc(invalid, func(q problem.Problem) bool { return q.Place == p.Place })
		return reported && p.Remedy != schema.UseSupported
	})
	if err := append(invalid, problems...).Err(); err != nil {
		return nil, err
	}
	return m, nil
}

// runStages goes from the schema to the model: parse, repair, share, add the core messages, model.
func runStages(spec *load.Spec, renames rename.Flags) (*model.Model, problem.List) {
	doc, problems := schema.Parse(spec.Schema.File, spec.Schema.Root, "Root")
	if problems = append(problems, repair.Normalize(doc.Definitions)...); problems != nil {
		return nil, problems
	}
	source := model.Source{Origin: spec.Origin(), Overrides: spec.Overrides, Renames: renames}
	if nameDefinitions(doc.Definitions, spec.Supplement.DefinitionPrefix.Value) {
		source.Notes = spec.Notes()
	}
	shared := share.Undo(doc.Definitions, source.Notes, renames)
	source.Definitions, source.Repeats = shared.Definitions, shared.Repeats
	if source.Notes != nil {
		if source.Definitions, problems = core.Add(shared.Definitions, spec.Core.File, spec.Core.Root, source.Notes); problems != nil {
			return nil, problems
		}
	}
	m, problems := model.Build(source)
	m.Warnings = slices.Concat(spec.Warnings, m.Warnings)
	m.UsedRenames, m.Guesses = append(m.UsedRenames, shared.UsedRenames...), shared.Guesses
	return m, problems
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
