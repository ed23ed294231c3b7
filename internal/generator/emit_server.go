package generator

import (
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/golang"
	"github.com/synapsegen/synapsegen/internal/generator/model"
)

// A binding is the code for one SDK.
type binding struct {
	server string
	views  string // for the target dataview
}

// servers holds the binding for each value of --server.
var servers = map[string]binding{
	"go-sdk": {"go/view/gosdk.go", "go/view/gosdk_views.go"},
	"mcp-go": {"go/view/mcpgo.go", "go/view/mcpgo_views.go"},
}

var viewParts = slices.Concat([]string{
	"go/view/view.go", "go/view/scripts.go", "go/view/tool.go", viewNamesTemplate, "go/view/meta.go", "go/view/vendors.go",
	"go/view/uri.go", "go/view/html.go", "go/render/page.go", "go/view/declared_csp.go",
}, cspParts)

var serverHalfTemplates = []string{viewNamesTemplate, cspNamesTemplate}

// emitServerHalf returns SynapseUI, with its binding to an SDK if one is named.
func emitServerHalf(j *job) (files, error) {
	spec := newSpecParts(files{})
	for _, template := range serverHalfTemplates {
		spec.addNames(template, j.bound[template])
	}
	output := goFiles{"component.go": viewParts}
	if sdk, ok := servers[j.Server]; ok {
		output["server.go"] = []string{sdk.server}
		if j.has("dataview") {
			output["server.go"] = []string{sdk.server, sdk.views}
		}
	}
	return output.join(j.Package, spec)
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
	made, err := golang.EmitSubset(j.model, j.Package, types)
	if err != nil {
		return nil, err
	}
	if made["overview.go"], err = j.overview(); err != nil {
		return nil, err
	}
	return goFiles{
		"protocol.go":   protocolParts,
		"types.go":      {"types.go", "enums.go", "unions.go", "go/jsonrpc/values.go"},
		"json_codec.go": codecParts,
	}.join(j.Package, newSpecParts(made))
}

// serverTypes returns the types that the server half needs.
func (j *job) serverTypes() []*model.Type {
	names := j.bound[viewNamesTemplate]
	return golang.Used(j.model, []string{names["ResourceMeta"], names["ToolMeta"]})
}
