//go:build slow

package downstream

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// lineOf returns the number of the first line of a file that has text.
func lineOf(t *testing.T, path, text string) int {
	before, _, found := strings.Cut(testkit.Read(t, path), text)
	if !found {
		t.Fatalf("%s has no %q", path, text)
	}
	return strings.Count(before, "\n") + 1
}

// The first run builds TypeScript's compiler.
func TestARenameFailsInTheView(t *testing.T) {
	path := onlyGo(t)
	for _, sdk := range []string{"go-sdk", "mcp-go"} {
		t.Run(sdk, func(t *testing.T) {
			dir := t.TempDir()
			view := filepath.Join(dir, "ui", "view.ts")
			shell(t, testkit.Root(), "go run ./cmd/synapsegen init --server "+sdk+" '"+dir+"'", path)
			shell(t, dir, "go generate ./...", path)

			// failsUntil wants an error where the view uses old, and none once it uses its successor.
			failsUntil := func(old, successor string) (printed string) {
				t.Helper()
				printed = shell(t, dir, "! go generate ./...", path)
				testkit.WantAll(t, printed, fmt.Sprintf("ui/view.ts(%d,", lineOf(t, view, old)))
				edit(t, view, old, successor)
				shell(t, dir, "go generate ./...", path)
				return printed
			}

			edit(t, filepath.Join(dir, "main.go"), `json:"pips"`, `json:"value"`)
			_, message, _ := strings.Cut(failsUntil("roll.pips", "roll.value"), "ui/view.ts(")
			message, _, _ = strings.Cut(message, "\n")
			testkit.WantAll(t, testkit.Read(t, testkit.Root("docs", "getting-started.md")), "ui/view.ts("+message+"\n")

			testkit.Write(t, view, testkit.Read(t, view)+`
import type { HostContext } from "../mcpapps/ts/index.js";
export const zoneOf = (context: HostContext): string | undefined => context.timeZone;
`)
			shell(t, dir, "go generate ./...", path)
			schema := testkit.Read(t, testkit.Root("spec", "2026-01-26", "schema.json"))
			testkit.Write(t, filepath.Join(dir, "next.json"), strings.ReplaceAll(schema, `"timeZone"`, `"zone"`))
			edit(t, filepath.Join(dir, "generate.go"), "--spec 2026-01-26", "--spec next.json")
			failsUntil("context.timeZone", "context.zone")
		})
	}
}

func TestAnExistingServerTypeChecks(t *testing.T) {
	steps, _, _ := strings.Cut(testkit.Read(t, testkit.Root("docs", "existing-server.md")), "## An older SDK")
	existingServer(t, "v1.7.0", steps, testkit.Root())
}
