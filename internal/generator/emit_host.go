package generator

import (
	"github.com/synapsegen/synapsegen/internal/generator/golang"
	"github.com/synapsegen/synapsegen/internal/generator/rename"
)

const hostToolsTemplate = "go/host/host_tools.go.tmpl"

var hostLayout = layout{"host_handlers.go": {"host_handlers.go", "host_dispatch.go", "host_tools.go"}}

// emitHost returns what a host calls.
func emitHost(j *job) (files, error) {
	if j.model.Constants == nil {
		return nil, nil
	}
	parts, err := golang.Host(j.model, j.Package)
	if err != nil {
		return nil, err
	}
	renames, _ := rename.Parse(j.Renames) // Options.fillAndCheck has checked them
	addOptional(j, parts, hostToolsTemplate, renames)
	return hostLayout.join(j.Package, parts)
}
