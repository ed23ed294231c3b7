package scaffold

import (
	"testing"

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
