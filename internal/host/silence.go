package host

import (
	"context"
	"time"
)

// overdueTime is how long a request waits before the server is pinged, and between pings.
const overdueTime = 2 * time.Second

// Silence pings the server, and returns an [mcpclient.ErrSilent] if it is there and does not answer.
func (h *Host) Silence(ctx context.Context) error {
	if r, err := h.connected(ctx); err == nil {
		return r.silence()
	}
	return nil
}

// ping tells each page whether the server answers. The run goes on, since a server with one thread, or
// at a breakpoint, may yet come back.
func (h *Host) ping(r *run) error {
	_, err, _ := r.pings.Do("", func() (any, error) {
		err := r.server.Silence(r.alive)
		h.mu.Lock()
		defer h.mu.Unlock()
		if silent := err != nil; h.run == r && h.state.Silent != silent {
			h.state.Silent = silent
			h.broadcast(event{State: &h.state})
		}
		return nil, err
	})
	return err
}

// pingWhileOverdue lasts as long as a request's ctx, and then as long as the server is silent.
func (r *run) pingWhileOverdue(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(overdueTime):
		}
		for silent := true; silent; {
			silent = r.silence() != nil
		}
	}
}
