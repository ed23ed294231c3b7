package check

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/synapsegen/synapsegen/internal/hosting/host"
	"github.com/synapsegen/synapsegen/internal/shared/invisible"
	"github.com/synapsegen/synapsegen/internal/shared/output"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// IndexName is the page, in the folder of screenshots, that shows them side by side.
const IndexName = "index.html"

// marker tells our index page from a user's own.
const marker = `<meta name="generator" content="synapsegen check">`

//go:embed gallery.html.tmpl
var galleryTemplate string

// claimFolder fails now, and not after every view has been mounted, if the pictures cannot go to dir.
func claimFolder(dir string) error {
	index := filepath.Join(dir, IndexName)
	if page, err := os.ReadFile(index); err == nil && !bytes.Contains(page, []byte(marker)) {
		return problem.Problem{File: index, Text: "--screenshots would replace this file, which check did not write", Remedy: "Name another folder."}
	}
	return os.MkdirAll(dir, 0o777)
}

type section struct {
	Tool, View, Args string
	Figures          []figure
}

type figure struct {
	Host, Theme string
	File        string // empty if there is no picture
	Findings    []host.Finding
}

func writeGallery(dir string, subjects []*subject) error {
	files, taken := map[string][]byte{}, map[string]bool{}
	var sections []section
	for _, s := range subjects {
		stem := fileStem(s.tool.Name, taken)
		shown := section{Tool: s.tool.Name, View: s.tool.ResourceURI, Args: string(s.args)}
		for _, m := range s.mounts {
			f := figure{Host: m.host, Theme: m.theme(), Findings: m.findings}
			if m.picture != nil {
				f.File = fmt.Sprintf("%s-%s-%s.png", stem, f.Host, f.Theme)
				files[filepath.Join(dir, f.File)] = m.picture
			}
			shown.Figures = append(shown.Figures, f)
		}
		sections = append(sections, shown)
	}
	var page bytes.Buffer
	gallery := template.Must(template.New("").Funcs(template.FuncMap{"plain": invisible.Escape}).Parse(galleryTemplate))
	if err := gallery.Execute(&page, sections); err != nil {
		return err
	}
	files[filepath.Join(dir, IndexName)] = page.Bytes()
	return output.Replace(files)
}

var unsafeInName = regexp.MustCompile(`^-|[^A-Za-z0-9_-]+`)

// fileStem turns a tool's name into one that every file system takes, and that differs from those taken in more than case.
func fileStem(tool string, taken map[string]bool) string {
	base := fmt.Sprintf("%.80s", unsafeInName.ReplaceAllString(tool, "_"))
	stem := base
	for n := 2; taken[strings.ToLower(stem)]; n++ {
		stem = fmt.Sprint(base, "-", n)
	}
	taken[strings.ToLower(stem)] = true
	return stem
}
