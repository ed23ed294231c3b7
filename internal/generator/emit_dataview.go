package generator

import (
	"maps"

	"github.com/synapsegen/synapsegen/internal/shared/ownscript"
)

const dataViewNamesTemplate = "dataview/names.ts.tmpl"

func dataViewTemplates(Options) []string { return []string{wireTemplate, dataViewNamesTemplate} }

// emitDataView returns the data view's script, bundled with the client of this spec.
func emitDataView(j *job) (files, error) {
	own := copied("dataview/*")
	own[outputName(dataViewNamesTemplate)] = []byte(j.bound[dataViewNamesTemplate][""])
	sources := under("dataview", own)
	maps.Copy(sources, under("ts", j.typeScript()))
	script, err := ownscript.Script("dataview/main.ts", sources)
	return files{"dataview.iife.js": script}, err
}
