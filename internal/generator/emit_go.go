package generator

import (
	"maps"
	"strings"

	"github.com/synapsegen/synapsegen/internal/fixed"
	"github.com/synapsegen/synapsegen/internal/generator/golang"
)

// servers holds the binding for each value of --server.
var servers = map[string]string{"go-sdk": "go/server/go-sdk.go.tmpl", "mcp-go": "go/server/mcp-go.go.tmpl"}

func emitGo(j *job) (files, error) {
	group := fixed.Files(j.Package)
	generated, err := golang.Emit(j.model, j.Package)
	maps.Copy(group, generated)
	return group, err
}

func componentTemplates(o Options) []string {
	names := []string{
		metaTemplate, // first, since it labels the types that the others use
		"go/component/component.go.tmpl",
		"go/component/component_csp.go.tmpl",
		"go/component/component_html.go.tmpl",
		"go/component/csp_header.go.tmpl",
		"go/component/scripts.go.tmpl",
		"go/component/component_tool.go.tmpl",
		"go/component/component_uri.go.tmpl",
	}
	if o.Server != "" {
		names = append(names, servers[o.Server])
	}
	return names
}

// emitComponent returns the server half, with its binding to an SDK if one is named.
func emitComponent(j *job) (files, error) {
	group := files{}
	for _, template := range componentTemplates(j.Options) {
		name := outputName(template)
		if template == servers[j.Server] {
			name = "server.go"
		}
		group[name] = []byte(strings.Replace(j.bound[template][""], "package PACKAGE", "package "+j.Package, 1))
	}
	return group, nil
}
