package add

import (
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"slices"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// dataView is the prebuilt view. One call of Views, with a list of names, serves every tool.
type dataView struct{}

// viewsStem is in the URI of that call. No tool's name gives a custom view the same.
const viewsStem = "views/tool"

func (dataView) targets() []string { return []string{"server", "dataview"} }

func (dataView) write(p *project, tools []wire.Tool) (string, error) {
	uri, file, function := p.uri(viewsStem), filepath.Join(p.views.dir, viewsPackage+".go"), "Register"
	if p.views.name != viewsPackage { // where Register may well be the user's
		function = "RegisterViews"
	}
	var names []string
	for _, tool := range tools {
		if !shows(tool, uri) {
			names = append(names, tool.Name)
		}
	}
	if names == nil {
		return "", nil
	}
	var err error
	if disk.Exists(file) {
		err = extendViews(p, file, names)
	} else {
		err = createViews(p, file, function, names)
	}
	if err != nil || slices.ContainsFunc(p.listed, func(tool wire.Tool) bool { return shows(tool, uri) }) {
		return "", err
	}
	return fmt.Sprintf("// Wherever you make a server, before it serves:\n%s(%s)", p.qualified(function), p.sdk.variable), nil
}

func createViews(p *project, file, function string, names []string) error {
	generated, err := p.generatedImport()
	if err != nil {
		return err
	}
	text, err := render("mcpviews.go.tmpl", map[string]any{
		"Package":   p.views.name,
		"SDK":       p.sdk.module + p.sdk.server,
		"Import":    generated,
		"UI":        p.module.importPath(filepath.Join(p.file.Out, "ui")),
		"Function":  function,
		"Qualified": p.qualified(function),
		"Variable":  p.sdk.variable,
		"Type":      p.sdk.serverType,
		"URI":       p.uri(viewsStem),
		"Tools":     names,
	})
	if err == nil {
		text, err = format.Source(text)
	}
	if err != nil {
		return err
	}
	p.sample = file
	return p.tree.create(file, text)
}

func extendViews(p *project, file string, names []string) error {
	text, err := os.ReadFile(file)
	if err == nil {
		text, err = withAutoViews(file, text, names)
	}
	if err != nil {
		return err
	}
	return p.tree.extend(file, text)
}

// notes has none about schemas, since the data view needs none.
func (dataView) notes(p *project, tools []wire.Tool) (notes problem.List) {
	for _, tool := range tools {
		if tool.ResourceURI != "" && !shows(tool, p.uri(viewsStem)) {
			notes = append(notes, problem.Problem{Text: fmt.Sprintf("%s keeps the view %s until you unbind that", tool.Name, tool.ResourceURI)})
		}
	}
	return notes
}
