package scaffold

import (
	"context"
	"encoding/json"
	"errors"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

const self = "github.com/synapsegen/synapsegen"

var declaresSelf = regexp.MustCompile(`(?m)^module ` + regexp.QuoteMeta(self) + `\s*$`)

// findClone returns the folder that this program was built from, or else the clone that it runs in.
// With -trimpath only the second can be known.
func findClone() string {
	_, source, _, _ := runtime.Caller(0)
	cwd, _ := os.Getwd()
	for _, dir := range []string{filepath.Dir(source), cwd} {
		for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if mod, _ := os.ReadFile(filepath.Join(dir, "go.mod")); declaresSelf.Match(mod) {
				return dir
			}
		}
	}
	return ""
}

// command returns the way to run synapsegen that depends least on this machine.
func command(clone, program string) []string {
	if clone != "" {
		return []string{"go", "tool", "-modfile=tools/go.mod", "synapsegen"}
	}
	path, _ := exec.LookPath("synapsegen")
	onPath, _ := os.Stat(path)
	if running, _ := os.Stat(program); os.SameFile(onPath, running) {
		return []string{"synapsegen"}
	}
	return []string{program}
}

// A Toolchain is the go command, as it will behave in the project's folder.
type Toolchain struct {
	Version   string `json:"GOVERSION"`
	Workspace string `json:"GOWORK"` // the go.work that applies, if any
}

// CanTypeCheck reports whether it can build TypeScript's compiler.
func (t Toolchain) CanTypeCheck() bool {
	release, _, _ := strings.Cut(t.Version, " ") // experiments may follow
	return !version.IsValid(release) || version.Compare(release, "go1.26") >= 0
}

func findToolchain(ctx context.Context, dir string) (t Toolchain, err error) {
	cmd := exec.CommandContext(ctx, "go", "env", "-json", "GOVERSION", "GOWORK")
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
		return t, problem.Problem{Text: "init cannot run go: " + err.Error(), Remedy: remedy}
	}
	err = json.Unmarshal(out, &t)
	if t.Workspace == "off" {
		t.Workspace = ""
	}
	return t, err
}
