package pin

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestModulePath(t *testing.T) {
	for remote, want := range map[string]string{
		"https://github.com/team/gen.git":              "github.com/team/gen",
		"git@github.com:team/gen.git":                  "github.com/team/gen",
		"https://me:secret@Git.Example.com/a/b/gen/":   "git.example.com/a/b/gen.git",
		"https://git.example.com/gen.git?token=secret": "git.example.com/gen.git",
		"ssh://git@git.example.com/team/gen.git":       "git.example.com/team/gen.git",
		"ssh://git@git.example.com:2222/team/gen.git":  "",
		"work:team/gen":                 "",
		"https://git.example.com/a%0Ab": "",
		"file://git.example.com/gen":    "",
		"/srv/gen.git":                  "",
		"old.clones/gen":                "",
		`C:\gen`:                        "",
	} {
		if got := modulePath(remote); got != want {
			t.Errorf("modulePath(%q) = %q, want %q", remote, got, want)
		}
	}
}

func TestOnlyAFetchedVersionCounts(t *testing.T) {
	replaced := func(path, version string) debug.Module {
		return debug.Module{Path: Module, Version: "v0.0.0", Replace: &debug.Module{Path: path, Version: version}}
	}
	release := debug.Module{Path: Module, Version: "v1.2.0"}
	testkit.WantAll(t, fetched(&debug.BuildInfo{Main: release}).Directives(), "require "+Module+" v1.2.0\n")
	testkit.WantAll(t, fetched(&debug.BuildInfo{Main: replaced("example.com/fork", "v1.3.0")}).Directives(), "=> example.com/fork v1.3.0\n")
	for _, info := range []debug.BuildInfo{
		{Main: release, Settings: []debug.BuildSetting{{Key: "vcs", Value: "git"}}},
		{Main: debug.Module{Path: Module, Version: "(devel)"}},
		{Main: replaced("../clone", "(devel)")},
	} {
		if p := fetched(&info); p != nil {
			t.Errorf("%+v was pinned as %+v", info, p)
		}
	}
}

func TestACloneIsPinnedByCommitOnceOthersCanFetchIt(t *testing.T) {
	dir := t.TempDir()
	clone := filepath.Join(dir, "clone")
	config := "[user]\nname = test\nemail = test@example.com\n[protocol]\nallow = never\n[protocol \"file\"]\nallow = always\n" +
		"[url \"" + dir + "/\"]\ninsteadOf = https://me:secret@git.example.com/\ninsteadOf = https://git.example.com/\n"
	t.Setenv("GIT_CONFIG_GLOBAL", testkit.Write(t, filepath.Join(dir, "gitconfig"), config))
	t.Setenv("GOMODCACHE", filepath.Join(dir, "modules"))
	t.Setenv("GOFLAGS", "-modcacherw")
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("the proxy was asked for %s", r.URL)
		http.NotFound(w, r)
	}))
	defer proxy.Close()
	t.Setenv("GOPROXY", proxy.URL)
	t.Setenv("GOPRIVATE", "none")
	testkit.Write(t, filepath.Join(clone, "go.mod"), "module "+Module+"\n")

	for _, step := range []struct{ script, obstacle string }{
		{"true", "git knows no commit"},
		{"git init -q && git add . && git commit -qm first", "has no remote"},
		{"git init -q --bare ../gen.git && git remote add origin https://me:secret@git.example.com/gen.git", "is not pushed"},
		{"git push -q origin HEAD && touch new.go", "not committed"},
		{"rm new.go", "go mod download git.example.com/gen.git@"},
	} {
		testkit.Run(t, clone, "sh", "-c", step.script)
		p := ofClone(t.Context(), clone, filepath.Join(dir, "new", "project"))
		testkit.WantAll(t, p.Note, step.obstacle, "Others, and CI")
		testkit.WantAll(t, p.Directives(), `=> "../../clone"`)
		testkit.WantAll(t, p.Anywhere().Directives(), clone)
	}

	t.Setenv("GOPRIVATE", "git.example.com")
	p := ofClone(t.Context(), clone, dir)
	head := testkit.Run(t, clone, "git", "rev-parse", "HEAD")
	if p.Path != "git.example.com/gen.git" || !strings.HasSuffix(p.Version, head[:12]) || p.Note != "" {
		t.Errorf("got %+v, want the commit %s", p, head)
	}
}

func TestARelativePathHoldsThroughALink(t *testing.T) {
	dir := t.TempDir()
	clone := filepath.Dir(testkit.Write(t, filepath.Join(dir, "clone", "go.mod"), ""))
	deep := filepath.Dir(testkit.Write(t, filepath.Join(dir, "a", "b", "file"), ""))
	if err := os.Symlink(deep, filepath.Join(dir, "link")); err != nil {
		t.Fatal(err)
	}
	for from, want := range map[string]string{".": "./clone", "a/b/new": "../../../clone", "link/new": "../../clone"} {
		if got, err := replacementPath(filepath.Join(dir, from), clone); got != want {
			t.Errorf("from %s: got %q, %v, want %q", from, got, err, want)
		}
	}
}

func TestOnlyARepositoryThatGitCanReadIsPublic(t *testing.T) {
	forge := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/public/info/refs":
			w.Header().Set("Content-Type", "application/x-"+r.FormValue("service")+"-advertisement")
		case "/private/info/refs":
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer forge.Close()
	for path, want := range map[string]bool{"/public": true, "/private": false, "/a-page-to-sign-in": false} {
		if servesAnyone(t.Context(), forge.URL+path) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
}
