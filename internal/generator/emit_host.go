package generator

import (
	"maps"

	"github.com/synapsegen/synapsegen/internal/generator/golang"
	"github.com/synapsegen/synapsegen/internal/generator/rename"
)

const hostToolsTemplate = "go/host/host_tools.go.tmpl"

// emitHost returns what a host calls, and the package comment that introduces both halves.
func emitHost(j *job) (files, error) {
	group, err := golang.Overview(j.model, j.Package, serverHalf.wanted(j.Options), j.Server)
	if err != nil || j.model.Constants == nil {
		return group, err
	}
	renames, _ := rename.Parse(j.Renames) // Options.fillAndCheck has checked them
	addOptional(j, group, hostToolsTemplate, renames)
	host, err := golang.Host(j.model, j.Package)
	maps.Copy(group, host)
	return group, err
}
