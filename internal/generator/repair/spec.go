package repair

import (
	"cmp"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/load"
	"github.com/synapsegen/synapsegen/internal/generator/naming"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/problem"
)

// A Schema is a repaired spec, with the core messages that fit it.
type Schema struct {
	Spec *load.Spec
	// Apps is false for a schema of something other than MCP Apps. The supplement is not for it.
	Apps        bool
	Definitions []*schema.Node // under their generated names, sorted
	// Repeats maps an inline type to the first of the same shape.
	Repeats map[*schema.Node]*schema.Node
}

// Spec checks, parses and repairs a spec.
func Spec(spec *load.Spec) (*Schema, error) {
	file, root := spec.Schema.File, spec.Schema.Root
	if err := checkIsSchema(file, root); err != nil {
		return nil, err
	}
	// The check takes as long as all the rest, and parsing does not depend on it.
	checked := make(chan problem.List, 1)
	go func() { checked <- schema.Check(file, root) }()
	s, problems := build(spec)
	invalid := <-checked
	problems = slices.DeleteFunc(problems, func(p problem.Problem) bool {
		return slices.ContainsFunc(invalid, func(q problem.Problem) bool { return q.Place == p.Place && !strings.Contains(p.Text, "not supported") })
	})
	return s, append(invalid, problems...).Err()
}

func checkIsSchema(file string, root any) error {
	object, _ := root.(map[string]any)
	for _, keyword := range []string{"$defs", "definitions"} {
		if definitions, _ := object[keyword].(map[string]any); len(definitions) > 0 {
			return nil
		}
	}
	p := problem.Problem{File: file, Place: "#", Text: "not a schema with definitions: there are none under $defs or definitions", Remedy: "The schema is dist/src/generated/schema.json in the npm package."}
	if object["name"] != nil && object["version"] != nil {
		p.Text, p.Remedy = "this is a package.json, not a schema", "Pass the folder of the ext-apps package instead."
	}
	return p
}

func build(spec *load.Spec) (*Schema, problem.List) {
	doc, problems := schema.Parse(spec.Schema.File, spec.Schema.Root, "Root")
	if problems = append(problems, Normalize(doc.Definitions)...); problems != nil {
		return nil, problems
	}
	s := &Schema{Spec: spec}
	prefix := spec.Supplement.DefinitionPrefix.Value
	for _, d := range doc.Definitions {
		name, prefixed := strings.CutPrefix(d.Name, prefix)
		method, _ := d.Method()
		s.Apps = s.Apps || prefixed || strings.HasPrefix(method, "ui/")
		d.Name = naming.Exported(cmp.Or(name, d.Name))
	}
	if !s.Apps {
		s.Definitions, s.Repeats = share(doc.Definitions, nil)
		return s, nil
	}
	s.Definitions, s.Repeats = share(doc.Definitions, spec.Supplement.Shapes)
	return s, s.addCore()
}

// addCore adds the core messages that the schema lacks, and whose shapes it has.
func (s *Schema) addCore() problem.List {
	core, problems := schema.ParseOpen(s.Spec.Core.File, s.Spec.Core.Root)
	if problems != nil {
		return problems
	}
	own, methods := map[string]*schema.Node{}, map[string]bool{}
	for _, d := range s.Definitions {
		own[d.Name] = d
		if method, ok := d.Method(); ok {
			methods[method] = true
		}
	}
	unmet := map[*schema.Node]bool{}
	for name, refs := range core.Open {
		for _, ref := range refs {
			if unmet[ref] = own[name] == nil; !unmet[ref] {
				ref.Kind, ref.Target = schema.Ref, own[name]
			}
		}
	}
	lacking := map[string]*schema.Node{}
	for _, d := range core.Definitions {
		if d.Name = naming.Exported(d.Name); own[d.Name] != nil {
			*d = schema.Node{Place: d.Place, Kind: schema.Ref, Target: own[d.Name]}
		} else {
			lacking[d.Name] = d
		}
	}
	// Only core's own nodes may be repaired now: the schema's are done, and a second pass would
	// read their repaired form as if it had been published.
	if problems := normalize(core.Definitions, s.Definitions); problems != nil {
		return problems
	}

	var wanted []*schema.Node
	for _, note := range s.Spec.Supplement.Messages {
		if result := lacking[note.Result]; result != nil {
			wanted = append(wanted, result)
		}
		if lacking[note.Definition] == nil || methods[note.Method] {
			continue
		}
		roots := []*schema.Node{lacking[note.Definition], lacking[strings.TrimSuffix(note.Definition, "Request")+"Result"]}
		fits := true
		schema.Walk(roots, func(n *schema.Node) { fits = fits && !unmet[n] })
		if fits {
			wanted = append(wanted, roots...)
		}
	}
	schema.Walk(wanted, func(n *schema.Node) {
		if lacking[n.Name] == n {
			s.Definitions = append(s.Definitions, n)
		}
	})
	slices.SortStableFunc(s.Definitions, byName)
	return nil
}
