package dataview

import "strings"

// viewPage is dataViewPage with this package's script.
func viewPage(layout string) string {
	_, script, _ := strings.Cut(dataViewScript, "\n") // the first line says that it is generated
	return dataViewPage(layout, script)
}

// dataViewPage returns the data view's page. layout is JSON with < escaped, as json.Marshal writes
// it. The page has no marker for data, so Render refuses data that would replace the layout.
func dataViewPage(layout, script string) string {
	return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Data</title></head><body>` +
		`<script type="application/json" id="synapse-ui-data">` +
		strings.ReplaceAll(layout, "/*", `\u002f*`) + // a label must not read as that marker
		`</script><script>` + script + `</script>`
}
