package generator

import (
	"maps"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/bind"
	"github.com/synapsegen/synapsegen/internal/generator/golang"
	"github.com/synapsegen/synapsegen/internal/generator/goruntime"
	"github.com/synapsegen/synapsegen/internal/generator/rename"
	"github.com/synapsegen/synapsegen/internal/shared/render"
)

// servers holds the binding for each value of --server.
var servers = map[string]string{"go-sdk": "go/server/go-sdk.go.tmpl", "mcp-go": "go/server/mcp-go.go.tmpl"}

const cspHeaderTemplate = "go/component/csp_header.go.tmpl"

func emitGo(j *job) (files, error) {
	group := goruntime.Files(j.Package)
	generated, err := golang.Emit(j.model, j.Package)
	maps.Copy(group, generated)
	// A package with no server half, such as a host's, still gets ResourceCSP.Header.
	if !serverHalf.satisfied(j.Options) && !addOptional(j, group, cspHeaderTemplate, nil) {
		delete(group, "csp.go") // nothing would use it
	}
	return group, err
}

// addOptional adds a template's Go file to group, unless the spec lacks a name that it uses. That is
// no error, since the Go types alone must come out of any schema: only its callers fail to compile.
func addOptional(j *job, group files, template string, renames rename.Flags) (added bool) {
	binder := bind.New(j.model, renames, nil)
	binder.Lenient()
	texts, err := binder.Render(template)
	if err != nil || binder.Err() != nil {
		return false
	}
	group[outputName(template)] = inPackage(texts[""], j.Package)
	return true
}

func inPackage(source, pkg string) []byte {
	return []byte(strings.Replace(source, "package PACKAGE", "package "+pkg, 1))
}

func componentTemplates(o Options) []string {
	names := []string{
		metaTemplate, // first, since it labels the types that the others use
		"go/component/component.go.tmpl",
		"go/component/component_csp.go.tmpl",
		"go/component/component_html.go.tmpl",
		cspHeaderTemplate,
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
	group := files{"component_page.go": []byte(strings.Replace(render.Source, "package render", "package "+j.Package, 1))}
	for _, template := range componentTemplates(j.Options) {
		name := outputName(template)
		if template == servers[j.Server] {
			name = "server.go"
		}
		group[name] = inPackage(j.bound[template][""], j.Package)
	}
	return group, nil
}
