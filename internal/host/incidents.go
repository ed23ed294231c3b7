package host

import (
	"fmt"
	"slices"

	"github.com/synapsegen/synapsegen/internal/mcpclient"
)

// faultCauses name the finding for an opening call that failed in each way.
var faultCauses = map[mcpclient.Fault]string{
	mcpclient.Unauthorized: "tool-unauthorized",
	mcpclient.Expired:      "tool-session-lost",
	mcpclient.Throttled:    "tool-throttled",
	mcpclient.Unavailable:  "tool-unavailable",
	mcpclient.Unfinished:   "tool-unfinished",
}

var errExpired = fmt.Errorf("the session has expired, or %w", errRestarted)

// Incidents returns what has gone wrong with the connection outside any view, even if it has since recovered.
func (h *Host) Incidents() []Finding {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.incidents)
}

// record needs h.mu held. It keeps the first incident of each kind.
func (h *Host) record(f Finding) {
	if !slices.ContainsFunc(h.incidents, f.sameKind) {
		h.incidents = append(h.incidents, f)
	}
}

func (f Finding) sameKind(other Finding) bool { return f.Title == other.Title }

// inLiveSession asks once more if the session had expired, by when a new one is starting. That is safe
// even for a tool that writes, since the server has not acted on the first request.
func inLiveSession[T any](ask func() (T, error)) (T, error) {
	result, err := ask()
	if mcpclient.FaultOf(err) == mcpclient.Expired {
		return ask()
	}
	return result, err
}

// noteOutcome starts whatever recovery the end of a request calls for.
func (h *Host) noteOutcome(r *run, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.run != r:
		return
	case mcpclient.FaultOf(err) == mcpclient.Expired:
		f := Raise("session-expired", values{"error": err.Error()})
		h.record(f)
		h.restart(bySession, errExpired)
		h.run.inherited = []Finding{f}
	case err == nil && r.outdated:
		r.relist()
	}
	if wanted := h.WantsSignIn(); wanted != h.state.SignIn {
		h.state.SignIn = wanted
		h.broadcast("state", h.state)
	}
}

// noteFailedListing keeps the connection, and marks the tools that we know as those from before a change.
func (h *Host) noteFailedListing(r *run, err error) {
	if mcpclient.FaultOf(err) == mcpclient.Expired && h.startedBy() != bySession { // or it might never end
		r.note(err)
		return
	}
	f := Raise("list-outdated", values{"error": err.Error()})
	h.update(r, func() {
		r.outdated = true
		h.record(f)
		h.state.Findings = append(slices.DeleteFunc(slices.Clone(h.state.Findings), f.sameKind), f)
	})
}

func (h *Host) startedBy() Starter {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.state.StartedBy
}
