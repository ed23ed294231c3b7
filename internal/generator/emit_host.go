package generator

import (
	"github.com/synapsegen/synapsegen/internal/generator/golang"
	"github.com/synapsegen/synapsegen/internal/generator/rename"
)

const hostNamesTemplate = "go/jsonrpc/host_names.go.tmpl"

// emitHostHalf returns what a host calls.
func emitHostHalf(j *job) (files, error) {
	if j.model.Constants == nil {
		return nil, nil
	}
	handlers, err := golang.HostHandlers(j.model, j.Package)
	if err != nil {
		return nil, err
	}
	spec, parts := newSpecParts(files{"handlers.go": handlers}), []string{"handlers.go", "go/jsonrpc/host_dispatch.go"}
	renames, _ := rename.Parse(j.Renames) // Options.fillAndCheck has checked them
	if j.addOptionalNames(spec, hostNamesTemplate, renames) {
		parts = append(parts, "go/jsonrpc/host_tools.go", hostNamesTemplate)
	}
	return goFiles{"host_handlers.go": parts}.join(j.Package, spec)
}
