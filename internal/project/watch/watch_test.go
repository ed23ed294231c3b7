package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/fsnotify/fsnotify"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestASourceIsRebundledWithNoRestart(t *testing.T) {
	f := project(t)
	f.save("ui/b.html", `<p>stale</p><script type="module" src="b.ts"></script>`)
	f.watch(Options{}).wantIn("b", "stale")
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
	f.run(Options{}).want("a.ts:2:", "findings")
	f.wantIn("a", "shared")
	f.replace("ui/a.ts", `import "../../new/deep/part";`)
	f.want("Could not resolve")
	f.replace("../new/deep/part.ts", "appeared();")
	f.want("error: .", "rebundled")
	f.wantIn("a", "appeared()")
	f.wantNothing()
}

func TestAFolderOfSourcesMayGoAndComeBack(t *testing.T) {
	f := project(t).watch(Options{})
	f.must(os.Rename("../lib", "../away"))
	f.want("Could not resolve")
	f.must(os.Rename("../away", "../lib"))
	f.want("error: .")
	f.replace("../lib/shared.ts", "back();")
	f.want("rebundled")
}

func TestOtherChangesRestart(t *testing.T) {
	f := project(t).watch(Options{})
	for i, name := range []string{"config.json", "main.go", "new/deep/a.go", "new/deep/a.go", ".env", "plain.html"} {
		f.replace(name, fmt.Sprint(i))
		f.want("Restarting")
	}
	f.must(os.Rename("new", "../gone"))
	f.want("Restarting")
	f.replace("main.go", testkit.Read(t, "main.go")) // as go generate may
	f.wantNothing()
}

func TestIrrelevantFilesDoNotRestart(t *testing.T) {
	f := project(t).watch(Options{})
	for _, name := range []string{
		".main.go.swp", "main.go~", "#main.go#", "main.go___jb_tmp___", "main.go.tmp.12.34", "main_test.go", "ui/types.ts",
		".git/index", ".cache/a.go", "node_modules/a/index.js", "ui/node_modules/b.js", "../lib/other.go",
		"server.log", "server.log.1", "app.db", "app.db-wal", "app.sqlite3-journal",
	} {
		f.save(name, "x")
	}
	f.wantNothing()
}

func TestALoopIsStoppedAndNamed(t *testing.T) {
	f := project(t)
	starts := 0
	f.onStart = func() { starts++; f.replace("dist/server.js", fmt.Sprint(starts)) }
	f.watch(Options{}).want(slices.Repeat([]string{"Restarting"}, maxRuns-1)...)
	f.want("dist/server.js changed each time the server started")
	f.wantNothing()
	f.wantNothing()
}

func TestIgnoredFilesDoNotRestart(t *testing.T) {
	f := project(t)
	f.must(os.RemoveAll(".git"))
	f.save(".gitignore", "*.json\n.env\nui/\n")
	f.save("sub/.gitignore", "!kept.json\n")
	f.save("synapsegen.yaml", "watch-ignore: [dist, '!config.json']")
	f.watch(Options{})
	for _, name := range []string{"state.json", "sub/state.json", "dist/a.go", "ui/notes.txt"} {
		f.save(name, "1")
	}
	f.wantNothing()
	for _, name := range []string{"sub/kept.json", "config.json", ".env"} {
		f.replace(name, "1")
		f.want("Restarting: " + name + " changed.")
	}
	f.replace("ui/a.ts", "ignoredButUsed();")
	f.want("rebundled")
	f.replace(".gitignore", "*.txt\n")
	f.save("notes.txt", "1")
	f.replace("state.json", "2")
	f.want("Restarting: state.json changed.")
}

func TestAServerThatEditsItsPageIsRestarted(t *testing.T) {
	f := project(t).watch(Options{})
	served := testkit.Read(t, "pages/b.html") + "<p>added"
	f.replace("ui/b.html", "<p>edited")
	f.want("rebundled")
	f.pages.Current(served)
	f.want("Restarting")
	f.pages.Current(served)
	f.wantNothing()
}

func TestANewPageIsWatched(t *testing.T) {
	f := project(t).watch(Options{})
	f.replace("more/a.html", testkit.Read(t, "pages/a.html"))
	f.want("Restarting")
	f.replace("ui/a.ts", "both();")
	f.want("rebundled")
	testkit.WantAll(t, testkit.Read(t, "more/a.html"), "both()")
}

func TestARemoteServerIsRestartedOnlyWhenDown(t *testing.T) {
	f := project(t).watch(Options{Remote: true})
	f.replace("main.go", "1")
	<-f.asked
	f.down.Store(true)
	f.replace("other.go", "2")
	f.want("Restarting: other.go changed.")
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
	f := &folders{Watcher: events, root: dir, limit: 3, ignorer: newIgnorer(dir, nil), warn: func(text string) { said = text }}
	f.addTree(dir)
	testkit.WantAll(t, said, "nearest 3 folders")
	deep := filepath.Join(dir, "a/deep/x")
	if f.inTree(deep) || !f.inTree(filepath.Join(dir, "b/x")) || !f.addFor([]string{deep}) {
		t.Errorf("watching %v", f.WatchList())
	}
}

func TestAServerThatIsDownGetsTheNewPage(t *testing.T) {
	f := project(t)
	f.down.Store(true)
	f.watch(Options{}).replace("ui/a.ts", "edited();")
	f.want("rebundled", "Restarting")
}
