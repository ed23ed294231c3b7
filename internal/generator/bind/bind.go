// Package bind renders the templates that name things in the spec. Each name is looked up in the
// model, and one that is gone is a compile error at the template's line.
package bind

import (
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/rename"
	"github.com/synapsegen/synapsegen/internal/generator/similar"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/templates"
)

// A Binder renders templates against one model, and collects what they could not find.
type Binder struct {
	model   *model.Model
	renames rename.Flags
	// baseline binds the same templates to the built-in spec, to show what each name meant.
	baseline func() *Binder
	messages map[*model.Message]similar.Match[*model.Message]
	fields   map[[2]*model.Type]map[*model.Field]similar.Match[*model.Field]
	values   map[[2]*model.Type]map[string]similar.Match[model.Value]
	// The baseline's fields and values whose successor was looked for.
	compared       map[*model.Field]bool
	comparedValues map[enumValue]bool

	used       map[string]bool            // the flags that were needed, by old name
	types      map[string][]*model.Type   // by label; inlined copies can differ
	sent       map[string]*payload        // by label
	faults     map[string]*fault          // by subject
	refused    map[string]problem.Problem // the flags that are at fault, by old name
	deprecated map[string]problem.Problem // by subject
	lenient    bool
	rendered   []string // the files, in order

	at      site
	outputs []string
}

type enumValue struct {
	enum *model.Type
	text string
}

// A site is a line of a template.
type site struct{ file, line string }

// A payload is an object that the generated code builds.
type payload struct {
	at      site
	outputs []string
	keys    map[string]bool
}

// New returns a Binder. baseline is nil for the built-in spec itself.
func New(m *model.Model, renames rename.Flags, baseline func() *Binder) *Binder {
	return &Binder{
		model: m, renames: renames, baseline: baseline,
		used: map[string]bool{}, refused: map[string]problem.Problem{}, deprecated: map[string]problem.Problem{},
		fields: map[[2]*model.Type]map[*model.Field]similar.Match[*model.Field]{}, compared: map[*model.Field]bool{},
		values: map[[2]*model.Type]map[string]similar.Match[model.Value]{}, comparedValues: map[enumValue]bool{},
		types: map[string][]*model.Type{}, sent: map[string]*payload{}, faults: map[string]*fault{},
	}
}

// Lenient allows flags that the templates do not need, for a command that binds only some names.
func (b *Binder) Lenient() { b.lenient = true }

// Render returns the text of a template file under the key "", and that of each template that it
// defines under its name.
func (b *Binder) Render(file string) (map[string]string, error) {
	source, err := fs.ReadFile(templates.FS, file)
	if err != nil {
		return nil, err
	}
	root, err := template.New("").Funcs(b.functions()).Parse(string(source))
	if err != nil {
		return nil, err
	}
	all := root.Templates()
	slices.SortFunc(all, func(x, y *template.Template) int { return strings.Compare(x.Name(), y.Name()) })
	for _, t := range all {
		trackLines(t.Root)
	}
	b.at.file, b.rendered = "templates/"+file, append(b.rendered, file)
	texts := map[string]string{}
	for _, t := range all {
		var out strings.Builder
		if err := t.Execute(&out, nil); err != nil {
			return nil, err
		}
		texts[t.Name()] = out.String()
	}
	return texts, nil
}

// trackLines puts a call of "line" before each action, since a function cannot see its caller.
func trackLines(list *parse.ListNode) {
	if list == nil {
		return
	}
	var nodes []parse.Node
	for _, node := range list.Nodes {
		if action, ok := node.(*parse.ActionNode); ok {
			marker := action.Copy().(*parse.ActionNode)
			line := &parse.StringNode{NodeType: parse.NodeString, Text: strconv.Itoa(action.Line)}
			marker.Pipe.Cmds[0].Args = []parse.Node{parse.NewIdentifier("line"), line}
			nodes = append(nodes, marker)
		}
		if branch, ok := node.(*parse.IfNode); ok {
			trackLines(branch.List)
			trackLines(branch.ElseList)
		}
		nodes = append(nodes, node)
	}
	list.Nodes = nodes
}

// renamed returns the new name that a flag gives to a key, or else current.
func (b *Binder) renamed(key, current string) string {
	if name, ok := b.renames[key]; ok {
		b.used[key] = true
		return name
	}
	return current
}
