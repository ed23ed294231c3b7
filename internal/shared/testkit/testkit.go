// Package testkit holds what tests in several packages share.
package testkit

import (
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
)

// Root returns a path in the checkout.
func Root(elements ...string) string {
	dir, _ := os.Getwd()
	for {
		if _, err := os.Stat(filepath.Join(dir, "biome.json")); err == nil || dir == filepath.Dir(dir) {
			return filepath.Join(append([]string{dir}, elements...)...)
		}
		dir = filepath.Dir(dir)
	}
}

// Release returns the folder of a release of the npm package. scripts/test installs them.
func Release(version string) string {
	if version == "2.2.0" {
		return Root("node_modules", "@modelcontextprotocol", "ext-apps")
	}
	return Root("node_modules", "ext-apps-"+version)
}

// Read returns a file's text.
func Read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Write creates a file and its folders, and returns its path.
func Write(t testing.TB, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// Try runs a command in dir, and returns all that it printed.
func Try(dir string, command ...string) (string, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// Run is Try for a command that must succeed.
func Run(t testing.TB, dir string, command ...string) string {
	t.Helper()
	out, err := Try(dir, command...)
	if err != nil {
		t.Fatalf("%v: %v\n%.8000s", command, err, out)
	}
	return out
}

// TSC type-checks the files in dir that match include, under the project's strict options and any
// further flags.
func TSC(t testing.TB, dir string, include []string, flags ...string) (string, error) {
	t.Helper()
	config, _ := json.Marshal(map[string]any{"extends": Root("tsconfig.json"), "include": include})
	Write(t, filepath.Join(dir, "tsconfig.json"), string(config))
	Write(t, filepath.Join(dir, "package.json"), `{"type": "module"}`)
	return Try(dir, append([]string{Compiler("typescript")}, flags...)...)
}

// Compiler returns the tsc of a package in package.json, such as "typescript-5.0". Several have one,
// so node_modules/.bin/tsc may be any of them.
func Compiler(name string) string {
	return Root("node_modules", name, "bin", "tsc")
}

// WantAll fails the test unless got, as printed, contains each of wants.
func WantAll(t testing.TB, got any, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("want %q in:\n%.3000v", want, got)
		}
	}
}

// SameJSON reports whether two texts are one JSON value. Numbers are compared exactly.
func SameJSON(a, b []byte) bool {
	x, okA := exact(a)
	y, okB := exact(b)
	return okA && okB && reflect.DeepEqual(x, y)
}

func exact(data []byte) (any, bool) {
	var v any
	err := jsonfile.NewDecoder(data).Decode(&v)
	return withExactNumbers(v), err == nil
}

func withExactNumbers(v any) any {
	switch v := v.(type) {
	case json.Number:
		if n, ok := new(big.Rat).SetString(v.String()); ok {
			return json.Number(n.RatString())
		}
	case []any:
		for i := range v {
			v[i] = withExactNumbers(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = withExactNumbers(v[key])
		}
	}
	return v
}

// Long leaves a test that takes minutes out of go test -short. scripts/test --all runs it.
func Long(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes minutes, and runs without -short")
	}
}
