package disk

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestSweepRemovesOnlyWhatEndedRunsLeft(t *testing.T) {
	done := exec.Command("go", "version")
	if err := done.Run(); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name string
		age  time.Duration
		kept bool
	}{
		{strings.Replace(TempPattern(), "*", "1", 1), 0, true},
		{fmt.Sprintf(".synapsegen-%s-%d-1", host(), done.Process.Pid), 0, false},
		{fmt.Sprintf(".synapsegen-00000000-%d-1", done.Process.Pid), 0, true},
		{".synapsegen-123", 2 * maxAge, false},
		{".synapsegen-notes", 2 * maxAge, true},
	} {
		path := testkit.Write(t, filepath.Join(t.TempDir(), c.name), "")
		if err := os.Chtimes(path, time.Time{}, time.Now().Add(-c.age)); err != nil {
			t.Fatal(err)
		}
		Sweep(filepath.Dir(path))
		if _, err := os.Stat(path); (err == nil) != c.kept {
			t.Errorf("%s: kept is %v", c.name, !c.kept)
		}
	}
}
