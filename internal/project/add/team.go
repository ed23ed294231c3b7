package add

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/project/pin"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// pinGo is the go line of synapsegen's own module.
const pinGo = "go 1.25.0\n\n"

var generateLine = regexp.MustCompile(`(?m)^//go:generate .*\bsynapsegen\S* (build|generate)\b`)

// findGenerate looks for a go:generate line that runs synapsegen in the server's own packages.
func (p *project) findGenerate(packages []goPackage) error {
	dirs := []string{p.file.Dir, filepath.Dir(p.file.PagesOut), p.internal(viewsPackage)}
	for _, pkg := range packages {
		if !pkg.DepOnly || pkg.Module != nil && pkg.Module.Path == p.module.Module.Path {
			dirs = append(dirs, disk.SlashFrom(".", pkg.Dir))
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
					Remedy: "Move the flags to " + projectfile.Name + " (see docs/project.md), " +
						"and have this file run build in place of generate, bundle and tools.",
				}
			}
		}
	}
	return nil
}

// pin makes go generate run the same synapsegen for everyone. It returns the command that runs it
// from the working folder.
func (p *project) pin(ctx context.Context) ([]string, error) {
	dir := filepath.Join(p.file.Dir, projectfile.PinFolder)
	hasTool := slices.ContainsFunc(p.module.Tool, func(tool struct{ Path string }) bool { return tool.Path == pin.Module+"/cmd/synapsegen" })
	if !hasTool && !disk.Exists(dir) && p.generates == "" {
		if err := p.writePin(ctx, dir); err != nil {
			return nil, err
		}
	}
	command := func(from string) []string {
		switch {
		case hasTool:
			return []string{"go", "tool", "synapsegen"}
		case disk.Exists(filepath.Join(dir, "go.mod")):
			return []string{"go", "-C", disk.SlashFrom(from, dir), "tool", "synapsegen"}
		}
		return []string{"synapsegen"}
	}
	if p.generates != "" {
		return command("."), nil
	}
	p.generates = p.views.dir
	path := filepath.Join(p.views.dir, "generate.go")
	if disk.Exists(path) {
		path = filepath.Join(p.views.dir, "synapsegen.go")
	}
	if disk.Exists(path) {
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
	mod, sum := filepath.Join(dir, "go.mod"), filepath.Join(dir, "go.sum")
	err := errors.Join(
		p.tree.create(mod, []byte("// This module only pins synapsegen, for go generate.\nmodule synapsegen-pin\n\n"+pinGo+found.Directives())),
		p.tree.create(filepath.Join(dir, "go.work"), []byte("// This keeps the module out of any workspace above it.\n"+pinGo+"use .\n")),
		p.tree.create(sum, []byte{}),
	)
	if err != nil {
		return err
	}
	tidy := func() error {
		_, err := goCommand(ctx, dir, "mod", "tidy")
		return err
	}
	if err := p.tree.rewrittenBy(tidy, mod, sum); err != nil {
		return err
	}
	if found.Note != "" {
		text, remedy, _ := strings.Cut(found.Note, "\n")
		p.Build.Warn(problem.List{{Text: text, Remedy: remedy}})
	}
	return nil
}

// unusedPin returns the folder of a new pin if GOWORK names a workspace, which outranks the pin's own go.work.
func (p *project) unusedPin() string {
	dir := filepath.Join(p.file.Dir, projectfile.PinFolder)
	if filepath.IsAbs(os.Getenv("GOWORK")) && slices.Contains(p.tree.created, filepath.Join(dir, "go.mod")) {
		return dir
	}
	return ""
}
