package host

import (
	"context"
	"fmt"
	"slices"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/mcpclient"
)

// faultCauses name the finding for an opening call that failed in each way.
var faultCauses = map[mcpclient.Fault]finding.Cause{
	mcpclient.Unauthorized: finding.ToolUnauthorized,
	mcpclient.Expired:      finding.ToolSessionLost,
	mcpclient.Throttled:    finding.ToolThrottled,
	mcpclient.Unavailable:  finding.ToolUnavailable,
	mcpclient.Unfinished:   finding.ToolUnfinished,
}

var errExpired = fmt.Errorf("the session has expired, or %w", errRestarted)

// Incidents returns what has gone wrong with the connection outside any view, even if it has since recovered.
func (h *Host) Incidents() []finding.Finding {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.incidents)
}

// record needs h.mu held. It keeps the first incident of each cause.
func (h *Host) record(f finding.Finding) {
	if !slices.ContainsFunc(h.incidents, sameCause(f)) {
		h.incidents = append(h.incidents, f)
	}
}

func sameCause(f finding.Finding) func(finding.Finding) bool {
	return func(other finding.Finding) bool { return f.Cause == other.Cause }
}

// inLiveSession asks once more if the session had expired, by when a new one is starting. That is safe
// even for a tool that writes, since the server has not acted on the first request.
func inLiveSession[Query, Answer any](ask handler[Query, Answer]) handler[Query, Answer] {
	return func(t *tab, ctx context.Context, q Query) (Answer, error) {
		answer, err := ask(t, ctx, q)
		if mcpclient.FaultOf(err) == mcpclient.Expired {
			return ask(t, ctx, q)
		}
		return answer, err
	}
}

// noteOutcome starts whatever recovery the end of a request calls for.
func (h *Host) noteOutcome(r *run, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.run != r:
		return
	case mcpclient.FaultOf(err) == mcpclient.Expired:
		f := finding.SessionExpired.With(values{"error": err.Error()})
		h.record(f)
		h.restart(bySession, errExpired)
		h.run.inherited = []finding.Finding{f}
	case err == nil && r.outdated:
		r.relist()
	}
	if wanted := h.WantsSignIn(); wanted != h.state.SignIn {
		h.state.SignIn, h.state.SignInError = wanted, ""
		h.broadcast(event{State: &h.state})
	}
}

// noteFailedListing keeps the connection, and marks the tools that we know as those from before a change.
func (h *Host) noteFailedListing(r *run, err error) {
	if mcpclient.FaultOf(err) == mcpclient.Expired && h.startedBy() != bySession { // or it might never end
		r.note(err)
		return
	}
	f := finding.ListOutdated.With(values{"error": err.Error()})
	h.update(r, func() {
		r.outdated = true
		h.record(f)
		h.state.Findings = append(slices.DeleteFunc(slices.Clone(h.state.Findings), sameCause(f)), f)
	})
}

func (h *Host) startedBy() Starter {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.state.StartedBy
}
