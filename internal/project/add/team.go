package add

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/synapsegen/synapsegen/internal/project/pin"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// pinFolder holds a module that only pins synapsegen, so that the server's go.mod need not. Its name
// keeps it out of ./..., and clear of the user's folders.
const pinFolder = ".synapsegen"

// pinGo is the go line of synapsegen's own module.
const pinGo = "go 1.25.0\n\n"

var generateLine = regexp.MustCompile(`(?m)^//go:generate .*\bsynapsegen\S* (build|generate)\b`)

// findGenerate looks for a go:generate line that runs synapsegen in the server's own packages.
func (p *project) findGenerate(packages []goPackage) error {
	dirs := []string{p.file.Dir, filepath.Dir(p.file.PagesOut), p.internal(viewsPackage)}
	for _, pkg := range packages {
		if !pkg.DepOnly || pkg.Module != nil && pkg.Module.Path == p.module.Module.Path {
			dirs = append(dirs, relative(".", pkg.Dir))
		}
	}
	for _, dir := range dirs {
		for _, path := range goFiles(dir) {
			text, _ := os.ReadFile(path) // the compiler reports a file that cannot be read
			switch match := generateLine.FindSubmatch(text); {
			case match == nil:
			case string(match[1]) == "build":
				p.generates = dir
			default: // a project file would change what that line generates
				return problem.Problem{
					File: path, Text: "this runs synapsegen generate, and add works with synapsegen build",
					Remedy: "Move the flags to " + projectfile.Name + " (see docs/project.md), and have this file run build in place of generate, bundle and tools.",
				}
			}
		}
	}
	return nil
}

// pin makes go generate run the same synapsegen for everyone. It returns the command that runs it
// from the working folder.
func (p *project) pin(ctx context.Context) ([]string, error) {
	dir := filepath.Join(p.file.Dir, pinFolder)
	hasTool := slices.ContainsFunc(p.module.Tool, func(tool struct{ Path string }) bool { return tool.Path == pin.Module+"/cmd/synapsegen" })
	if !hasTool && !exists(dir) && p.generates == "" {
		if err := p.writePin(ctx, dir); err != nil {
			return nil, err
		}
	}
	command := func(from string) []string {
		switch {
		case hasTool:
			return []string{"go", "tool", "synapsegen"}
		case exists(filepath.Join(dir, "go.mod")):
			return []string{"go", "-C", relative(from, dir), "tool", "synapsegen"}
		}
		return []string{"synapsegen"}
	}
	if p.generates != "" {
		return command("."), nil
	}
	p.generates = p.views.dir
	path := filepath.Join(p.views.dir, "generate.go")
	if exists(path) {
		path = filepath.Join(p.views.dir, "synapsegen.go")
	}
	if exists(path) {
		return nil, taken(path, "pages-out")
	}
	text := fmt.Sprintf("package %s\n\n//go:generate %s build\n", p.views.name, strings.Join(command(p.views.dir), " "))
	if p.views.name == viewsPackage {
		text = "// Package " + viewsPackage + " declares the views that hosts show for the server's tools.\n" + text
	}
	return command("."), p.tree.create(path, []byte(text))
}

func (p *project) writePin(ctx context.Context, dir string) error {
	found := pin.Find(ctx, dir)
	if found == nil {
		p.Build.Warn(problem.List{{Text: "this synapsegen has no version and its source was not found, so go generate runs the one on the PATH"}})
		return nil
	}
	p.Build.Notice("Pinning synapsegen…")
	err := errors.Join(
		p.tree.create(filepath.Join(dir, "go.mod"), []byte("// This module only pins synapsegen, for go generate.\nmodule synapsegen-pin\n\n"+pinGo+found.Directives())),
		p.tree.create(filepath.Join(dir, "go.work"), []byte("// This keeps the module out of any workspace above it.\n"+pinGo+"use .\n")),
		p.tree.create(filepath.Join(dir, "go.sum"), nil),
	)
	if err != nil {
		return err
	}
	if _, err := goCommand(ctx, dir, "mod", "tidy"); err != nil {
		return err
	}
	if found.Note != "" {
		text, remedy, _ := strings.Cut(found.Note, "\n")
		p.Build.Warn(problem.List{{Text: text, Remedy: remedy}})
	}
	return nil
}

// markGenerated has a pull request fold away what nobody needs to read.
func (p *project) markGenerated(context.Context) error {
	path := filepath.Join(p.file.Dir, ".gitattributes")
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text, newline := string(data), "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	for _, pattern := range p.generatedPatterns() {
		if slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool {
			return strings.HasPrefix(strings.TrimPrefix(line, "/"), pattern+" ") && strings.Contains(line, "linguist-generated")
		}) {
			continue
		}
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += newline
		}
		text += pattern + " linguist-generated" + newline
	}
	return p.tree.extend(path, []byte(text))
}

func (p *project) generatedPatterns() (patterns []string) {
	f := p.file
	for _, dir := range []string{f.Out, f.TSOut, f.PagesOut} {
		// A folder that holds the views' package is not all generated.
		if dir == "" || dir == f.PagesOut && f.Pages == nil || !inside(f.Dir, dir) || inside(dir, p.views.dir) {
			continue
		}
		pattern := relative(f.Dir, dir) + "/**"
		if strings.ContainsAny(pattern, ` "`) {
			pattern = strconv.Quote(pattern)
		}
		patterns = append(patterns, pattern)
	}
	if exists(filepath.Join(f.Dir, pinFolder)) {
		patterns = append(patterns, pinFolder+"/go.sum")
	}
	return patterns
}
