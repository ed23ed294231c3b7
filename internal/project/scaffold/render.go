package scaffold

import (
	"bytes"
	"embed"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	"github.com/synapsegen/synapsegen/internal/shared/output"
)

//go:embed project
var files embed.FS

// sdks holds the release of each SDK that the bindings are tested with.
var sdks = map[string]string{
	"go-sdk": "github.com/modelcontextprotocol/go-sdk v1.9.1",
	"mcp-go": "github.com/mark3labs/mcp-go v1.10.0",
}

// steps returns the arguments of the project's go:generate lines.
func steps(o Options) (generate, bundle, tools string) {
	spec := " --spec " + o.Spec
	return "generate" + spec + " --out mcpapps --server " + o.Server,
		"bundle" + spec + " --out pages ui/view.html",
		"tools" + spec + " --out mcpapps --timeout 5m -- go run ." // go run may have to build the SDK first
}

// render writes the files that the user will edit.
func render(dir, name string, o Options, p *Project) error {
	generate, bundle, tools := steps(o)
	data := map[string]any{
		"Name":   name,
		"Module": "example.com/" + name,
		"Server": o.Server,
		"SDK":    sdks[o.Server],
		"Self":   self,
		"Clone":  p.Clone,
		"Alias":  alias(p.Command),
		"Steps":  []string{generate, bundle, tools},
	}
	rendered := map[string][]byte{}
	err := fs.WalkDir(files, "project", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if p.Clone == "" && strings.HasSuffix(path, "_test.go.tmpl") {
			return nil // it could not import viewtest
		}
		t, err := template.New(entry.Name()).Funcs(template.FuncMap{"word": word}).ParseFS(files, path)
		if err != nil {
			return err
		}
		var b bytes.Buffer
		err = t.Execute(&b, data)
		rendered[filepath.Join(dir, strings.TrimSuffix(strings.TrimPrefix(path, "project/"), ".tmpl"))] = b.Bytes()
		return err
	})
	if err != nil {
		return err
	}
	return output.Replace(rendered)
}

// alias returns what "synapsegen" stands for in the go:generate lines, if not for itself.
func alias(command []string) string {
	if command[0] == "synapsegen" {
		return ""
	}
	words := make([]string, len(command))
	for i, w := range command {
		words[i] = word(w)
	}
	return strings.Join(words, " ")
}

var (
	plain    = regexp.MustCompile(`^[\w./=-]+$`)
	nameRuns = regexp.MustCompile(`[a-z0-9]+`)
	// As the last element of a module's path, these mean something to Go or to Windows.
	reserved = regexp.MustCompile(`^(v\d+|vendor|con|prn|aux|nul|com\d|lpt\d)$`)
)

// word quotes s for a go.mod or a go:generate line, if it needs that.
func word(s string) string {
	if plain.MatchString(s) {
		return s
	}
	return strconv.Quote(s)
}

// nameOf turns a folder's name into one that suits both a module's path and a URI.
func nameOf(dir string) string {
	name := strings.Join(nameRuns.FindAllString(strings.ToLower(filepath.Base(dir)), -1), "-")
	if name == "" || reserved.MatchString(name) {
		return "server"
	}
	return name
}
