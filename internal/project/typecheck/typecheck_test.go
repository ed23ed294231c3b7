package typecheck

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// only leaves one shell script on the PATH, and gives the user an empty cache folder, which it returns.
func only(t *testing.T, name, script string) (cache string) {
	t.Helper()
	path := testkit.Write(t, filepath.Join(t.TempDir(), name), "#!/bin/sh\nPATH='"+os.Getenv("PATH")+"'\n"+script)
	if err := os.Chmod(path, 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", filepath.Dir(path))
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", "")
	cache, _ = os.UserCacheDir()
	return filepath.Join(cache, "synapsegen")
}

func TestBuildsAtOnceShareOneFetchedCompiler(t *testing.T) {
	// It packs the compiler that is installed for the tests, which is the pinned one.
	installed := testkit.Root("node_modules", "@typescript", "typescript-"+platform())
	testkit.WantAll(t, testkit.Read(t, filepath.Join(installed, "package.json")), `"version": "`+npmVersion+`"`)
	cache := only(t, "npm", fmt.Sprintf(`tar -C '%s' -c lib | gzip -1 >"$npm_config_pack_destination/a.tgz"`, installed))
	dir := disk.Real(t.TempDir())
	scripts := scriptsAt(testkit.Write(t, filepath.Join(dir, "view.ts"), "document.title = 1;"))
	var builds sync.WaitGroup
	for range 2 {
		builds.Go(func() {
			compiler, err := Find(t.Context(), dir, func(string) {})
			if err == nil {
				err = compiler.Check(t.Context(), dir, "", scripts)
			}
			if testkit.WantAll(t, err, "view.ts(1,1): error TS2322"); !errors.As(err, new(problem.Findings)) {
				t.Errorf("%T is no finding", err)
			}
		})
	}
	builds.Wait()
	if entries, _ := os.ReadDir(cache); len(entries) != 1 {
		t.Errorf("the cache holds %v", entries)
	}
	if _, err := Find(t.Context(), dir, func(text string) { t.Error("with a full cache:", text) }); err != nil {
		t.Error(err)
	}
}

func TestAFailedFetchLeavesNothing(t *testing.T) {
	for script, want := range map[string]string{"echo no network; exit 1": "no network", `echo junk | gzip >"$npm_config_pack_destination/a.tgz"`: "unexpected EOF"} {
		t.Run(want, func(t *testing.T) {
			cache := only(t, "npm", script)
			_, err := Find(t.Context(), t.TempDir(), func(string) {})
			testkit.WantAll(t, err, want)
			if entries, _ := os.ReadDir(cache); len(entries) != 0 {
				t.Errorf("the cache holds %v", entries)
			}
		})
	}
}

// The real build takes minutes, so this go only makes sure that the pinned module files are complete.
func TestWithoutNpmGoBuildsAfterAWarning(t *testing.T) {
	testkit.Long(t)
	testkit.WantAll(t, string(goMod), goRevision)
	env := testkit.Run(t, "", "go", "env", "GOENV", "GOMODCACHE", "GOCACHE")
	cache := only(t, "go", fmt.Sprintf("{ read GOENV; read GOMODCACHE; read GOCACHE; } <<EOF\n%sEOF\n", env)+
		`export GOENV GOMODCACHE GOCACHE; shift; go build -n "$@" 2>/dev/null && mkdir lib && touch "$4"`)
	var notices []string
	compiler, err := Find(t.Context(), t.TempDir(), func(text string) {
		if _, err := os.Stat(cache); err != nil {
			notices = append(notices, text)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	testkit.WantAll(t, notices, "takes minutes")
	testkit.WantAll(t, compiler, cache, "tsgo-")
}

func TestTheProjectsOwnCompilerComesFirst(t *testing.T) {
	compiler, err := Find(t.Context(), ".", func(text string) { t.Error(text) })
	if want := filepath.Join(disk.Real(testkit.Root()), "node_modules", ".bin", "tsc"); compiler[0] != want {
		t.Errorf("got %s, %v", compiler, err)
	}
}

func TestNothingPassesUnchecked(t *testing.T) {
	dir := disk.Real(t.TempDir())
	scripts := []string{testkit.Write(t, filepath.Join(dir, "web/a.ts"), ""), testkit.Write(t, filepath.Join(dir, "ui/view.ts"), "")}
	config := testkit.Write(t, filepath.Join(dir, "tsconfig.json"), `{"include": ["web"], "compilerOptions": {"lib": ["es5"]}}`)
	compiler := Compiler{testkit.Compiler("typescript")}
	if err := compiler.Check(t.Context(), dir, config, scriptsAt(scripts[0])); err != nil {
		t.Error(err)
	}
	testkit.WantAll(t, compiler.Check(t.Context(), dir, config, scriptsAt(scripts...)), "ui/view.ts: a page uses this file", `"include" in tsconfig.json`)

	broken, _ := exec.LookPath("false")
	if err := (Compiler{broken}).Check(t.Context(), dir, config, scriptsAt(scripts...)); err == nil || errors.As(err, new(problem.Findings)) {
		t.Errorf("a compiler that cannot run gave %v", err)
	}
}

func scriptsAt(paths ...string) Scripts {
	scripts := Scripts{}
	for _, path := range paths {
		scripts[path] = path
	}
	return scripts
}
