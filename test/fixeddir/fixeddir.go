// Package fixeddir gives a test the same empty folder on every run.
//
// Go's build cache goes by a package's path, so in a new t.TempDir Go compiles and links everything again.
package fixeddir

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// New returns the folder of this test, user and checkout, and removes it when the test ends. Call it once in a test.
// A second run of the same test waits here until the first has ended.
func New(t *testing.T) string {
	t.Helper()
	sum := sha256.Sum256(fmt.Appendln(nil, t.Name(), os.Getuid(), testkit.Root()))
	dir := filepath.Join(os.TempDir(), fmt.Sprintf("synapsegen-test-%x", sum[:8]))
	// The lock's file stays, since a run that waits has it open.
	unlock, err := lockedfile.MutexAt(dir + ".lock").Lock()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(unlock)

	remove := func() {
		if err := os.RemoveAll(dir); err != nil {
			t.Fatal(err)
		}
	}
	remove() // what a killed run left
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(remove)
	return dir
}
