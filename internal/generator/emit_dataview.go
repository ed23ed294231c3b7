package generator

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/golayout"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/render"
)

const dataViewNamesTemplate = "dataview/names.ts.tmpl"

func dataViewTemplates(Options) []string { return []string{wireTemplate, dataViewNamesTemplate} }

var dataViewLayout = layout{"dataview.go": {
	"dataview.go", "any_tool.go", "action.go", "form.go", "tool.go", "opener.go", "layout.go", "tags.go", "keys.go", "page.go",
}}

// dataViewExports are not in [model.Reserved], which would rename types for those who lack this target.
var dataViewExports = []string{"Action", "ActionTool", "Argument", "DataAction", "DataView", "Pass"}

// emitDataView returns DataView and its script.
func emitDataView(j *job) (files, error) {
	parts := copied("go/dataview/*")
	parts["page.go"] = []byte(render.DataViewSource)
	names, _ := fs.Glob(golayout.Source, "*.go")
	for _, name := range names {
		parts[name], _ = golayout.Source.ReadFile(name)
	}
	if j.Server == "" {
		delete(parts, "opener.go") // only a binding calls it
	} else {
		delete(parts, "any_tool.go") // the binding has the SDK's own type
	}
	group, err := dataViewLayout.join(j.Package, parts)
	if err := errors.Join(err, j.checkDataViewExports()); err != nil {
		return nil, err
	}
	group["dataview.iife.js"], err = j.dataViewScript()
	return group, err
}

// checkDataViewExports reports each name that both the spec and the data view would declare.
func (j *job) checkDataViewExports() error {
	declared := j.model.Types
	if !j.has("go") {
		declared = j.serverTypes()
	}
	var problems problem.List
	check := func(name string, at schema.Place) {
		if slices.Contains(dataViewExports, name) {
			problems = append(problems, problem.Problem{
				File: at.File, Place: at.Pointer, Text: fmt.Sprintf("this would be named %s, which the target dataview uses", name),
				Remedy: fmt.Sprintf(`Choose a name in overrides.json, in a folder beside schema.json: {"names": {%q: "NewName"}}`, at.Pointer),
			})
		}
	}
	for _, t := range declared {
		check(t.Name, t.Place)
		for _, value := range t.Values {
			check(value.Name, value.Place)
		}
	}
	return problems.Err()
}

// dataViewScript bundles the data view with the client of this spec.
func (j *job) dataViewScript() ([]byte, error) {
	own := copied("dataview/*")
	own[outputName(dataViewNamesTemplate)] = []byte(j.bound[dataViewNamesTemplate][""])
	sources := under("dataview", own)
	maps.Copy(sources, under("ts", j.typeScript()))
	return Script("dataview/main.ts", sources)
}

// DataViewPage returns the page that DataView[any] serves. Its arguments and errors are those of [Names].
func DataViewPage(ref string, renames ...string) (string, error) {
	m, flags, err := openRenamed(ref, renames)
	if err != nil {
		return "", err
	}
	texts, _, err := bindSome(m, flags, dataViewTemplates(Options{})...)
	if err != nil {
		return "", err
	}
	j := &job{model: m, bound: map[string]map[string]string{}}
	j.typeScript = j.makeTypeScript
	for file, text := range texts {
		j.bound[file] = map[string]string{"": text}
	}
	script, err := j.dataViewScript()
	return render.DataViewPage(string(script)), err
}
