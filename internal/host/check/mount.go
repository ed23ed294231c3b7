package check

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/synapsegen/synapsegen/internal/host"
	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/host/headless"
	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/host/submission"
)

// answerTime is how long a view that has settled with an error gets to show that it still runs.
const answerTime = 2 * time.Second

// A mount is one subject under one host and theme.
type mount struct {
	subject *subject
	host    string
	dark    bool

	done        bool
	hung        bool
	findings    []finding.Finding
	result      json.RawMessage
	measurement *submission.Measurement // nil unless it was measured
	picture     []byte
}

func (m *mount) theme() string {
	if m.dark {
		return "dark"
	}
	return "light"
}

type mounter struct {
	options Options
	host    *host.Host
	browser *headless.Browser

	mu           sync.Mutex
	begun, total int
	reviving     sync.Mutex
	silent       sync.Once
}

// mountAll makes each call once, in the order given, since one may depend on another. The other
// mounts replay its result, and run side by side.
func (r *mounter) mountAll(ctx context.Context, subjects []*subject, profiles []profile.Profile) error {
	var calling, uncalled, rest []*mount
	for _, s := range subjects {
		for _, p := range profiles {
			s.mounts = append(s.mounts, &mount{subject: s, host: p.Name}, &mount{subject: s, host: p.Name, dark: true})
		}
		r.total += len(s.mounts)
		if s.args != nil {
			calling = append(calling, s.mounts[0])
		} else {
			uncalled = append(uncalled, s.mounts[0])
		}
	}
	parallel := min(max(runtime.GOMAXPROCS(0), 2), 8)
	if err := r.mountEach(ctx, calling, 1); err != nil {
		return err
	}
	if err := r.mountEach(ctx, uncalled, parallel); err != nil {
		return err
	}
	for _, s := range subjects {
		if s.mounts[0].hung { // each of the others would take as long, to say the same
			r.total -= len(s.mounts) - 1
		} else {
			rest = append(rest, s.mounts[1:]...)
		}
	}
	return r.mountEach(ctx, rest, parallel)
}

func (r *mounter) mountEach(ctx context.Context, mounts []*mount, parallel int) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallel)
	for _, m := range mounts {
		group.Go(func() error { return r.mount(ctx, m) })
	}
	return group.Wait()
}

func (r *mounter) mount(ctx context.Context, m *mount) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	r.reportProgress(m)
	view, err := r.open(ctx, m)
	if err != nil {
		return err
	}
	defer view.Close()

	limited, cancel := context.WithTimeout(ctx, r.options.Source.Timeout)
	defer cancel()
	found := view.Settle(limited)
	m.hung = limited.Err() != nil || hasError(found, "tool-pending") || hasError(found, "script-error") && isFrozen(ctx, view)
	if err := cmp.Or(ctx.Err(), r.noteSilence(ctx, m, found)); err != nil {
		return err // what was found is not the view's fault
	}
	m.findings, m.result, m.done = found, view.Result(), true
	r.noteCrash(ctx, m)
	r.measure(ctx, m, view)
	if r.options.Screenshots == "" || m.hung {
		return ctx.Err()
	}
	limited, cancel = context.WithTimeout(ctx, browserTime)
	defer cancel()
	if m.picture, err = view.Screenshot(limited); err != nil && !slices.ContainsFunc(m.findings, isError) {
		return fmt.Errorf("taking a picture of the view of %q: %w", m.subject.tool.Name, err)
	}
	return ctx.Err()
}

func (r *mounter) reportProgress(m *mount) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.begun++
	r.options.Progress(fmt.Sprintf("[%d/%d] %s, %s: %s", r.begun, r.total, m.host, m.theme(), m.subject.tool.Name))
}

func (r *mounter) open(ctx context.Context, m *mount) (*headless.View, error) {
	if err := r.restartIfStopped(ctx); err != nil {
		return nil, err
	}
	o := headless.Options{Tool: m.subject.tool.Name, Args: m.subject.args, Profile: m.host, Dark: m.dark}
	if first := m.subject.mounts[0]; m != first {
		if o.Result = first.result; o.Result == nil { // a call that failed is not repeated either
			o.Args = nil
		}
	}
	ctx, cancel := context.WithTimeout(ctx, browserTime)
	defer cancel()
	return r.browser.Open(ctx, r.host, o)
}

// noteSilence fails if a mount has waited in vain because the whole server is silent. Only the first such mount gets a finding.
func (r *mounter) noteSilence(ctx context.Context, m *mount, found []finding.Finding) (err error) {
	if m.hung || hasError(found, "no-resource") {
		err = r.host.Silence(ctx)
	}
	if err != nil {
		about := finding.Values{"tool": m.subject.tool.Name, "host": m.host, "error": err.Error()}
		r.silent.Do(func() { m.findings, m.done = []finding.Finding{finding.ServerSilent.With(about)}, true })
	}
	return err
}

// noteCrash reports a server that stopped for another reason than the opening call or the read of the view, which have their own findings.
func (r *mounter) noteCrash(ctx context.Context, m *mount) {
	if _, err := r.host.Ready(ctx); err != nil && !hasError(m.findings, "tool-error") && !hasError(m.findings, "no-resource") {
		// A request that the crash made fail is no finding of its own.
		reason, _, _ := strings.Cut(err.Error(), "\n")
		m.findings = slices.DeleteFunc(m.findings, func(f finding.Finding) bool { return strings.Contains(f.Text, reason) })
		about := finding.Values{"tool": m.subject.tool.Name, "host": m.host, "error": err.Error()}
		m.findings = append(m.findings, finding.ServerStopped.With(about))
	}
}

// restartIfStopped starts a server again that has stopped, so that one crash does not hide the other views.
func (r *mounter) restartIfStopped(ctx context.Context) error {
	r.reviving.Lock()
	defer r.reviving.Unlock()
	_, err := r.host.Ready(ctx)
	if err != nil && ctx.Err() == nil {
		r.host.Restart(host.ByUser)
		_, err = r.host.Ready(ctx)
	}
	return err
}

func isFrozen(ctx context.Context, view *headless.View) bool {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	return errors.Is(view.Ask(ctx, map[string]string{"kind": "snapshot"}, nil), context.DeadlineExceeded)
}

func hasError(findings []finding.Finding, id string) bool {
	return slices.ContainsFunc(findings, func(f finding.Finding) bool { return isError(f) && f.ID == id })
}

func isError(f finding.Finding) bool { return f.Severity == finding.Error }
