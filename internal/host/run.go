package host

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/singleflight"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/mcpclient"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// A Starter is what caused a start of the server.
type Starter string

// The starters.
const (
	byLaunch  Starter = "launch"
	ByUser    Starter = "user"
	ByWatch   Starter = "watch"
	bySession Starter = "session" // the last one has expired, or the user has signed in
)

var errRestarted = errors.New("the server was restarted")

// A run is one start of the server, from connecting until its processes have ended.
type run struct {
	alive     context.Context // its cause says why the run is over
	end       context.CancelCauseFunc
	ready     chan struct{} // closed once server and tools are set
	stopped   chan struct{}
	stale     chan struct{} // holds a token if the server's tools have changed
	note      func(error)   // hears how each request ended
	silence   func() error  // pings the server
	pings     singleflight.Group
	server    *mcpclient.Server
	tools     []wire.Tool       // under Host.mu
	outdated  bool              // the latest listing failed; under Host.mu
	inherited []finding.Finding // about the end of the run before; under Host.mu
}

// Restart starts the server afresh. It never blocks, and supersedes a start that hangs.
func (h *Host) Restart(by Starter) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.restart(by, errRestarted)
}

// RestartAfterEdit is Restart for a watcher.
func (h *Host) RestartAfterEdit() { h.Restart(ByWatch) }

// restart needs h.mu held. Requests under way fail with why, which must be an errRestarted.
func (h *Host) restart(by Starter, why error) {
	if h.lifetime.Err() != nil && h.run != nil {
		return
	}
	previous := h.run
	r := &run{ready: make(chan struct{}), stopped: make(chan struct{}), stale: make(chan struct{}, 1)}
	r.note = func(err error) { h.noteOutcome(r, err) }
	r.silence = func() error { return h.ping(r) }
	r.alive, r.end = context.WithCancelCause(h.lifetime)
	if previous != nil {
		previous.end(why)
	}
	h.run = r
	h.state.starting(by)
	h.broadcast(event{State: &h.state})
	h.running.Go(func() {
		defer close(r.stopped)
		if previous != nil && h.options.Source.URL == "" {
			<-previous.stopped // its process may hold a port or a lock that the next one needs
		}
		r.end(h.runServer(r))
		h.update(r, func() { h.state.Phase, h.state.Error = down, context.Cause(r.alive).Error() })
		if r.server != nil {
			r.server.Close()
		}
	})
}

// runServer connects, keeps the list of tools current, and returns why the run is over.
func (h *Host) runServer(r *run) (err error) {
	if err := r.alive.Err(); err != nil {
		return err
	}
	source := h.options.Source
	source.Notify = func(method string, params json.RawMessage) { h.onNotification(r, method, params) }
	if r.server, err = mcpclient.Connect(r.alive, source, h.options.Spec.Names); err != nil {
		return err
	}
	if err := h.listTools(r.alive, r); err != nil {
		return err
	}
	close(r.ready)
	go func() { r.end(r.server.Ended()) }()
	for {
		select {
		case <-r.alive.Done():
			return r.alive.Err()
		case <-r.stale:
			if err := h.listTools(r.alive, r); err != nil && r.alive.Err() == nil {
				h.noteFailedListing(r, err)
			}
		}
	}
}

// relist asks for the tools again, in the background.
func (r *run) relist() {
	select {
	case r.stale <- struct{}{}:
	default:
	}
}

func (h *Host) onNotification(r *run, method string, params json.RawMessage) {
	if method == "notifications/tools/list_changed" {
		r.relist()
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.run == r {
		h.broadcast(event{Notification: &notification{method, params}})
	}
}

func (h *Host) listTools(ctx context.Context, r *run) error {
	tools, err := r.server.Tools(ctx)
	if err != nil {
		return err
	}
	staleTools := h.checkSavedTools(ctx, tools)
	findings := append(h.listFindings(tools), staleTools...)
	var info *mcp.Implementation
	if initialized := r.server.InitializeResult(); initialized != nil {
		info = initialized.ServerInfo
	}
	h.update(r, func() {
		r.tools, r.outdated = tools, false
		for _, f := range staleTools {
			h.record(f)
		}
		if r.alive.Err() == nil {
			h.state.ready(info, tools, append(findings, r.inherited...), h.options.StandIn)
		}
	})
	return nil
}

// update changes the state and tells each page, unless r has been superseded.
func (h *Host) update(r *run, change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.run == r {
		change()
		h.state.SignIn, h.state.SignInError = h.WantsSignIn(), ""
		h.broadcast(event{State: &h.state})
	}
}

// Ready waits for the current start, and returns the server's tools or why it is down.
func (h *Host) Ready(ctx context.Context) ([]wire.Tool, error) {
	r, err := h.connected(ctx)
	if gone := (goneError{}); errors.As(err, &gone) {
		return nil, gone.cause
	} else if err != nil {
		return nil, err
	}
	return h.toolsOf(r), nil
}

func (h *Host) toolsOf(r *run) []wire.Tool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return r.tools
}

// connected waits for the current start, and for any that supersedes it.
func (h *Host) connected(ctx context.Context) (*run, error) {
	for {
		h.mu.Lock()
		r := h.run
		h.mu.Unlock()
		select {
		case <-r.ready:
		case <-r.alive.Done():
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if cause := context.Cause(r.alive); cause == nil {
			return r, nil
		} else if !errors.Is(cause, errRestarted) {
			return nil, goneError{cause}
		}
	}
}

// A goneError is a request that failed because the server is gone.
type goneError struct{ cause error }

func (e goneError) Error() string { return e.cause.Error() }

// call is the server's Call, which also ends with the run.
func (r *run) call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.alive, cancel)()
	go r.pingWhileOverdue(ctx)
	result, err := r.server.Call(ctx, method, params)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = cmp.Or(r.silence(), err)
	}
	if mcpclient.IsGone(err) {
		r.end(r.server.Ended())
	}
	if err != nil && r.alive.Err() != nil {
		return nil, goneError{context.Cause(r.alive)}
	}
	r.note(err)
	return result, err
}
