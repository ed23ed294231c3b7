package generator

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/templates"
)

// templatesImport starts the path by which one template imports the package of another.
const templatesImport = "github.com/synapsegen/synapsegen/templates/go"

// partsOf lists a package under templates/go, without its tests and stand-ins. The file that is named after it leads.
func partsOf(dir string) []string {
	parts, _ := fs.Glob(templates.FS, path.Join("go", dir, "*.go"))
	if at := slices.Index(parts, path.Join("go", dir, path.Base(dir)+".go")); at > 0 {
		parts = slices.Concat(parts[at:at+1], parts[:at], parts[at+1:])
	}
	return slices.DeleteFunc(parts, func(part string) bool { return strings.HasSuffix(part, "_test.go") || path.Base(part) == "local.go" })
}

// copiedPackage returns a package under templates/go as one file and its examples, by their paths in the output.
func copiedPackage(dir string) (files, error) {
	name := path.Base(dir)
	group, err := goFiles{name + ".go": partsOf(dir)}.join(name, specParts{})
	if err != nil {
		return nil, err
	}
	if examples, err := templates.FS.ReadFile(path.Join("go", dir, "example_test.go")); err == nil {
		group["example_test.go"] = examples
	}
	return under(dir, group), nil
}

// redirectImports makes the Go files import the output's copies of the templates' packages.
func redirectImports(all files, importPath string) (err error) {
	ours := []byte(`"` + templatesImport + "/")
	for name, body := range all {
		if filepath.Ext(name) != ".go" || !bytes.Contains(body, ours) {
			continue
		}
		// Formatting sorts the imports again.
		if all[name], err = format.Source(bytes.ReplaceAll(body, ours, []byte(`"`+importPath+"/"))); err != nil {
			return fmt.Errorf("synapsegen has a bug: %s is not Go: %w", name, err)
		}
	}
	return nil
}

// importPath returns the path by which Go imports Out. Where there is none yet, it returns a stand-in and a warning.
func (o *Options) importPath() (string, problem.List) {
	found, err := importPathOf(disk.Real(o.Out))
	if err == nil {
		return found, nil
	}
	return o.Package, problem.List{{
		File:   o.Out,
		Text:   fmt.Sprintf("this package cannot import its subfolders, so it will not compile yet: %v", err),
		Remedy: "Put the folder in a Go module, which go mod init makes, and generate again.",
	}}
}

// importPathOf goes by the nearest go.mod. dir has no links, and need not exist.
func importPathOf(dir string) (string, error) {
	file, data, err := nearestGoMod(dir)
	name := modfile.ModulePath(data)
	if name == "" {
		return "", cmp.Or(err, fmt.Errorf("%s names no module", file))
	}
	found := path.Join(name, disk.SlashFrom(filepath.Dir(file), dir))
	return found, module.CheckImportPath(found)
}

func nearestGoMod(dir string) (file string, data []byte, err error) {
	for ; ; dir = filepath.Dir(dir) {
		if file = filepath.Join(dir, "go.mod"); disk.IsFile(file) {
			data, err = os.ReadFile(file)
			return file, data, err
		}
		if dir == filepath.Dir(dir) {
			return "", nil, errors.New("there is no go.mod in this folder or above it")
		}
	}
}

// missingModule warns if the module that out is in does not require the target's.
func (t target) missingModule(out string) problem.List {
	if t.module == "" {
		return nil
	}
	file, data, _ := nearestGoMod(disk.Real(out))
	mod, err := modfile.ParseLax(file, data, nil)
	if file == "" || err != nil || slices.ContainsFunc(mod.Require, func(r *modfile.Require) bool { return r.Mod.Path == t.module }) {
		return nil
	}
	return problem.List{{
		File:   file,
		Text:   fmt.Sprintf("the target %s needs %s, which this module does not require", t.name, t.module),
		Remedy: "Run: go get " + t.module + "@latest",
	}}
}

// packageDirs returns the folders in which an earlier run may have left a package, but for one that is an output of its own.
func packageDirs(out string) (dirs []string) {
	for _, t := range targets {
		for _, name := range t.packages {
			if dir := filepath.Join(out, name); recorded(dir).Spec == "" {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}
