package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestASourceIsRebundledWithNoRestart(t *testing.T) {
	f := watching(t, Options{})
	f.wantIn("b", "stale")
	for i := range 3 { // the watch must outlive the file that it began with
		f.replace("ui/a.ts", fmt.Sprintf(`import "../../lib/shared.ts"; saved(%d);`, i))
		f.want("rebundled")
		f.wantIn("a", fmt.Sprintf("saved(%d)", i))
	}
	f.replace("../lib/shared.ts", "outside();")
	f.want("rebundled")
	f.wantIn("a", "outside()")
	f.wantIn("b", "outside()")
	f.wantNothing()
}

func TestAnErrorShowsUntilItIsMended(t *testing.T) {
	f := project(t)
	f.save("ui/a.ts", "\nlet = = 1")
	f.run(Options{}).want("a.ts:2:", "rebundled")
	f.wantIn("a", "shared")
	f.replace("ui/a.ts", `import "../../new/deep/part";`)
	f.want("Could not resolve")
	f.replace("../new/deep/part.ts", "appeared();")
	f.want("error: .", "rebundled")
	f.wantIn("a", "appeared()")
	f.wantNothing()
}

func TestAFolderOfSourcesMayGoAndComeBack(t *testing.T) {
	f := watching(t, Options{})
	f.must(os.Rename("../lib", "../away"))
	f.want("Could not resolve")
	f.must(os.Rename("../away", "../lib"))
	f.want("error: .")
	f.replace("../lib/shared.ts", "back();")
	f.want("rebundled")
}

func TestOtherChangesRestart(t *testing.T) {
	f := watching(t, Options{})
	time.Sleep(settling + 100*time.Millisecond)
	for _, name := range []string{"config.json", "main.go", "new/deep/a.go", "new/deep/a.go", ".env", "plain.html"} {
		f.replace(name, time.Now().String())
		f.want("restart")
	}
	f.must(os.Rename("new", "../gone"))
	f.want("restart")
	f.replace("main.go", testkit.Read(t, "main.go")) // as go generate may
	f.wantNothing()
}

func TestNoiseIsIgnored(t *testing.T) {
	f := watching(t, Options{})
	for _, name := range []string{
		".main.go.swp", "main.go~", "#main.go#", "main.go___jb_tmp___", "main.go.tmp.12.34", "main_test.go", "ui/types.ts",
		".git/index", ".cache/a.go", "node_modules/a/index.js", "ui/node_modules/b.js", "../lib/other.go",
		"server.log", "server.log.1", "app.db", "app.db-wal", "app.sqlite3-journal",
	} {
		f.save(name, "x")
	}
	f.wantNothing()
}

func TestAServerThatWritesDoesNotLoop(t *testing.T) {
	f := watching(t, Options{})
	time.Sleep(settling + 100*time.Millisecond)
	f.replace("main.go", "changed")
	f.want("restart")
	f.replace("state.json", "1")
	f.want("restart")
	f.replace("state.json", "2")
	f.want("seems to write")
	time.Sleep(settling)
	f.replace("state.json", "3")
	f.wantNothing()
}

func TestDataThatGitIgnoresDoesNotRestart(t *testing.T) {
	f := project(t)
	f.must(os.RemoveAll(".git"))
	testkit.Run(t, ".", "git", "init")
	f.save(".gitignore", "state.json\ngenerated.go\n")
	f.run(Options{}).want("rebundled")
	time.Sleep(settling + 100*time.Millisecond)
	f.replace("state.json", "1")
	f.wantNothing()
	f.replace("generated.go", "1")
	f.want("restart")
}

func TestAServerThatEditsItsPageIsRestarted(t *testing.T) {
	f := watching(t, Options{})
	f.set.Current(testkit.Read(t, "pages/b.html") + "<p>added")
	f.want("restart")
	f.set.Current(testkit.Read(t, "pages/b.html") + "<p>added")
	f.wantNothing()
}

func TestANewPageIsWatched(t *testing.T) {
	f := watching(t, Options{})
	f.replace("more/a.html", testkit.Read(t, "pages/a.html"))
	f.want("restart")
	f.replace("ui/a.ts", "both();")
	f.want("rebundled")
	testkit.WantAll(t, testkit.Read(t, "more/a.html"), "both()")
}

func TestARemoteServerIsRestartedOnlyWhenDown(t *testing.T) {
	f := watching(t, Options{Remote: true})
	f.replace("main.go", "1")
	f.wantNothing()
	f.down.Store(true)
	f.replace("main.go", "2")
	f.want("restart")
}

func TestTooManyFolders(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a/deep/x", "b/x"} {
		testkit.Write(t, filepath.Join(dir, name), "")
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = events.Close() }()
	var said string
	f := &folders{Watcher: events, root: dir, limit: 3, notice: func(text string) { said = text }}
	f.addTree(dir)
	testkit.WantAll(t, said, "nearest 3 folders")
	deep := filepath.Join(dir, "a/deep/x")
	if f.inTree(deep) || !f.inTree(filepath.Join(dir, "b/x")) || len(f.addFor([]string{deep})) != 1 {
		t.Errorf("watching %v", f.WatchList())
	}
}

func TestAServerThatIsDownGetsTheNewPage(t *testing.T) {
	f := project(t)
	f.down.Store(true)
	f.run(Options{}).want("rebundled", "restart")
}
