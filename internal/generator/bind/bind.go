// Package bind renders the templates that name things in the spec. Each name is looked up in the
// model, and one that is gone is a compile error at the template's line.
package bind

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/synapsegen/synapsegen/internal/generator/likely"
	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/rename"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/templates"
)

// A Binder renders templates against one model, and collects what they could not find.
type Binder struct {
	model   *model.Model
	renames rename.Flags
	// baseline binds the same templates to the built-in spec, to show what each name meant.
	baseline func() *Binder
	messages map[*model.Message]likely.Match[*model.Message]
	fields   map[[2]*model.Type]map[*model.Field]likely.Match[*model.Field]
	values   map[[2]*model.Type]map[string]likely.Match[model.Value]
	// The baseline's fields and values whose successor was looked for.
	compared       map[*model.Field]bool
	comparedValues map[enumValue]bool

	used       map[string]bool          // the flags that were needed, by old name
	types      map[string][]*model.Type // by label; inlined copies can differ
	sent       map[string]*payload      // by label
	faults     map[string]*fault        // by subject
	badFlag    problem.List
	refused    map[string]bool            // the flags whose new name the spec lacks, by old name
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

type fault struct {
	at           site
	outputs      []string
	text, remedy string
}

// New returns a Binder. baseline is nil for the built-in spec itself.
func New(m *model.Model, renames rename.Flags, baseline func() *Binder) *Binder {
	return &Binder{
		model: m, renames: renames, baseline: baseline, used: map[string]bool{}, refused: map[string]bool{}, deprecated: map[string]problem.Problem{},
		fields: map[[2]*model.Type]map[*model.Field]likely.Match[*model.Field]{}, compared: map[*model.Field]bool{},
		values: map[[2]*model.Type]map[string]likely.Match[model.Value]{}, comparedValues: map[enumValue]bool{},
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

// fail records a fault once for each subject, with all the outputs that it affects.
func (b *Binder) fail(subject, text, remedy string) {
	f := b.faults[subject]
	if f == nil {
		f = &fault{at: b.at, text: text, remedy: remedy}
		b.faults[subject] = f
	}
	f.outputs = append(f.outputs, b.outputs...)
}

const noFlag = "No flag can accept this. Upgrade synapsegen, stay on the last spec, or generate only the Go types with --targets go."

// reportLost reports a name that is gone, and the flag that accepts its successor.
func (b *Binder) reportLost(kind, key, successor string) {
	if chosen, ok := b.renames[key]; ok {
		p := problem.Problem{Text: fmt.Sprintf("--rename %s=%s matches nothing: the spec has no such %s", key, chosen, kind)}
		if successor != "" {
			p.Remedy = "Did you mean " + rename.Flag(key, successor) + "?"
		}
		b.badFlag, b.refused[key] = append(b.badFlag, p), true
		return
	}
	text := fmt.Sprintf("the %s %s is gone from the spec", kind, key)
	if successor == "" {
		b.fail(key, text, fmt.Sprintf("Nothing new looks like it. If it has a successor, name it with --rename %s=NEW.\nOtherwise upgrade synapsegen, stay on the last spec, or use --targets go.", key))
		return
	}
	b.fail(key, text, fmt.Sprintf("Its likely successor is %s. Accept that with: %s", successor, rename.Flag(key, successor)))
}

func (b *Binder) checkDeprecated(kind, name string, deprecated bool) {
	if _, known := b.deprecated[name]; deprecated && !known {
		b.deprecated[name] = problem.Problem{
			File: b.at.file, Place: b.at.line,
			Text:   fmt.Sprintf("the spec deprecates the %s %s, which the generated code uses", kind, name),
			Remedy: fmt.Sprintf("If another name does its job, move to it with --rename %s=NEW.", name),
		}
	}
}

// Warnings lists the deprecated names that the templates use.
func (b *Binder) Warnings() problem.List {
	return problem.List(slices.Collect(maps.Values(b.deprecated))).Sorted()
}

// neededElsewhere reports whether a flag is right for a template that these targets leave out. Another
// command may have printed it, and a project has one list for them all.
func (b *Binder) neededElsewhere(old string) bool {
	if b.model.Constants == nil {
		return false
	}
	all := New(b.model, b.renames, b.baseline)
	for _, file := range b.builtIn().rendered {
		if _, err := all.Render(file); err != nil {
			return false
		}
	}
	return all.used[old] && !all.refused[old]
}

// Err reports the compile errors as problem.Findings, unless a --rename flag is itself at fault.
func (b *Binder) Err() error {
	for _, label := range slices.Sorted(maps.Keys(b.sent)) {
		sent := b.sent[label]
		b.at, b.outputs = sent.at, sent.outputs
		for _, t := range b.types[label] {
			for _, f := range t.Fields {
				if f.Required && f.Default == "" && !sent.keys[f.Key] {
					b.fail(label+"."+f.Key, fmt.Sprintf("the spec now requires %s.%s, which the generated code does not send", label, f.Key), noFlag)
				}
			}
		}
	}
	if !b.lenient && b.model.Constants != nil {
		b.checkReuse()
	}
	findings := slices.Clone(b.model.Guesses)
	for _, f := range b.faults {
		slices.Sort(f.outputs)
		findings = append(findings, problem.Problem{
			File: f.at.file, Place: f.at.line, Text: f.text,
			Remedy: "It affects: " + strings.Join(slices.Compact(f.outputs), ", ") + "\n" + f.remedy,
		})
	}
	for old, name := range b.renames {
		// Past a compile error, a flag may be unused only because its type was never reached.
		if !b.used[old] && !slices.Contains(b.model.UsedRenames, old) && len(findings) == 0 && !b.lenient && !b.neededElsewhere(old) {
			b.badFlag = append(b.badFlag, problem.Problem{
				Text:   fmt.Sprintf("--rename %s=%s matches nothing that these targets use", old, name),
				Remedy: "Drop the flag. One is needed only where generate prints it.",
			})
		}
	}
	if b.badFlag != nil {
		return append(b.badFlag, findings...).Err()
	}
	if len(findings) > 0 {
		return problem.Findings(findings.Sorted())
	}
	return nil
}
