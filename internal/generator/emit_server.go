package generator

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/golang"
	"github.com/synapsegen/synapsegen/internal/generator/goruntime"
	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/shared/render"
)

const vendorsTemplate = "go/component/component_vendors.go.tmpl"

// servers holds the binding for each value of --server.
var servers = map[string]string{"go-sdk": "go/server/go-sdk.go.tmpl", "mcp-go": "go/server/mcp-go.go.tmpl"}

var componentLayout = layout{"component.go": {
	"component.go", "scripts.go", "component_tool.go", "component_meta.go", "component_vendors.go", "component_uri.go",
	"component_html.go", "component_page.go", "component_csp.go", "csp_header.go", "csp.go",
}}

var serverTypesLayout = layout{
	"protocol.go":   protocolParts,
	"types.go":      {"types.go", "enums.go", "unions.go", "values.go"},
	"json_codec.go": codecParts,
}

func componentTemplates(o Options) []string {
	names := []string{
		metaTemplate, // first, since it labels the types that the others use
		"go/component/component.go.tmpl",
		"go/component/component_csp.go.tmpl",
		"go/component/component_html.go.tmpl",
		cspHeaderTemplate,
		vendorsTemplate,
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
	parts := goruntime.Files()
	parts["component_page.go"] = []byte(render.Source)
	for _, template := range componentTemplates(j.Options) {
		parts[outputName(template)] = []byte(j.bound[template][""])
	}
	group, err := componentLayout.join(j.Package, parts)
	if err == nil && j.Server != "" {
		group["server.go"] = []byte(strings.Replace(j.bound[servers[j.Server]][""], "package PACKAGE", "package "+j.Package, 1))
	}
	return group, err
}

// emitServerTypes returns as much of the target go as the server half needs, and the method constants.
func emitServerTypes(j *job) (files, error) {
	if j.has("go") {
		return nil, nil
	}
	types := j.serverTypes()
	if slices.ContainsFunc(types, func(t *model.Type) bool { return t.Kind == model.Frame }) {
		return emitGo(j) // the code of one message needs that of all
	}
	parts, err := j.commonParts()
	generated, emitErr := golang.EmitSubset(j.model, j.Package, types)
	if err := errors.Join(err, emitErr); err != nil {
		return nil, err
	}
	maps.Copy(parts, generated)
	return serverTypesLayout.join(j.Package, parts)
}

// serverTypes returns the types that the server half needs.
func (j *job) serverTypes() []*model.Type {
	return golang.Used(j.model, strings.Fields(j.bound[metaTemplate]["types"]))
}
