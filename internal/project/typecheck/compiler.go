package typecheck

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	_ "embed" // for the module files
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/output"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/process"
)

// The pinned releases of TypeScript's native compiler: on npm, and as the Go module in tsgo.mod.
const (
	npmVersion = "7.1.2"
	goRevision = "2bd066d87f5b"
)

var (
	//go:embed tsgo.mod
	goMod []byte
	//go:embed tsgo.sum
	goSum []byte
)

// A Compiler is the command that runs a tsc.
type Compiler []string

// Find returns the project's own tsc, or else the pinned one from the user's cache folder, which it
// fills on first use. notice hears of a wait before it starts.
func Find(ctx context.Context, project string, notice func(string)) (Compiler, error) {
	if own := ownCompiler(project); own != nil {
		return own, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	cache = filepath.Join(cache, "synapsegen")
	fetched := filepath.Join(cache, "tsc-"+npmVersion+"-"+platform())
	built := filepath.Join(cache, "tsgo-"+goRevision+"-"+platform())
	for _, dir := range []string{fetched, built} {
		if _, err := os.Stat(program(dir)); err == nil {
			return Compiler{program(dir)}, nil
		}
	}
	if _, err := exec.LookPath("npm"); err == nil {
		notice("Fetching TypeScript " + npmVersion + " with npm, once for all your projects.")
		return install(fetched, func(dir string) error { return fetch(ctx, project, dir) })
	}
	notice("There is no npm to fetch TypeScript's compiler, so Go builds it. That takes minutes, once for all your projects.")
	return install(built, func(dir string) error { return compile(ctx, dir) })
}

func ownCompiler(project string) Compiler {
	if runtime.GOOS == "windows" { // there .bin has a batch file, which would split our arguments
		if script := installed(project, "typescript", "bin", "tsc"); script != "" {
			return Compiler{"node", script}
		}
	} else if path := installed(project, ".bin", "tsc"); path != "" {
		return Compiler{path}
	}
	return nil
}

// OwnChecker names the checker of a framework in the project whose files tsc cannot read, or is "".
func OwnChecker(project string) string {
	switch {
	case installed(project, "vue") != "":
		return "vue-tsc"
	case installed(project, "svelte") != "":
		return "svelte-check"
	}
	return ""
}

// installed looks for a path in node_modules where Node would, or returns "".
func installed(dir string, elements ...string) string {
	for dir = disk.Real(dir); ; dir = filepath.Dir(dir) {
		path := filepath.Join(dir, "node_modules", filepath.Join(elements...))
		if _, err := os.Stat(path); err == nil {
			return path
		} else if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// platform is spelt as in the names of npm's packages.
func platform() string {
	names := map[string]string{"windows": "win32", "amd64": "x64", "ppc64le": "ppc64", "mips64le": "mips64el"}
	return cmp.Or(names[runtime.GOOS], runtime.GOOS) + "-" + cmp.Or(names[runtime.GOARCH], runtime.GOARCH)
}

func program(dir string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(dir, "lib", "tsc.exe")
	}
	return filepath.Join(dir, "lib", "tsc")
}

// install fills a temporary folder and renames it to dir, so that no build sees half a compiler.
func install(dir string, fill func(dir string) error) (Compiler, error) {
	cache := filepath.Dir(dir)
	if err := os.MkdirAll(cache, 0o777); err != nil {
		return nil, err
	}
	disk.Sweep(cache)
	stage, err := os.MkdirTemp(cache, disk.TempPattern())
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(stage) }()
	if err := fill(stage); err != nil {
		return nil, err
	}
	renameErr := os.Rename(stage, dir) // it fails if another build was first, whose copy is as good
	if _, err := os.Stat(program(dir)); err != nil {
		return nil, problem.Problem{File: dir, Text: cmp.Or(renameErr, err).Error(), Remedy: "Delete this folder, and build again."}
	}
	return Compiler{program(dir)}, nil
}

func fetch(ctx context.Context, project, dir string) error {
	tarball, err := process.NpmPack(ctx, project, "@typescript/typescript-"+platform()+"@"+npmVersion, dir)
	if err != nil {
		return err
	}
	return errors.Join(unpack(tarball, dir), os.Remove(tarball))
}

// unpack writes the files of an npm tarball into dir, and nowhere else.
func unpack(tarball, dir string) error {
	f, err := os.Open(tarball)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	unzipped, err := gzip.NewReader(f)
	if err != nil {
		return err
	}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		name := strings.TrimPrefix(header.Name, "package/")
		if header.Typeflag != tar.TypeReg || !filepath.IsLocal(name) {
			continue
		}
		path, mode := filepath.Join(dir, name), header.FileInfo().Mode().Perm()
		data, err := io.ReadAll(archive)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, mode)); err != nil {
			return err
		}
	}
}

func compile(ctx context.Context, dir string) error {
	if err := output.Replace(map[string][]byte{filepath.Join(dir, "go.mod"): goMod, filepath.Join(dir, "go.sum"): goSum}); err != nil {
		return err
	}
	const tsgo = "github.com/microsoft/typescript-go/cmd/tsgo"
	cmd := exec.CommandContext(ctx, "go", "build", "-mod=readonly", "-buildvcs=false", "-o", program(dir), tsgo)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	if out, err := cmd.CombinedOutput(); err != nil {
		return problem.Problem{
			Text:   fmt.Sprintf("Go could not build TypeScript's compiler: %v", err),
			Remedy: string(out) + "It needs Go 1.26. With npm on the PATH, nothing has to be built.",
		}
	}
	return nil
}
