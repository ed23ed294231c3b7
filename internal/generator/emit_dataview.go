package generator

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/templates/go/dataview"
)

const (
	dataViewNamesTemplate   = "dataview/common/names.ts.tmpl"
	dataViewGoNamesTemplate = "go/dataview/names.go.tmpl"
)

var (
	dataViewTemplates       = []string{wireTemplate, dataViewNamesTemplate} // of its page
	dataViewTargetTemplates = append(slices.Clip(dataViewTemplates), dataViewGoNamesTemplate)
)

// viewsParts are left out with no SDK, since only Register can serve them.
var viewsParts = []string{"go/view/views.go", "go/view/listing.go", "go/view/draw_tool.go"}

// dataViewExports are not in [model.Reserved], which would rename types for those who lack this target.
var dataViewExports = []string{"Action", "ActionTool", "AddTool", "Argument", "DataAction", "DataView", "Pass", "Views"}

// emitDataView returns DataView, Views and their script.
func emitDataView(j *job) (files, error) {
	parts := append(partsOf("dataview"), dataViewGoNamesTemplate)
	if j.Server != "" { // a binding has the SDK's own type
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "go/dataview/any_tool.go" })
		parts = append(parts, viewsParts...)
	}
	spec := newSpecParts(files{})
	spec.addNames(dataViewGoNamesTemplate, j.bound[dataViewGoNamesTemplate])
	group, err := goFiles{"dataview.go": parts}.join(j.Package, spec)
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
	sources := under("ts", j.typeScript())
	for _, folder := range []string{"dataview", "dataview/common", "dataview/shape", "dataview/calls", "dataview/nodes"} {
		maps.Copy(sources, under(folder, copied(folder+"/*")))
	}
	sources[strings.TrimSuffix(dataViewNamesTemplate, ".tmpl")] = []byte(j.bound[dataViewNamesTemplate][""])
	return Script("dataview/main.ts", sources)
}

// DataViewPage returns the page that DataView[any] serves. Its arguments and errors are those of [Names].
func DataViewPage(ref string, renames ...string) (string, error) {
	m, flags, err := openRenamed(ref, renames)
	if err != nil {
		return "", err
	}
	texts, _, err := bindSome(m, flags, dataViewTemplates...)
	if err != nil {
		return "", err
	}
	j := &job{model: m, bound: map[string]map[string]string{}}
	j.typeScript = j.makeTypeScript
	for file, text := range texts {
		j.bound[file] = map[string]string{"": text}
	}
	script, err := j.dataViewScript()
	return dataview.Page(string(script)), err
}
