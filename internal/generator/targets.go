package generator

import (
	"errors"
	"path/filepath"
	"slices"
	"sync"

	"github.com/synapsegen/synapsegen/internal/generator/bind"
	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// The templates that name things in the spec.
const (
	wireTemplate      = "ts/wire.ts.tmpl"
	reactTemplate     = "ts/react/react-wire.ts.tmpl"
	viewNamesTemplate = "go/view/names.go.tmpl"
	cspNamesTemplate  = "go/view/csp_names.go.tmpl"
)

type files = map[string][]byte

// A target is one kind of output.
type target struct {
	name string
	// needs are the targets that must be generated beside it. Choosing it chooses them.
	needs []string
	// implied, if set, says when the target is generated. It is then no choice of --targets.
	implied func(*Options) bool
	// templates are bound to the model before anything is emitted, in this order.
	templates []string
	dir       func(Options) string
	emit      func(*job) (files, error)
	// packages are folders under templates/go, each of which is copied to the same place under Out.
	packages []string
	// module is one that its packages import, and so the user's module must require.
	module string
}

var targets = []target{
	{name: "go", dir: outDir, emit: emitGo},
	{name: "ts", templates: clientTemplates, dir: tsDir, emit: emitTypeScript},
	{name: "iife", templates: clientTemplates, dir: outDir, emit: emitScriptTypes},
	{name: "react", needs: []string{"ts"}, templates: reactTemplates, dir: tsDir, emit: emitReact},
	{name: "server", dir: outDir, emit: emitServerTypes},
	{
		name: "dataview", needs: []string{"server"}, templates: dataViewTargetTemplates, dir: outDir, emit: emitDataView,
		packages: []string{"ui", "internal/drawing"},
	},
	{name: "markdown", needs: []string{"dataview", "server"}, packages: []string{"markdown"}, module: "github.com/yuin/goldmark"},
	{name: "scripts", implied: (*Options).hasScripts, templates: clientTemplates, dir: outDir, emit: emitScripts},
	{name: "host half", implied: (*Options).hasHostHalf, dir: outDir, emit: emitHostHalf},
	{name: "server half", implied: (*Options).hasServerHalf, templates: serverHalfTemplates, dir: outDir, emit: emitServerHalf},
}

func (o *Options) hasScripts() bool    { return o.has("iife") || o.has("server") }
func (o *Options) hasHostHalf() bool   { return o.has("go") }
func (o *Options) hasServerHalf() bool { return o.has("server") || o.has("go") && o.has("iife") }

// DefaultTargets are generated unless others are chosen.
var DefaultTargets = []string{"go", "ts", "iife"}

func outDir(o Options) string { return o.Out }
func tsDir(o Options) string  { return o.TSOut }

// TargetNames returns the names that --targets takes.
func TargetNames() []string {
	var names []string
	for _, t := range targets {
		if t.implied == nil {
			names = append(names, t.name)
		}
	}
	return names
}

func (t target) wanted(o Options) bool { return o.has(t.name) || t.implied != nil && t.implied(&o) }

// A job is what every target emits from.
type job struct {
	Options
	model *model.Model
	// bound holds what [bind.Binder.Render] gave for each template.
	bound map[string]map[string]string
	// typeScript is made once, since the scripts are bundled from it.
	typeScript func() files
}

// emit returns the bodies of all files, by path.
func emit(m *model.Model, o Options, binder *bind.Binder) (files, error) {
	wanted := slices.DeleteFunc(slices.Clone(targets), func(t target) bool { return !t.wanted(o) })
	j := &job{Options: o, model: m, bound: map[string]map[string]string{}}
	j.typeScript = sync.OnceValue(j.makeTypeScript)
	if err := j.bind(wanted, binder); err != nil {
		return nil, err
	}

	groups, errs := make([]files, len(wanted)), make([]error, len(wanted))
	var wg sync.WaitGroup
	for i, t := range wanted {
		if t.emit != nil {
			wg.Go(func() { groups[i], errs[i] = t.emit(j) })
		}
	}
	wg.Wait()
	all := files{}
	for i, t := range wanted {
		for name, body := range groups[i] {
			all[filepath.Join(t.dir(o), name)] = body
		}
		m.Warnings = append(m.Warnings, t.missingModule(o.Out)...)
		for _, dir := range t.packages {
			group, err := copiedPackage(dir)
			errs = append(errs, err)
			for name, body := range group {
				all[filepath.Join(o.Out, name)] = body
			}
		}
	}
	if slices.ContainsFunc(wanted, func(t target) bool { return t.packages != nil }) {
		importPath, warnings := o.importPath()
		m.Warnings, errs = append(m.Warnings, warnings...), append(errs, redirectImports(all, importPath))
	}
	return all, errors.Join(errs...)
}

// bind renders each template of the targets once, and reports the names that the spec has lost.
func (j *job) bind(wanted []target, binder *bind.Binder) error {
	for _, t := range wanted {
		if t.templates == nil {
			continue
		}
		if j.model.Constants == nil {
			return problem.Problem{
				File:   j.Spec,
				Text:   "this is not a schema of MCP Apps, so no client can be made from it",
				Remedy: "To generate only its Go types, pass --targets go.",
			}
		}
		for _, file := range t.templates {
			if j.bound[file] != nil {
				continue
			}
			var err error
			if j.bound[file], err = binder.Render(file); err != nil {
				return err
			}
		}
	}
	return binder.Err()
}
