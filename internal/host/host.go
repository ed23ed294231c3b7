// Package host is a local MCP Apps host. It runs the user's server, and serves a caller's page and the
// sandbox in which that page mounts views.
package host

import (
	"context"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/mcpclient"
	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/project/build"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/project/watch"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Options say what to host.
type Options struct {
	Spec   *generator.HostSpec
	Source mcpclient.Source
	Port   uint // 0 takes a free one
	// Profiles come from [profile.Choose], and the page starts with the first. The built-in ones are always offered.
	Profiles []profile.Profile
	// Page holds index.html, *.css and *.ts. Its main.ts is bundled with our modules and served as /main.js.
	Page fs.FS
	// Project says where the sources of the server's pages are. It need not have a file.
	Project   *projectfile.File
	InProcess bool         // the server's URL leads to this program
	Watched   *watch.Pages // if set, it keeps the pages up to date, and none is judged stale
	StandIn   *StandIn     // may be nil
	SignIn    bool         // the page has a user, who can sign in to the server
}

// A StandIn is shown for each tool that has no view, as no real host would.
type StandIn struct {
	HTML func() (string, error)
	// Command returns the line for a shell that gives a tool this view for good.
	Command func(tool string) string
}

// A Host is safe for concurrent use.
type Host struct {
	options           Options
	scripts           scripts
	builder           *build.Builder
	audit             *bundle.Audit     // nil if the pages are watched
	signIn            *mcpclient.SignIn // nil if nobody can
	port, sandboxPort int
	lifetime          context.Context
	end               context.CancelFunc
	running           sync.WaitGroup // of runs
	views             sync.Map       // of *view, by id

	mu    sync.Mutex // never held while waiting for a server or a tab
	run   *run
	state serverState
	tabs  map[*tab]bool

	incidents []finding.Finding
	returnTo  string // the origin of the page that began the latest sign-in
}

// Start listens, and starts the server in the background. The host stops serving when ctx ends, and
// [Host.Close] must still be called.
func Start(ctx context.Context, o Options) (*Host, error) {
	if len(o.Profiles) == 0 {
		o.Profiles = profile.BuiltIn()
	}
	scripts, err := bundleScripts(o.Page, o.Spec.Modules)
	if err != nil {
		return nil, err
	}
	h := &Host{options: o, scripts: scripts, builder: build.New(o.Project, build.Options{}), tabs: map[*tab]bool{}}
	if o.Watched == nil {
		h.audit = bundle.NewAudit(o.Project.Dir, h.builder.Bundler)
	}
	h.lifetime, h.end = context.WithCancel(ctx)
	page, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", o.Port))
	if err != nil {
		h.end()
		return nil, problem.Problem{Text: err.Error(), Remedy: "Choose another --port, or leave it out."}
	}
	sandbox, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		h.end()
		_ = page.Close()
		return nil, err
	}
	h.port, h.sandboxPort = portOf(page), portOf(sandbox)
	h.prepareLogin()
	h.Restart(byLaunch)
	h.serve(page, h.pageRoutes())
	h.serve(sandbox, http.HandlerFunc(h.serveSandbox))
	return h, nil
}

func portOf(listener net.Listener) int { return listener.Addr().(*net.TCPAddr).Port }

func (h *Host) serve(listener net.Listener, handler http.Handler) {
	server := &http.Server{Handler: guard(portOf(listener), handler), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(h.lifetime, func() { _ = server.Close() })
	go func() { _ = server.Serve(listener) }()
}

// Profile returns the offered profile of that name, or for "" the one to start with.
func (h *Host) Profile(name string) (profile.Profile, error) {
	for _, p := range h.options.Profiles {
		if name == "" || p.Name == name {
			return p, nil
		}
	}
	return profile.Named(name)
}

// URL is the address of the caller's page.
func (h *Host) URL() string { return fmt.Sprintf("http://127.0.0.1:%d/", h.port) }

// Rebundled tells each page that preparing its view may now give other HTML.
func (h *Host) Rebundled() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.broadcast(event{Rebundled: &none{}})
}

// SetBuildError tells each page why a watched page does not bundle, or with "" that it does again.
func (h *Host) SetBuildError(text string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.state.BuildError != text {
		h.state.BuildError = text
		h.broadcast(event{State: &h.state})
	}
}

var stepCauses = map[watch.Step]finding.Cause{
	watch.ProjectFault:   finding.BuildProjectFile,
	watch.GenerateFailed: finding.BuildGenerate,
	watch.BeforeFailed:   finding.BuildBefore,
	watch.ToolsFailed:    finding.BuildTools,
	watch.TypeError:      finding.BuildTypes,
}

// SetBuildFaults replaces the faults of a watched project that leave its pages usable.
func (h *Host) SetBuildFaults(faults []watch.Fault) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.state.BuildFindings = nil
	for _, f := range faults {
		h.state.BuildFindings = append(h.state.BuildFindings, stepCauses[f.Step].With(values{"error": f.Text}))
	}
	h.broadcast(event{State: &h.state})
}

// Close stops serving, and returns once the server's processes have ended.
func (h *Host) Close() {
	h.mu.Lock()
	h.end()
	h.mu.Unlock()
	h.running.Wait()
}
