package generator

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"strings"

	"github.com/synapsegen/synapsegen/internal/bundle"
	"github.com/synapsegen/synapsegen/internal/fixed"
	"github.com/synapsegen/synapsegen/internal/generator/bind"
	"github.com/synapsegen/synapsegen/internal/generator/golang"
	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/rename"
	"github.com/synapsegen/synapsegen/internal/generator/typescript"
	"github.com/synapsegen/synapsegen/internal/problem"
	"github.com/synapsegen/synapsegen/templates"
)

// The two templates that name things in the spec.
const (
	wireTemplate = "ts/wire.ts.tmpl"
	metaTemplate = "go/component/component_meta.go.tmpl"
)

// servers holds the binding for each value of --server.
var servers = map[string]string{"go-sdk": "go/server/go-sdk.go.tmpl", "mcp-go": "go/server/mcp-go.go.tmpl"}

type files = map[string][]byte

// emit returns the bodies of all files, by path.
func emit(m *model.Model, o Options, renames rename.Flags) (files, error) {
	clients := o.has("ts") || o.has("iife")
	if clients && m.Constants == nil {
		return nil, problem.Problem{File: o.Spec, Text: "this is not a schema of MCP Apps, so no client can be made from it", Remedy: "To generate only its Go types, pass --targets go."}
	}
	binder := bind.New(m, renames, baseline)
	var wire map[string]string
	var component files
	var wireErr, componentErr error
	if clients {
		wire, wireErr = binder.Render(wireTemplate)
	}
	if o.has("go") && o.has("iife") {
		component, componentErr = renderComponent(binder, o.Server)
	}
	if err := errors.Join(wireErr, componentErr); err != nil {
		return nil, err
	}
	if err := binder.Err(); err != nil {
		return nil, err
	}

	var goFiles, tsFiles, scriptFiles files
	var goErr, scriptErr error
	done := make(chan struct{})
	go func() {
		defer close(done)
		if o.has("go") {
			goFiles, goErr = emitGo(m, o.Package, component)
		}
	}()
	if clients {
		tsFiles = emitTypeScript(m, wire[""])
	}
	if o.has("iife") {
		scriptFiles, scriptErr = emitScripts(tsFiles, wire["types"])
	}
	<-done

	all := files{}
	place := func(dir string, group files) {
		for name, body := range group {
			all[filepath.Join(dir, name)] = body
		}
	}
	place(o.Out, goFiles)
	place(o.Out, scriptFiles)
	if o.has("ts") {
		place(o.TSOut, tsFiles)
	}
	return all, errors.Join(goErr, scriptErr)
}

// copied returns the templates that match a pattern, by the names of their outputs.
func copied(pattern string) files {
	group := files{}
	names, _ := fs.Glob(templates.FS, pattern)
	for _, name := range names {
		group[strings.TrimSuffix(path.Base(name), ".tmpl")], _ = templates.FS.ReadFile(name)
	}
	return group
}

// renderComponent returns the server half, with its binding to an SDK if one is named.
func renderComponent(binder *bind.Binder, server string) (files, error) {
	group := files{}
	for _, file := range [][2]string{
		{"component_meta.go", metaTemplate}, // first, since it labels the types that the others use
		{"component.go", "go/component/component.go.tmpl"},
		{"component_html.go", "go/component/component_html.go.tmpl"},
		{"scripts.go", "go/component/scripts.go.tmpl"},
		{"server.go", servers[server]},
	} {
		if file[1] == "" {
			continue
		}
		texts, err := binder.Render(file[1])
		if err != nil {
			return nil, err
		}
		group[file[0]] = []byte(texts[""])
	}
	return group, nil
}

func emitGo(m *model.Model, pkg string, component files) (files, error) {
	group := fixed.Files(pkg)
	for name, body := range component {
		group[name] = bytes.Replace(body, []byte("package PACKAGE"), []byte("package "+pkg), 1)
	}
	generated, err := golang.Emit(m, pkg)
	maps.Copy(group, generated)
	return group, err
}

func emitTypeScript(m *model.Model, wire string) files {
	group := copied("ts/*.ts")
	group["wire.ts"] = []byte(wire)
	group["types.ts"] = []byte(typescript.Types(m))
	group["constants.ts"] = []byte(typescript.Constants(m))
	group["directions.ts"] = []byte(typescript.Directions(m))
	return group
}

func emitScripts(ts files, wireTypes string) (files, error) {
	group := copied("iife/*.d.ts.tmpl")
	group["synapse-types.d.ts"] = []byte(typescript.Declarations(string(ts["api.ts"]), string(ts["directions.ts"]), wireTypes, string(ts["types.ts"])))
	sources := copied("iife/*.ts")
	maps.Copy(sources, ts)
	bundle.InlineWire(sources)
	for _, name := range []string{"synapse-ui", "synapse"} {
		script, err := bundle.Script(name+".ts", sources)
		if err != nil {
			return nil, err
		}
		group[name+".iife.js"] = script
	}
	return group, nil
}
