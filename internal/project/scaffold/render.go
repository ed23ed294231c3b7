package scaffold

import (
	"bytes"
	"embed"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"

	"github.com/synapsegen/synapsegen/internal/project/pin"
	"github.com/synapsegen/synapsegen/internal/shared/output"
)

//go:embed all:project
var files embed.FS

// sdks holds the release of each SDK that the bindings are tested with.
var sdks = map[string]string{
	"go-sdk": "github.com/modelcontextprotocol/go-sdk v1.9.1",
	"mcp-go": "github.com/mark3labs/mcp-go v1.10.0",
}

// needsPin holds the files that cannot work unless go.mod names synapsegen.
var needsPin = map[string]bool{"view_test.go": true, ".github/workflows/test.yml": true}

// render writes the files that the user will edit.
func render(dir, name string, o Options, p *Project) error {
	data := map[string]any{
		"Name":    name,
		"Module":  "example.com/" + name,
		"Server":  o.Server,
		"SDK":     sdks[o.Server],
		"Spec":    o.Spec,
		"Self":    pin.Module,
		"Pin":     p.Pin,
		"Command": p.Command(),
	}
	rendered := map[string][]byte{}
	err := fs.WalkDir(files, "project", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file := strings.TrimSuffix(strings.TrimPrefix(path, "project/"), ".tmpl")
		if p.Pin == nil && needsPin[file] {
			return nil
		}
		t, err := template.ParseFS(files, path)
		if err != nil {
			return err
		}
		var b bytes.Buffer
		err = t.Execute(&b, data)
		rendered[filepath.Join(dir, file)] = b.Bytes()
		return err
	})
	if err != nil {
		return err
	}
	return output.Replace(rendered)
}

var (
	nameRuns = regexp.MustCompile(`[a-z0-9]+`)
	// As the last element of a module's path, these mean something to Go.
	reserved = regexp.MustCompile(`^(v\d+|vendor)$`)
)

// nameOf turns a folder's name into one that suits both a module's path and a URI.
func nameOf(dir string) string {
	name := strings.Join(nameRuns.FindAllString(strings.ToLower(filepath.Base(dir)), -1), "-")
	if name == "" || reserved.MatchString(name) || output.IsReserved(name) {
		return "server"
	}
	return name
}
