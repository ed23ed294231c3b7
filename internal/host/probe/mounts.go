package probe

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// maxMounts is how many mounts are remembered.
const maxMounts = 64

// An event happens once.
type event struct {
	happened context.Context
	fire     context.CancelFunc
}

func newEvent() event {
	happened, fire := context.WithCancel(context.Background())
	return event{happened, fire}
}

// wait reports whether the event came in time.
func (e event) wait(ctx context.Context, limit time.Duration) bool {
	select {
	case <-e.happened.Done():
	case <-ctx.Done():
	case <-time.After(limit):
	}
	return e.happened.Err() != nil
}

// A mount is what the server has seen of one showing of the view.
type mount struct {
	name                      string
	waiting, waited, recorded event

	mu    sync.Mutex
	facts map[string]any
}

func (m *mount) note(fact string, value bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.facts[fact] = value
}

// awaitCancellation runs the call that the view cancels. If its time runs out, the fact stays unknown.
func (m *mount) awaitCancellation(ctx context.Context) {
	m.waiting.fire()
	defer m.waited.fire()
	if !m.recorded.wait(ctx, holdTime) && ctx.Err() != nil {
		m.note("cancelsCalls", true)
	}
}

// seen returns the facts of the calls so far. By now the view has cancelled the one that waits.
func (m *mount) seen(ctx context.Context) map[string]any {
	if m.waiting.happened.Err() != nil && !m.waited.wait(ctx, cancelTime) {
		m.note("cancelsCalls", false)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return maps.Clone(m.facts)
}

type mounts struct {
	mu     sync.Mutex
	latest []*mount
}

func (all *mounts) named(name string) *mount {
	all.mu.Lock()
	defer all.mu.Unlock()
	if i := slices.IndexFunc(all.latest, func(m *mount) bool { return m.name == name }); i >= 0 {
		return all.latest[i]
	}
	m := &mount{name: name, waiting: newEvent(), waited: newEvent(), recorded: newEvent(), facts: map[string]any{}}
	all.latest = append(all.latest[max(0, len(all.latest)-maxMounts+1):], m)
	return m
}
