package generator

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestReactOnlyAddsFiles(t *testing.T) {
	plain := mustGenerate(t, Options{Out: "p"}).Files
	// The ts target comes with it.
	with := mustGenerate(t, Options{Out: "p", Targets: []string{"go", "iife", "react"}}).Files
	hooks := filepath.Join("p", "ts", "react.ts")
	if plain[hooks] != nil || with[hooks] == nil {
		t.Fatal("react.ts must be written for the react target, and only then")
	}
	for path, body := range plain {
		if !bytes.Equal(with[path], body) {
			t.Errorf("the react target changes %s", path)
		}
	}
	importsPackage := regexp.MustCompile(`(?m) from "[^.].*";$`)
	for path, body := range with {
		if importsPackage.Match(body) != (path == hooks) {
			t.Errorf("%s: react.ts, and no other file, imports a package", path)
		}
	}
}

func TestRenamesThatReachTheHooks(t *testing.T) {
	place := regexp.MustCompile(`templates/(\S+):(\d+)`)
	for _, c := range []struct{ old, name, key string }{
		{"ui/request-display-mode", "ui/ask-display-mode", "ui/request-display-mode"},
		{"displayMode", "presentation", "HostContext.displayMode"},
		{"fullscreen", "maximized", "DisplayMode.fullscreen"},
		// A spec may lack view state, but a rename must not pass for that.
		{"ui/set-view-state", "ui/save-view-state", "ui/set-view-state"},
		{"state", "value", "SetViewStateParams.state"},
		{"readOnly", "frozen", "HostCapabilitiesViewState.readOnly"},
	} {
		t.Run(c.key, func(t *testing.T) {
			schema := strings.ReplaceAll(testkit.Read(t, pinnedPath), strconv.Quote(c.old), strconv.Quote(c.name))
			o := Options{Spec: testkit.Write(t, filepath.Join(t.TempDir(), "schema.json"), schema), Out: "p", Targets: []string{"react"}}
			_, _, err := Generate(o)
			match := place.FindStringSubmatch(fmt.Sprint(err))
			if !errors.As(err, new(problem.Findings)) || match == nil {
				t.Fatalf("want a located compile error, got: %v", err)
			}
			lines := strings.Split(testkit.Read(t, testkit.Root("templates", match[1])), "\n")
			line, _ := strconv.Atoi(match[2])
			testkit.WantAll(t, lines[line-1], c.key)
			testkit.WantAll(t, err, "--rename "+c.key+"="+c.name)

			o.Renames = []string{c.key + "=" + c.name}
			files := mustGenerate(t, o).Files
			testkit.WantAll(t, string(files[filepath.Join("p", "ts", outputName(match[1]))]), strconv.Quote(c.name))
			for path, body := range files {
				if strings.HasSuffix(path, "wire.ts") && bytes.Contains(body, []byte(strconv.Quote(c.old))) {
					t.Errorf("%s still has the old name", path)
				}
			}
		})
	}
}

func TestHooksRefuseHalfOfViewState(t *testing.T) {
	root := pinned(t)
	delete(at(root, "$defs"), "McpUiSetViewStateRequest")
	_, _, err := Generate(Options{Spec: save(t, root), Out: "p", Targets: []string{"react"}})
	testkit.WantAll(t, err, "the method ui/set-view-state is gone")
}
