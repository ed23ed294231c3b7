package add

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// A module is a Go module, as its go.mod describes it.
type module struct {
	dir    string
	Module struct{ Path string }
	Go     string
	Tool   []struct{ Path string }
}

// A goPackage is what go list says of one.
type goPackage struct {
	Dir, ImportPath string
	Imports         []string
	DepOnly         bool
	Module          *dependency
}

type dependency struct {
	Path, Version string
	Main          bool
	Replace       *dependency
}

// findServer returns the module of the server that command starts in dir, and the packages that the
// server is built from. Only go run names a main package; any other command stands for all of dir's module.
func findServer(ctx context.Context, dir string, command []string) (*module, []goPackage, error) {
	in, args := splitGo(command)
	target := runTarget(args)
	if target == nil {
		m, err := findModule(ctx, dir)
		if err != nil {
			return nil, nil, err
		}
		packages, err := listPackages(ctx, m.dir, "-e", "./...")
		return m, packages, err
	}
	packages, err := listPackages(ctx, join(dir, in), target...)
	if err != nil {
		return nil, nil, err
	}
	if len(packages) == 0 {
		return nil, nil, fmt.Errorf("%s names no package", strings.Join(command, " "))
	}
	main := packages[len(packages)-1]
	if main.Module != nil && !main.Module.Main {
		return nil, nil, problem.Problem{
			Text:   main.ImportPath + " is a dependency, which add cannot change",
			Remedy: "Run add in a clone of that server.",
		}
	}
	m, err := findModule(ctx, main.Dir)
	return m, packages, err
}

// splitGo returns the folder that -C gives a go command, and its other arguments. Other commands have neither.
func splitGo(command []string) (dir string, args []string) {
	if len(command) < 2 || strings.TrimSuffix(filepath.Base(command[0]), ".exe") != "go" {
		return "", nil
	}
	args = command[1:]
	for i := range min(2, len(args)-1) { // before or after the subcommand
		if dir, ok := strings.CutPrefix(args[i], "-C="); ok {
			return dir, slices.Concat(args[:i], args[i+1:])
		} else if args[i] == "-C" {
			return args[i+1], slices.Concat(args[:i], args[i+2:])
		}
	}
	return "", args
}

// valueFlags are the flags of go run that take the next argument.
var valueFlags = strings.Fields(`asmflags buildmode compiler covermode coverpkg exec gccgoflags gcflags
	installsuffix ldflags mod modfile overlay p pgo pkgdir tags toolexec`)

// runTarget returns the arguments with which go list lists what go run builds, or nil if args are not those of go run.
func runTarget(args []string) (target []string) {
	if len(args) == 0 || args[0] != "run" {
		return nil
	}
	for args = args[1:]; len(args) > 0 && strings.HasPrefix(args[0], "-"); {
		name, _, joined := strings.Cut(strings.TrimLeft(args[0], "-"), "=")
		words := 1
		if !joined && slices.Contains(valueFlags, name) {
			words = min(2, len(args))
		}
		if name != "exec" {
			target = append(target, args[:words]...)
		}
		args = args[words:]
	}
	files := 0
	for files < len(args) && strings.HasSuffix(args[files], ".go") {
		files++
	}
	return append(target, args[:min(max(files, 1), len(args))]...)
}

func listPackages(ctx context.Context, dir string, args ...string) (packages []goPackage, err error) {
	out, err := goCommand(ctx, dir, append([]string{"list", "-deps", "-json=Dir,ImportPath,Imports,DepOnly,Module"}, args...)...)
	for decoder := json.NewDecoder(bytes.NewReader(out)); err == nil && decoder.More(); {
		var p goPackage
		err = decoder.Decode(&p)
		packages = append(packages, p)
	}
	return packages, err
}

func findModule(ctx context.Context, dir string) (*module, error) {
	out, err := goCommand(ctx, dir, "env", "GOMOD")
	if err != nil {
		return nil, err
	}
	file := strings.TrimSpace(string(out))
	if file == "" || file == os.DevNull {
		return nil, problem.Problem{
			Text:   "there is no go.mod in this folder or above it",
			Remedy: "Run add in your server's module. For a new server, run: synapsegen init DIR",
		}
	}
	m := &module{dir: disk.From(".", filepath.Dir(file))}
	if out, err = goCommand(ctx, m.dir, "mod", "edit", "-json"); err != nil {
		return nil, err
	}
	return m, json.Unmarshal(out, m)
}

// checkGo refuses a go line under which the generated package would not compile.
func (m *module) checkGo() error {
	const oldest = "1.24"
	if version.Compare("go"+m.Go, "go"+oldest) >= 0 {
		return nil
	}
	return problem.Problem{
		File: filepath.Join(m.dir, "go.mod"), Text: "the generated Go needs a go line of " + oldest + " or later",
		Remedy: "Run this, and then add again: go get go@" + oldest + ".0",
	}
}

func (m *module) importPath(dir string) string {
	return path.Join(m.Module.Path, disk.SlashFrom(m.dir, dir))
}

func goCommand(ctx context.Context, dir string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	out, err := cmd.Output()
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		return nil, problem.Problem{
			Text:   fmt.Sprintf("go %s failed in %s:", args[0], dir),
			Remedy: strings.ReplaceAll(string(exit.Stderr), "\t", "    "),
		}
	} else if err != nil {
		return nil, fmt.Errorf("add cannot run go: %w", err)
	}
	return out, nil
}

// join is filepath.Join for a path that may be absolute.
func join(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
