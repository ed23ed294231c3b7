package watch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// A fake is a host and a terminal that report what they are told, in a project of two pages that share a module.
type fake struct {
	*testing.T
	pages   *Pages
	told    chan string
	asked   chan struct{} // hears when the watcher has looked whether the server is down
	down    atomic.Bool
	tools   atomic.Pointer[[]wire.Tool]
	onStart func() // what the server's command does
	printed string // just before a restart
	saves   int
}

func (f *fake) RestartAfterEdit() { f.start(); f.told <- f.printed }
func (f *fake) Rebundled()        { f.told <- "rebundled" }

func (f *fake) SetBuildError(text string) { f.told <- "error: " + text + "." }

func (f *fake) SetBuildFaults(findings []Fault) {
	f.told <- fmt.Sprint("findings: ", findings)
}

func (f *fake) print(text string) {
	if strings.HasPrefix(text, "Restarting") {
		f.printed = text
	} else if !strings.HasPrefix(text, "Running") {
		f.told <- text
	}
}

func (f *fake) start() {
	if f.onStart != nil {
		f.onStart()
	}
}

func (f *fake) Ready(ctx context.Context) ([]wire.Tool, error) {
	down := f.down.Load()
	if _, isQuestion := ctx.Deadline(); isQuestion {
		f.asked <- struct{}{}
	} else if f.onStart != nil { // such a server is slow to answer
		<-ctx.Done()
	}
	if down {
		return nil, errors.New("down")
	}
	if tools := f.tools.Load(); tools != nil {
		return *tools, nil
	}
	return nil, nil
}

func project(t *testing.T) *fake {
	t.Helper()
	root := t.TempDir()
	testkit.Write(t, filepath.Join(root, "lib/shared.ts"), "console.log('shared');")
	testkit.Write(t, filepath.Join(root, "app/go.mod"), "module app\n")
	t.Chdir(filepath.Join(root, "app"))
	f := &fake{T: t, told: make(chan string, 100), asked: make(chan struct{}, 100)}
	for _, name := range []string{"main.go", "config.json", ".git/index", "node_modules/a/index.js"} {
		f.save(name, "")
	}
	for _, name := range []string{"a", "b"} {
		f.save("ui/"+name+".ts", `import "../../lib/shared.ts";`)
		f.save("ui/"+name+".html", `<script type="module" src="`+name+`.ts"></script>`)
		f.save("pages/"+name+".html", bundle.Build("ui/"+name+".html", "pages/"+name+".html", bundle.Spec{}).HTML)
	}
	return f
}

func (f *fake) prepare(o Options) *Watcher {
	f.Helper()
	o.Print, o.Settings = f.print, projectfile.Find
	w, err := Prepare(f.Context(), o)
	f.must(err)
	f.Cleanup(w.Close)
	f.pages = w.Pages
	return w
}

// run returns once watching has begun.
func (f *fake) run(o Options) *fake {
	f.Helper()
	w := f.prepare(o)
	f.start()
	var running sync.WaitGroup
	running.Go(func() { w.Run(f.Context(), f) })
	f.Cleanup(running.Wait)
	return f
}

// watch runs a project that has no fault.
func (f *fake) watch(o Options) *fake {
	f.Helper()
	f.run(o).want("error: .", "findings: []")
	return f
}

func (f *fake) save(path, text string) { testkit.Write(f, path, text) }

// replace saves as many editors do, so that the file is never seen half written.
func (f *fake) replace(path, text string) {
	f.save(path+".tmp", text)
	f.must(os.Rename(path+".tmp", path))
}

func (f *fake) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// want checks that the next things that the host is told contain these texts.
func (f *fake) want(texts ...string) {
	f.Helper()
	for _, want := range texts {
		select {
		case got := <-f.told:
			if !strings.Contains(got, want) {
				f.Fatalf("got %q, want %q", got, want)
			}
		case <-time.After(20 * time.Second):
			f.Fatalf("got nothing, want %q", want)
		}
	}
}

// wantNothing causes a restart, and checks that nothing came before it or shares it.
func (f *fake) wantNothing() {
	f.Helper()
	f.saves++
	f.replace("marker.go", fmt.Sprint(f.saves))
	f.want("Restarting: marker.go changed.")
}

func (f *fake) wantIn(page, text string) {
	f.Helper()
	testkit.WantAll(f, testkit.Read(f, "pages/"+page+".html"), text)
}
