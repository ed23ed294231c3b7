package generator

import (
	"io/fs"
	"maps"
	"path"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/typescript"
	"github.com/synapsegen/synapsegen/templates"
)

var clientTemplates = []string{wireTemplate}

func emitTypeScript(j *job) (files, error) { return j.typeScript(), nil }

func (j *job) makeTypeScript() files {
	group := copied("ts/*.ts")
	group["wire.ts"] = []byte(j.bound[wireTemplate][""])
	group["types.ts"] = []byte(typescript.Types(j.model))
	group["constants.ts"] = []byte(typescript.Constants(j.model))
	group["directions.ts"] = []byte(typescript.Directions(j.model))
	return group
}

var reactTemplates = []string{wireTemplate, reactTemplate}

func emitReact(j *job) (files, error) {
	group := copied("ts/react/*.ts")
	group[outputName(reactTemplate)] = []byte(j.bound[reactTemplate][""])
	return group, nil
}

func emitScriptTypes(j *job) (files, error) {
	ts := j.typeScript()
	group := copied("iife/*.d.ts.tmpl")
	api, directions, types := string(ts["api.ts"]), string(ts["directions.ts"]), string(ts["types.ts"])
	group["synapse-types.d.ts"] = []byte(typescript.Declarations(api, directions, j.bound[wireTemplate]["types"], types))
	return group, nil
}

func emitScripts(j *job) (files, error) {
	group, sources := files{}, under("iife", copied("iife/*.ts"))
	maps.Copy(sources, under("ts", j.typeScript()))
	for _, name := range []string{"synapse-ui", "synapse"} {
		script, err := Script("iife/"+name+".ts", sources)
		if err != nil {
			return nil, err
		}
		group[name+".iife.js"] = script
	}
	return group, nil
}

// copied returns the templates that match a pattern, by the names of their outputs.
func copied(pattern string) files {
	group := files{}
	names, _ := fs.Glob(templates.FS, pattern)
	for _, name := range names {
		group[outputName(name)], _ = templates.FS.ReadFile(name)
	}
	return group
}

// under returns a group's files by their paths in a folder.
func under(folder string, group files) files {
	placed := files{}
	for name, content := range group {
		placed[path.Join(folder, name)] = content
	}
	return placed
}

func outputName(template string) string { return strings.TrimSuffix(path.Base(template), ".tmpl") }
