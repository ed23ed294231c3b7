package generator

import (
	"fmt"

	"github.com/synapsegen/synapsegen/internal/generator/golang"
	"github.com/synapsegen/synapsegen/templates"
)

// goFiles lists the parts of each Go file of an output. Parts are small so that they are easy to edit, and users
// get one file for each subject. A part is the path of a template, or the bare name of a file from package golang.
type goFiles map[string][]string

// specParts are what the Go files take from a spec.
type specParts struct {
	made      files             // by their names as parts
	typeNames map[string]string // of the types that this spec calls otherwise than the templates do
}

func newSpecParts(made files) specParts { return specParts{made, map[string]string{}} }

// addNames takes what [bind.Binder.Render] gave for a template of names: its Go, and the name of each type that it defines.
func (p specParts) addNames(template string, texts map[string]string) {
	p.made[template] = []byte(texts[""])
	for label, name := range texts {
		if label != "" && name != label {
			p.typeNames[label] = name
		}
	}
}

// join returns the files, in the package pkg. It leaves out one that would declare nothing.
func (g goFiles) join(pkg string, spec specParts) (files, error) {
	group := files{}
	for name, parts := range g {
		sources := make([][]byte, len(parts))
		for i, part := range parts {
			var err error
			if sources[i], err = spec.source(part); err != nil {
				return nil, fmt.Errorf("synapsegen has a bug: the part %s of %s: %w", part, name, err)
			}
		}
		joined, err := golang.Join(pkg, sources...)
		if err != nil {
			return nil, err
		}
		if joined != nil {
			group[name] = joined
		}
	}
	return group, nil
}

// source returns a part as it was made from the spec, or else a copy of it from the templates.
func (p specParts) source(part string) ([]byte, error) {
	if source, ok := p.made[part]; ok {
		return source, nil
	}
	source, err := templates.FS.ReadFile(part)
	if err != nil {
		return nil, err
	}
	return golang.RenameTypes(source, p.typeNames)
}
