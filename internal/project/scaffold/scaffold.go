// Package scaffold writes a new project: a server, its view, and all that is generated from them.
package scaffold

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/synapsegen/synapsegen/internal/project/pin"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Options describe a project.
type Options struct {
	Dir    string
	Server string // go-sdk or mcp-go
	Spec   string // a built-in version
	// Progress hears of each step that may take a while.
	Progress func(string)
}

// A Project is what the user must know about a new project.
type Project struct {
	// Pin is how go.mod names synapsegen. Without one, the project has no test and no workflow.
	Pin *pin.Pin
	// Workspace is the go.work that applies in the project's folder, if any.
	Workspace string
}

// Command runs synapsegen from the project's folder.
func (p *Project) Command() string {
	if p.Pin == nil {
		return "synapsegen"
	}
	return "go tool synapsegen"
}

// Create builds the project in a temporary folder, and copies it to Dir once it is complete.
func Create(ctx context.Context, o Options) (*Project, error) {
	if sdks[o.Server] == "" {
		return nil, problem.Problem{Text: fmt.Sprintf("there is no SDK %q", o.Server), Remedy: "Use --server go-sdk or --server mcp-go."}
	}
	if err := checkEmpty(o.Dir); err != nil {
		return nil, err
	}
	dir, p := disk.Abs(o.Dir), &Project{}
	var err error
	if p.Workspace, err = findWorkspace(ctx, dir); err != nil {
		return nil, err
	}
	p.Pin = pin.Find(ctx, dir)

	disk.Sweep(os.TempDir())
	stage, err := os.MkdirTemp("", disk.TempPattern())
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(stage) }()
	if err := render(stage, nameOf(dir), o, p); err != nil {
		return nil, err
	}
	if err := build(ctx, stage, p.Pin, o.Progress); err != nil {
		return nil, err
	}
	return p, install(stage, o.Dir)
}

// A step is a command that runs in the new project.
type step struct {
	progress, remedy string
	command          []string
}

// build does the work of go generate, short of the type check, and completes go.mod and go.sum.
func build(ctx context.Context, stage string, pinned *pin.Pin, progress func(string)) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	const network = "init needs the module proxy, unless Go's module cache has every module already."
	steps := []step{
		{command: []string{program, "generate"}}, // or tidy would look for mcpapps on the network
		{command: []string{"go", "mod", "tidy"}, progress: "Fetching modules", remedy: network},
		{command: []string{program, "build", "--no-typecheck"}, progress: "Building the view and the server"},
	}
	if pinned != nil && pinned.Version == "" { // a relative path holds only in the project's final place
		steps = append(steps, step{command: []string{"go", "mod", "edit", "-replace=" + pin.Module + "=" + pinned.Path}})
	}
	for _, step := range steps {
		if step.progress != "" {
			progress(step.progress)
		}
		name, args := step.command[0], step.command[1:]
		cmd := exec.CommandContext(ctx, name, args...)
		cmd.Dir, cmd.WaitDelay = stage, 5*time.Second
		cmd.Env = append(cmd.Environ(), "GOWORK=off")
		// An interrupt lets build end the server. Where there is none to send, WaitDelay kills.
		cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
		out, err := cmd.CombinedOutput()
		if ctx.Err() != nil {
			return errors.New("interrupted; nothing was written")
		}
		if err != nil {
			return problem.Problem{
				Text:   fmt.Sprintf("%s %s failed (%v), so nothing was written", filepath.Base(name), strings.Join(args, " "), err),
				Remedy: string(out) + step.remedy,
			}
		}
	}
	return nil
}

// checkEmpty accepts a folder that is missing, empty, or a repository with no files.
func checkEmpty(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		if entry.Name() != ".git" && entry.Name() != ".DS_Store" {
			return problem.Problem{
				File:   dir,
				Text:   "the folder is not empty: it has " + entry.Name(),
				Remedy: "Name a new folder. To add a view to a server that you have, see docs/existing-server.md.",
			}
		}
	}
	return nil
}

// install copies all of stage to dir, or else removes what it has copied.
func install(stage, dir string) error {
	if err := checkEmpty(dir); err != nil { // the build took a while
		return err
	}
	entries, err := os.ReadDir(stage)
	if err != nil {
		return err
	}
	_, missing := os.Lstat(dir)
	if err = os.CopyFS(dir, os.DirFS(stage)); err != nil {
		for _, entry := range entries {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
		if missing != nil {
			_ = os.Remove(dir)
		}
	}
	return err
}
