package probe

import (
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"strings"
	"text/template"

	"github.com/synapsegen/synapsegen/internal/generator"
)

var (
	//go:embed page/*.ts
	modules embed.FS
	//go:embed page/style.css
	style string
	//go:embed page.html.tmpl
	pageTemplate string
)

// page returns the view. Paths start at internal/host, so that the imports which tsc follows hold here too.
func page(spec *generator.HostSpec) (string, error) {
	sources := map[string][]byte{"browser/common/names.ts": spec.Modules["names.ts"], "browser/common/wire.ts": spec.Modules["wire.ts"]}
	names, _ := fs.Glob(modules, "page/*.ts")
	for _, name := range names {
		sources["probe/"+name], _ = modules.ReadFile(name)
	}
	main, mainErr := generator.Script("probe/page/main.ts", sources)
	scratch, scratchErr := generator.Script("probe/page/scratch.ts", sources)
	setup, setupErr := json.Marshal(map[string]any{
		"tool": toolName, "note": noteURI, "declared": declaredOrigin, "mark": mark, "errorCode": errorCode, "maxPadding": maxPadding,
	})
	var html strings.Builder
	err := template.Must(template.New("page").Parse(pageTemplate)).Execute(&html, map[string]string{
		"Style": style, "Setup": string(setup), "Scratch": string(scratch), "Main": string(main),
	})
	return html.String(), errors.Join(mainErr, scratchErr, setupErr, err)
}
