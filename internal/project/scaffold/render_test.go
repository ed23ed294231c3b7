package scaffold

import (
	"path/filepath"
	"testing"

	"github.com/synapsegen/synapsegen/internal/project/pin"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestNameOf(t *testing.T) {
	for dir, want := range map[string]string{
		"/a/dice": "dice", "/a/My Dice (2)": "my-dice-2", "/a/.x_y.": "x-y", "/a/\"\n{{": "server",
		"/a/骰子": "server", "/a/v1": "server", "/a/vendor": "server", "/a/CON": "server", "/": "server",
	} {
		if got := nameOf(dir); got != want {
			t.Errorf("nameOf(%q) = %q, want %q", dir, got, want)
		}
	}
}

func TestSDKsAreTheTestedOnes(t *testing.T) {
	for _, requirement := range sdks {
		testkit.WantAll(t, testkit.Read(t, testkit.Root("test", "servers", "go.mod")), requirement+"\n")
	}
}

func TestTheWorkflowIsValid(t *testing.T) {
	testkit.Long(t) // it builds the linter
	command := []string{testkit.Root("scripts", "lint-workflows")}
	for _, pinned := range []*pin.Pin{{Path: pin.Module, Version: "v1.0.0"}, {Path: "../synapsegen"}} {
		dir := t.TempDir()
		if err := render(dir, "dice", Options{Server: "go-sdk"}, &Project{Pin: pinned}); err != nil {
			t.Fatal(err)
		}
		command = append(command, filepath.Join(dir, ".github", "workflows", "test.yml"))
	}
	testkit.Run(t, "", command...)
}
