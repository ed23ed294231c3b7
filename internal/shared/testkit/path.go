package testkit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// PathWithoutNode returns a PATH with every program on ours but Node. It cannot be shorter, because
// the browser may be a shell script.
func PathWithoutNode(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			name := entry.Name()
			if !strings.HasPrefix(name, "node") && name != "npm" && name != "npx" {
				_ = os.Symlink(filepath.Join(folder, name), filepath.Join(dir, name)) // the first of a name stays
			}
		}
	}
	return dir
}
