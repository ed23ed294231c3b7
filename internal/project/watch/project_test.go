package watch

import (
	"os"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

const pages = "targets: [ts]\npages: [ui/*.html]\n"

func TestPagesComeFromTheProjectFile(t *testing.T) {
	f := project(t)
	f.must(os.RemoveAll("pages"))
	f.save("synapsegen.yaml", pages)
	f.watch(Options{NoTypeCheck: true}).wantIn("a", "shared")
	f.replace("ui/c.html", "<p>added")
	f.want("rebundled", "Restarting: the server needs a new page.")
	f.wantIn("c", "added")
	f.must(os.Remove("ui/c.html"))
	f.want("removed: pages/c.html")
	f.wantNothing()

	f.save("more/d.html", "<p>listed")
	f.want("Restarting")
	f.replace("synapsegen.yaml", "targets: [ts]\npages: [ui/*.html, more/d.html]\n")
	f.want("rebundled", "Restarting: the server needs a new page.")
	f.replace("synapsegen.yaml", pages+"comand: [a]\n")
	f.want("synapsegen.yaml:3", "Did you mean command")
	f.replace("synapsegen.yaml", pages+"command: [a]\n")
	f.want("again to apply the change to command", "project-file")
	f.replace("synapsegen.yaml", pages)
	f.want("Mended", "findings: []")
}

func TestASecondIndexPageRenamesTheFirst(t *testing.T) {
	f := project(t)
	f.save("ui/list/index.html", "<p>listed")
	f.save("ui/edit/notes.txt", "")
	f.save("synapsegen.yaml", "targets: [ts]\npages: [ui/*/index.html]\n")
	f.watch(Options{NoTypeCheck: true}).wantIn("index", "listed")
	f.replace("ui/edit/index.html", "<p>added")
	f.want("removed: pages/index.html", "rebundled", "Restarting: the server needs a new page.")
	f.wantIn("edit", "added")
	if _, err := os.Stat("pages/index.html"); err == nil {
		t.Error("the old output is still there")
	}
}

func TestBeforeRunsOnceForEachEdit(t *testing.T) {
	f := project(t)
	f.save("ui/a.ts", `import "./made.js";`)
	f.save("../runs", "")
	f.save("input.ts", "first")
	f.save("make.sh", `set -e; printf x >>../runs; grep -v broken input.ts >/dev/null; echo "$(cat input.ts)('$(cat ../runs)')" >ui/made.tmp; mv ui/made.tmp ui/made.js`)
	f.save("synapsegen.yaml", pages+"before: [[sh, make.sh]]\n")
	f.watch(Options{NoTypeCheck: true}).wantIn("a", `first("x")`)
	f.replace("input.ts", "second")
	f.want("rebundled")
	f.wantIn("a", `second("xx")`)
	f.replace("main.go", "edited") // a restart waits until the commands are at rest
	f.want("rebundled", "Restarting: main.go changed.")
	f.wantIn("a", `second("xxx")`)
	f.replace("input.ts", "broken")
	f.want("sh make.sh failed", "before-failed")
	f.replace("input.ts", "third")
	for range 3 { // the page and the command's end come in either order
		<-f.told
	}
	f.wantIn("a", `third("xxxxx")`)
}

func TestWhatBeforeWritesWhileTheWatcherIsBusyIsNoEdit(t *testing.T) {
	f := project(t)
	f.save("make.sh", `printf x >>made.txt`)
	f.save("synapsegen.yaml", pages+"before: [[sh, make.sh]]\n")
	w := f.prepare(Options{NoTypeCheck: true})
	w.preview = f
	w.runBefore(t.Context())
	finish := <-w.finished // no event has been read meanwhile
	finish()
	w.files.noteWaiting()
	w.applyChanges(t.Context())
	if w.before.causes != nil {
		t.Error("the commands would run again")
	}
}

func TestTypesFollowEditsWithoutHoldingUpTheRemount(t *testing.T) {
	f := project(t)
	f.save("synapsegen.yaml", pages)
	// This compiler waits for the test to give it an error to print.
	testkit.Run(t, ".", "mkfifo", "../answer")
	f.save("node_modules/.bin/tsc", "#!/bin/sh\nread -r line <../answer; echo \"$line\"; exit 1")
	f.must(os.Chmod("node_modules/.bin/tsc", 0o755))
	f.watch(Options{})
	answer, err := os.OpenFile("../answer", os.O_WRONLY, 0) // returns once the check is running
	f.must(err)
	f.replace("ui/a.ts", "edited();")
	f.want("rebundled")
	_, err = answer.WriteString("error TS1\n")
	f.must(err)
	f.must(answer.Close())
	f.want("error TS1", "type-error")
	f.must(os.WriteFile("../answer", []byte("error TS2\n"), 0))
	f.want("error TS2", "error TS2")

	f.tools.Store(&[]wire.Tool{{Name: "new_tool"}})
	f.wantNothing()
	f.must(os.WriteFile("../answer", []byte("error TS3\n"), 0))
	f.want("error TS3", "error TS3")
	testkit.WantAll(t, testkit.Read(t, "mcpapps/ts/tools.ts"), "new_tool")
	f.wantNothing()
}
