package released

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

const module = "github.com/synapsegen/synapsegen"

// compiled imports the packages as the module in dir builds them.
func compiled(t *testing.T, dir string, packages ...string) types.Importer {
	exports := map[string]string{}
	for line := range strings.Lines(testkit.Run(t, dir, append([]string{"go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}, packages...)...)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
}

func libraryAPI(t *testing.T, checkout, name string) []string {
	pkg, err := compiled(t, checkout, "./"+name).Import(module + "/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return exported(pkg)
}

// outputModule is the module that holds the outputs.
const outputModule = module + "/outputs"

// generatedAPI lists the package in the folder out of that module, which is in dir.
func generatedAPI(t *testing.T, dir, out string) []string {
	o := &output{positions: token.NewFileSet(), files: map[string][]*ast.File{}, checked: map[string]*types.Package{}}
	var imports []string
	for pending := []string{outputModule + "/" + out}; len(pending) > 0; pending = pending[1:] {
		folder, isOwn := strings.CutPrefix(pending[0], outputModule)
		if !isOwn {
			imports = append(imports, pending[0])
		}
		if !isOwn || o.files[pending[0]] != nil {
			continue
		}
		paths, _ := filepath.Glob(filepath.Join(dir, folder, "*.go"))
		for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
			file, err := parser.ParseFile(o.positions, path, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			o.files[pending[0]] = append(o.files[pending[0]], file)
			for _, spec := range file.Imports {
				pending = append(pending, strings.Trim(spec.Path.Value, `"`))
			}
		}
	}
	o.others = compiled(t, testkit.Root("test", "servers"), imports...) // it requires both SDKs
	pkg, err := o.Import(outputModule + "/" + out)
	if err != nil {
		t.Fatal(err)
	}
	return exported(pkg)
}

// An output imports its own packages from their source.
type output struct {
	positions *token.FileSet
	files     map[string][]*ast.File // by import path
	checked   map[string]*types.Package
	others    types.Importer
}

func (o *output) Import(path string) (pkg *types.Package, err error) {
	if o.files[path] == nil {
		return o.others.Import(path)
	}
	if o.checked[path] == nil {
		o.checked[path], err = (&types.Config{Importer: o}).Check(path, o.positions, o.files[path], nil)
	}
	return o.checked[path], err
}

// An api lists each name with its type. It follows types into internal packages, because a caller
// can use their fields and methods, and it omits those packages' names, because they may move.
type api struct {
	lines []string
	seen  map[*types.Named]bool
}

func exported(pkg *types.Package) []string {
	a := &api{seen: map[*types.Named]bool{}}
	for _, name := range pkg.Scope().Names() {
		a.add("", pkg.Scope().Lookup(name))
	}
	return a.lines
}

func (a *api) add(prefix string, object types.Object) {
	if !object.Exported() {
		return
	}
	line := prefix + object.Name() + " " + a.describe(object.Type())
	if constant, ok := object.(*types.Const); ok {
		line += " = " + constant.Val().ExactString()
	}
	a.lines = append(a.lines, line)
}

// describe is types.TypeString without the names of parameters and aliases, which may change.
func (a *api) describe(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if pkg := t.Obj().Pkg(); pkg != nil && strings.HasPrefix(pkg.Path(), module) {
			a.members(t.Origin())
			return types.TypeString(t, func(*types.Package) string { return "" })
		}
	case *types.Pointer:
		return "*" + a.describe(t.Elem())
	case *types.Slice:
		return "[]" + a.describe(t.Elem())
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", a.describe(t.Key()), a.describe(t.Elem()))
	case *types.Signature:
		params := a.tuple(t.Params())
		if t.Variadic() {
			params += "..."
		}
		return fmt.Sprintf("func(%s) (%s)", params, a.tuple(t.Results()))
	case *types.Interface:
		if t.Empty() {
			return "any"
		}
	}
	return types.TypeString(types.Unalias(t), (*types.Package).Name)
}

func (a *api) tuple(t *types.Tuple) string {
	var parts []string
	for v := range t.Variables() {
		parts = append(parts, a.describe(v.Type()))
	}
	return strings.Join(parts, ", ")
}

func (a *api) members(t *types.Named) {
	if a.seen[t] {
		return
	}
	a.seen[t] = true
	name := t.Obj().Name()
	receiver := types.Type(types.NewPointer(t))
	switch under := t.Underlying().(type) {
	case *types.Struct:
		for field := range under.Fields() {
			a.add(name+".", field)
		}
	case *types.Interface:
		receiver = t
	default:
		line := name + " is " + a.describe(under)
		a.lines = append(a.lines, line)
	}
	for method := range types.NewMethodSet(receiver).Methods() {
		a.add(name+".", method.Obj())
	}
}
