package downstream

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/test/fixeddir"
)

// A clone is a git clone of the working tree as it is now.
type clone struct {
	dir string
	// host is that of the clone's remote. Git is told to find it in a folder, so it is never looked up.
	host   string
	commit string
}

const password = "not-for-go-mod"

func newClone(t *testing.T) clone {
	parent := fixeddir.New(t)
	c := clone{dir: filepath.Join(parent, "synapsegen"), host: filepath.Base(parent) + ".example.com"}
	remote := "https://author:" + password + "@" + c.host + "/"
	t.Setenv("GIT_CONFIG_GLOBAL", testkit.Write(t, filepath.Join(parent, "gitconfig"), `
[user]
name = test
email = test@example.com
[safe]
directory = *
[protocol]
allow = never
[protocol "file"]
allow = always
[url "`+parent+`/remote/"]
insteadOf = https://`+c.host+`/
insteadOf = `+remote+"\n"))
	t.Setenv("GOPRIVATE", strings.TrimSuffix(c.host+","+goEnv(t, "GOPRIVATE"), ","))
	c.forget(t) // what a killed run left
	t.Cleanup(func() { c.forget(t) })
	// With these, the same files give the same commit, and so the same folder in Go's module cache.
	t.Setenv("GIT_AUTHOR_DATE", "2026-01-01T00:00:00Z")
	t.Setenv("GIT_COMMITTER_DATE", "2026-01-01T00:00:00Z")

	origin := filepath.Join(parent, "remote", "synapsegen.git")
	testkit.Run(t, parent, "git", "init", "-q", "--bare", origin)
	for _, args := range [][]string{{"add", "-A"}, {"commit", "-q", "-m", "snapshot"}} {
		testkit.Run(t, testkit.Root(), append([]string{"git", "--git-dir", origin, "--work-tree", testkit.Root()}, args...)...)
	}
	testkit.Run(t, parent, "git", "clone", "-q", remote+"synapsegen.git")
	c.commit = strings.TrimSpace(testkit.Run(t, c.dir, "git", "rev-parse", "HEAD"))
	return c
}

// upgradeEnv has the variables of the manual's commands to pin a commit.
func (c clone) upgradeEnv() []string {
	return []string{"REPOSITORY=" + c.host + "/synapsegen.git", "COMMIT=" + c.commit}
}

// forget takes the remote's module out of Go's module cache. A cache of the test's own would
// make Go compile every dependency again.
func (c clone) forget(t *testing.T) {
	cache := goEnv(t, "GOMODCACHE")
	paths := []string{filepath.Join(cache, c.host), filepath.Join(cache, "cache", "download", c.host)}
	repositories, _ := filepath.Glob(filepath.Join(cache, "cache", "vcs", "*.info"))
	for _, info := range repositories {
		if text, _ := os.ReadFile(info); strings.Contains(string(text), c.host) {
			dir := strings.TrimSuffix(info, ".info")
			paths = append(paths, info, dir, dir+".lock")
		}
	}
	_, _ = testkit.Try("", "chmod", "-R", "u+w", paths[0]) // it may be missing
	for _, path := range paths {
		if err := os.RemoveAll(path); err != nil {
			t.Error(err)
		}
	}
}
