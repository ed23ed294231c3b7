package preview

import (
	"context"
	"sync"

	"github.com/synapsegen/synapsegen/internal/listing"
	"github.com/synapsegen/synapsegen/internal/upstream"
	"github.com/synapsegen/synapsegen/internal/wire"
)

// A link is the connection to the user's server, across restarts.
type link struct {
	lifetime context.Context
	source   upstream.Source
	names    wire.Names

	mu      sync.Mutex // held through a restart, so that callers wait for the new server
	current *connection
}

type connection struct {
	server *upstream.Server // nil if it could not start
	tools  []listing.Tool
	ended  chan struct{}
	why    error // set before ended is closed
}

func (l *link) restart() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stop()
	c := &connection{ended: make(chan struct{})}
	l.current = c
	if c.server, c.why = upstream.Connect(l.lifetime, l.source, l.names); c.why == nil {
		c.tools, c.why = c.server.Tools(l.lifetime)
	}
	if c.why != nil {
		close(c.ended)
		return c.why
	}
	go func() {
		c.why = c.server.Ended()
		close(c.ended)
	}()
	return nil
}

func (l *link) stop() {
	if l.current != nil && l.current.server != nil {
		l.current.server.Close()
	}
}

func (l *link) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stop()
}

// get returns the connection, or why it is over.
func (l *link) get() (*connection, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	select {
	case <-l.current.ended:
		return nil, l.current.why
	default:
		return l.current, nil
	}
}

// wait returns why the server ended, once it has done so other than for a restart.
func (l *link) wait(ctx context.Context) error {
	for {
		c, err := l.get()
		if err != nil {
			return err
		}
		select {
		case <-c.ended:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
