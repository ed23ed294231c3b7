package generator

import (
	"errors"
	"maps"

	"github.com/synapsegen/synapsegen/internal/generator/golang"
	"github.com/synapsegen/synapsegen/internal/shared/ownscript"
	"github.com/synapsegen/synapsegen/internal/shared/render"
)

const dataViewNamesTemplate = "dataview/names.ts.tmpl"

func dataViewTemplates(Options) []string { return []string{wireTemplate, dataViewNamesTemplate} }

// emitDataView returns DataView and its script.
func emitDataView(j *job) (files, error) {
	script, scriptErr := j.dataViewScript()
	source, err := golang.Join(j.Package, copied("go/dataview/*")["dataview.go"], []byte(render.DataViewSource))
	return files{"dataview.go": source, "dataview.iife.js": script}, errors.Join(scriptErr, err)
}

// dataViewScript bundles the data view with the client of this spec.
func (j *job) dataViewScript() ([]byte, error) {
	own := copied("dataview/*")
	own[outputName(dataViewNamesTemplate)] = []byte(j.bound[dataViewNamesTemplate][""])
	sources := under("dataview", own)
	maps.Copy(sources, under("ts", j.typeScript()))
	return ownscript.Script("dataview/main.ts", sources)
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
