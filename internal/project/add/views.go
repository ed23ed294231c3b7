package add

import (
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// viewsPackage is the package that a new project declares its views in. It is not main, because a
// larger server adds its tools elsewhere.
const viewsPackage = "mcpviews"

// A goFolder is a package of the server's module.
type goFolder struct{ dir, name, importPath string }

// folder describes the package in dir, which need not exist yet.
func (p *project) folder(dir string) (goFolder, error) {
	if !disk.Inside(dir, p.module.dir) {
		return goFolder{}, problem.Problem{
			File:   p.file.Path,
			Text:   fmt.Sprintf("%s is outside the server's module, %s", dir, p.module.Module.Path),
			Remedy: "Put out and pages-out inside it.",
		}
	}
	f := goFolder{dir: dir, name: viewsPackage, importPath: p.module.importPath(dir)}
	if base := filepath.Base(dir); token.IsIdentifier(base) {
		f.name = base
	}
	for _, path := range goFiles(dir) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.PackageClauseOnly)
		// A main beside another package is a script that the build ignores.
		if err == nil && !strings.HasSuffix(path, "_test.go") {
			if f.name = file.Name.Name; f.name != "main" {
				break
			}
		}
	}
	return f, nil
}

// findViews settles on the package that declares the views.
func (p *project) findViews() (err error) {
	dir := p.internal(viewsPackage)
	if p.has("pages-out") || p.has("pages") {
		// go:embed reaches only downwards.
		if dir = p.file.PagesOut; len(goFiles(dir)) == 0 {
			dir = filepath.Dir(dir)
		}
	}
	p.views, err = p.folder(dir)
	return err
}

// generatedImport returns what imports the generated package as mcpapps.
func (p *project) generatedImport() (string, error) {
	generated, err := p.folder(p.file.Out)
	if cmp.Or(p.file.Package, generated.name) != "mcpapps" {
		return "mcpapps " + strconv.Quote(generated.importPath), err
	}
	return strconv.Quote(generated.importPath), err
}

var majorVersion = regexp.MustCompile(`/v\d+$`)

// uri returns the URI for a view of this server.
func (p *project) uri(stem string) string {
	server := plain(path.Base(majorVersion.ReplaceAllString(p.module.Module.Path, "")))
	return fmt.Sprintf("ui://%s/%s.html", cmp.Or(server, "server"), stem)
}

// shows reports whether a tool is bound to the view at uri, in any version.
func shows(tool wire.Tool, uri string) bool {
	return strings.HasPrefix(tool.ResourceURI, strings.TrimSuffix(uri, "html"))
}

func goFiles(dir string) []string {
	paths, _ := filesIn(dir) // a missing folder has none
	return slices.DeleteFunc(paths, func(path string) bool { return filepath.Ext(path) != ".go" })
}

// qualified returns how the server refers to a name of the package of views.
func (p *project) qualified(name string) string {
	if p.views.name == "main" {
		return name
	}
	return p.views.name + "." + name
}

// paste returns statements with the import that they need.
func (p *project) paste(statements string) string {
	if statements != "" && p.views.name != "main" {
		statements = fmt.Sprintf("import %q\n\n%s", p.views.importPath, statements)
	}
	return strings.TrimSpace(statements)
}
