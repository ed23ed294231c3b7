package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// ErrNoNpm says that npm is not on the PATH.
var ErrNoNpm = errors.New("npm is not on PATH")

// NpmPack downloads NAME@VERSION into an empty folder, and returns the tarball's path. npm runs in
// project, so that the .npmrc there applies.
func NpmPack(ctx context.Context, project, release, into string) (string, error) {
	cmd := exec.CommandContext(ctx, "npm", "pack", "--ignore-scripts", "--loglevel=error", release)
	cmd.Dir = project
	// On Windows npm is a batch file, which would split a path among its arguments. Without force, npm
	// refuses to run in a project whose devEngines names another package manager.
	cmd.Env = append(cmd.Environ(), "npm_config_pack_destination="+into, "npm_config_force=true")
	cmd.WaitDelay = time.Second // a child of npm may hold its output open
	out, err := cmd.CombinedOutput()
	if errors.Is(err, exec.ErrNotFound) {
		return "", ErrNoNpm
	}
	tarballs, _ := fs.Glob(os.DirFS(into), "*.tgz")
	if err != nil || len(tarballs) != 1 {
		return "", problem.Problem{
			Text:   fmt.Sprintf("npm pack %s failed: %v", release, cmp.Or(err, errors.New("it wrote no tarball"))),
			Remedy: string(out),
		}
	}
	return filepath.Join(into, tarballs[0]), nil
}
