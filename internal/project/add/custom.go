package add

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/synapsegen/synapsegen/internal/generator/naming"
	"github.com/synapsegen/synapsegen/internal/generator/tools"
	"github.com/synapsegen/synapsegen/internal/generator/typescript"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/output"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

//go:embed starter
var starter embed.FS

// custom is a view that the user writes: a page, its script, and the Go that embeds them.
type custom struct{}

func (custom) targets() []string { return []string{"server", "ts"} }

func (custom) write(p *project, chosen []wire.Tool) (statements string, err error) {
	if !p.has("pages-out") && !p.has("pages") {
		dir := filepath.Join(p.views.dir, "pages")
		if disk.Exists(dir) {
			return "", taken(dir, "pages-out")
		}
		if err := p.set("pages-out", disk.SlashFrom(p.file.Dir, dir)); err != nil {
			return "", err
		}
	}
	sources, err := sourceFolder(p)
	if err != nil {
		return "", err
	}
	// Views that are there already may use any tool of a tools.ts that holds them all.
	namesTools := p.has("tools") || !disk.Exists(filepath.Join(p.file.TSDir(), "tools.ts"))
	for _, tool := range chosen {
		v, err := newView(p, sources, tool)
		if err != nil {
			return "", err
		}
		if namesTools && !slices.Contains(p.file.Tools, tool.Name) {
			if err := p.set("tools", tool.Name); err != nil {
				return "", err
			}
		}
		if bound, err := v.write(p); err != nil {
			return "", err
		} else if !bound {
			statements += v.binding(p)
		}
	}
	return statements, nil
}

func (custom) notes(p *project, chosen []wire.Tool) problem.List {
	bound := slices.Clone(chosen)
	for i := range bound {
		bound[i].ResourceURI = "ui://" // each has a view now, or will once it is bound
	}
	return tools.Untyped(bound, p.sdk.name)
}

// sourceFolder returns the folder of the project's pages, or else makes one.
func sourceFolder(p *project) (string, error) {
	if p.file.Pages != nil {
		pattern := p.file.Pages[0]
		if wildcard := strings.IndexAny(pattern, "*?["); wildcard >= 0 {
			pattern = pattern[:wildcard]
		}
		return join(p.file.Dir, filepath.Dir(pattern)), nil
	}
	dir := filepath.Join(p.views.dir, "ui")
	if disk.Exists(dir) {
		return "", taken(dir, "pages")
	}
	p.mark(dir, sameLineEnds)
	p.mark(p.file.PagesOut, sameLineEnds)
	config, _ := starter.ReadFile("starter/tsconfig.json.tmpl")
	if err := p.set("pages", disk.SlashFrom(p.file.Dir, dir)+"/*.html"); err != nil {
		return "", err
	}
	return dir, p.tree.create(filepath.Join(dir, "tsconfig.json"), config)
}

// A view has what the starter's templates need.
type view struct {
	Tool                  wire.Tool
	Stem, Variable, URI   string
	Package, Import, Page string // for the Go
	Client                string // for the script
	Fields                []string

	html, script, goFile string
}

var notPlain = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

func plain(name string) string { return strings.Trim(notPlain.ReplaceAllString(name, "-"), "-_") }

func newView(p *project, sources string, tool wire.Tool) (*view, error) {
	generated, err := p.generatedImport()
	if err != nil {
		return nil, err
	}
	v := &view{
		Tool:     tool,
		Package:  p.views.name,
		Import:   generated,
		Variable: naming.Exported(tool.Name) + "View",
		Fields:   fields(tool.OutputSchema),
	}
	v.Stem = cmp.Or(plain(tool.Name), fmt.Sprintf("%x", tool.Name))
	if output.IsReserved(v.Stem) {
		v.Stem += "-view"
	}
	v.URI = p.uri(v.Stem)
	if v.Page = disk.SlashFrom(p.views.dir, filepath.Join(p.file.PagesOut, v.Stem+".html")); strings.Contains(v.Page, " ") {
		v.Page = strconv.Quote(v.Page)
	}
	if v.Client = disk.SlashFrom(sources, p.file.TSDir()); !strings.HasPrefix(v.Client, "../") {
		v.Client = "./" + v.Client
	}
	v.html, v.script = filepath.Join(sources, v.Stem+".html"), filepath.Join(sources, v.Stem+".ts")
	v.goFile = filepath.Join(p.views.dir, v.Stem+"_view.go") // a name's own ending may mean a test or a platform
	return v, nil
}

// write creates the files that the view lacks, and reports whether the server shows it already.
func (v *view) write(p *project) (bound bool, err error) {
	if shows(v.Tool, v.URI) && disk.Exists(v.html) {
		return true, nil
	}
	if v.Tool.ResourceURI != "" {
		text := fmt.Sprintf("%s shows %s now; once you bind the new view, it shows that instead", v.Tool.Name, v.Tool.ResourceURI)
		p.Build.Warn(problem.List{{Text: text}})
	}
	declaration, _ := os.ReadFile(v.goFile)
	addedBefore := bytes.Contains(declaration, []byte(strconv.Quote(v.Tool.Name)))
	for _, file := range []string{v.html, v.script, v.goFile} {
		if disk.Exists(file) && !addedBefore {
			return false, problem.Problem{
				File:   file,
				Text:   fmt.Sprintf("the view of %s needs this name, and add overwrites nothing", v.Tool.Name),
				Remedy: "Rename the file.",
			}
		}
		text, err := render("view"+filepath.Ext(file)+".tmpl", v)
		if err != nil {
			return false, err
		}
		if err := p.tree.create(file, text); err != nil {
			return false, err
		}
	}
	pages, err := p.file.PageSources()
	if err == nil && !slices.Contains(pages, v.html) {
		err = p.set("pages", disk.SlashFrom(p.file.Dir, v.html))
	}
	return false, err
}

// binding returns the Go that binds the view to its tool.
func (v *view) binding(p *project) string {
	view := p.qualified(v.Variable)
	register := fmt.Sprintf("if err := %s.Register(%s); err != nil {\n    log.Fatal(err)\n}", view, p.sdk.variable)
	addTool := fmt.Sprintf(p.sdk.addTool, view+".Tool(tool)")
	return fmt.Sprintf("// Where you make the server:\n%s\n// Where you add %q, wrap its definition:\n%s\n\n", register, v.Tool.Name, addTool)
}

// render fills in a template of the starter.
func render(name string, data any) ([]byte, error) {
	functions := template.FuncMap{"quote": typescript.Quote, "access": access}
	var text bytes.Buffer
	err := template.Must(template.New(name).Funcs(functions).ParseFS(starter, "starter/"+name)).Execute(&text, data)
	return text.Bytes(), err
}

func access(key string) string {
	if typescript.Key(key) == key {
		return "." + key
	}
	return "[" + typescript.Quote(key) + "]"
}

// plainKeywords are those with which an object's schema is sure to give a type that has its properties.
var plainKeywords = strings.Fields("type properties required additionalProperties title description $schema $id $defs definitions")

// fields returns the properties of an output schema that is a plain object's.
func fields(schema any) []string {
	keywords, _ := schema.(map[string]any)
	properties, _ := keywords["properties"].(map[string]any)
	for keyword := range keywords {
		if !slices.Contains(plainKeywords, keyword) || keywords["type"] != "object" {
			return nil
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(properties)), func(name string) bool { return properties[name] == false })
}
