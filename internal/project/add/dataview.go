package add

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// dataView is the prebuilt view. One declaration of it serves every tool.
type dataView struct{}

func (dataView) targets() []string { return []string{"server", "dataview"} }

func (dataView) write(p *project, tools []wire.Tool) ([]binding, error) {
	// No tool's name gives a custom view this variable, this URI or this file.
	b := binding{variable: "Data"}
	uri, file := p.uri("dataview/any"), filepath.Join(p.views.dir, "dataview.go")
	if p.views.name == "main" { // where Data may well be the user's
		b.variable = "dataView"
	}
	if old, err := os.ReadFile(file); disk.Exists(file) && (err != nil || !bytes.Contains(old, []byte(b.variable+" = mcpapps.DataView["))) {
		return nil, problem.Problem{File: file, Text: "the data view needs this name, and add overwrites nothing", Remedy: "Rename the file."}
	}
	generated, err := p.generatedImport()
	if err != nil {
		return nil, err
	}
	text, err := render("dataview.go.tmpl", map[string]string{
		"Package":  p.views.name,
		"Import":   generated,
		"Variable": b.variable,
		"URI":      uri,
	})
	if err != nil {
		return nil, err
	}
	if err := p.tree.create(file, text); err != nil {
		return nil, err
	}

	b.registered = slices.ContainsFunc(p.listed, func(tool wire.Tool) bool { return shows(tool, uri) })
	for _, tool := range tools {
		if !shows(tool, uri) {
			p.warnOfOtherView(tool)
			b.tools = append(b.tools, tool.Name)
		}
	}
	if b.tools == nil {
		return nil, nil
	}
	return []binding{b}, nil
}

// notes has none, since the data view needs no schema.
func (dataView) notes(*project, []wire.Tool) problem.List { return nil }
