package scaffold

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// findWorkspace returns the go.work that will apply in dir, if any.
func findWorkspace(ctx context.Context, dir string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", "env", "GOWORK")
	for cmd.Dir = dir; cmd.Dir != filepath.Dir(cmd.Dir); cmd.Dir = filepath.Dir(cmd.Dir) {
		if _, err := os.Stat(cmd.Dir); err == nil {
			break
		}
	}
	out, err := cmd.Output()
	if err != nil {
		remedy := "Install Go 1.25 or later, and put it on the PATH."
		if exit := new(exec.ExitError); errors.As(err, &exit) {
			remedy = string(exit.Stderr)
		}
		return "", problem.Problem{Text: "init cannot run go: " + err.Error(), Remedy: remedy}
	}
	if path := strings.TrimSpace(string(out)); path != "off" {
		return path, nil
	}
	return "", nil
}
