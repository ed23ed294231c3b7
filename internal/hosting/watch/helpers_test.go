package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/internal/hosting/host"
	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/page/rebundle"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/toollist"
)

// A fake is a host that reports what it is told, in a project of two pages that share a module.
type fake struct {
	*testing.T
	set   *rebundle.Set
	told  chan string
	down  atomic.Bool
	saves int
}

func (f *fake) Restart(host.Starter)      { f.told <- "restart" }
func (f *fake) Rebundled()                { f.told <- "rebundled" }
func (f *fake) SetBuildError(text string) { f.told <- "error: " + text + "." }

func (f *fake) Ready(context.Context) ([]toollist.Tool, error) {
	if f.down.Load() {
		return nil, errors.New("down")
	}
	return nil, nil
}

func project(t *testing.T) *fake {
	t.Helper()
	root := t.TempDir()
	testkit.Write(t, filepath.Join(root, "lib/shared.ts"), "console.log('shared');")
	testkit.Write(t, filepath.Join(root, "app/go.mod"), "module app\n")
	t.Chdir(filepath.Join(root, "app"))
	f := &fake{T: t, told: make(chan string, 100)}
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

// run starts watching. Since nothing else shows when that has begun, it makes a page stale first.
func (f *fake) run(o Options) *fake {
	f.Helper()
	f.save("ui/b.html", `<p>stale</p><script type="module" src="b.ts"></script>`)
	f.set = rebundle.Find(".", "")
	o.Notice = func(text string) { f.told <- text }
	ctx, stop := context.WithCancel(f.Context())
	done := make(chan error)
	go func() { done <- Run(ctx, f.set, f, o) }()
	f.Cleanup(func() {
		if stop(); <-done != nil {
			f.Error("watching failed")
		}
	})
	return f
}

func watching(t *testing.T, o Options) *fake {
	t.Helper()
	f := project(t).run(o)
	f.want("rebundled")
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

// wantNothing saves a source, to know that earlier changes were handled, and waits out a restart.
func (f *fake) wantNothing() {
	f.Helper()
	f.saves++
	f.replace("ui/b.html", strings.Repeat("<p>", f.saves)+`<script type="module" src="b.ts"></script>`)
	f.want("rebundled")
	select {
	case got := <-f.told:
		f.Fatalf("got %q, want nothing", got)
	case <-time.After(3 * restartDelay):
	}
}

func (f *fake) wantIn(page, text string) {
	f.Helper()
	testkit.WantAll(f, testkit.Read(f, "pages/"+page+".html"), text)
}
