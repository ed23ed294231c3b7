package host

import (
	"bytes"
	"context"
	"encoding/json"
	"sync"

	"golang.org/x/net/websocket"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
)

// maxBacklog is how far a tab may fall behind before it misses the server's notifications.
const maxBacklog = 10_000

// A request is what browser/common/connection.ts sends.
type request struct {
	ID     int             `json:"id"`
	Route  string          `json:"route"`
	Query  json.RawMessage `json:"query"`
	Cancel int             `json:"cancel"`
}

// A tab is one page's socket. It has its own queue, so that a page that stops reading holds up no other.
type tab struct {
	host    *Host
	origin  string
	pending sync.Map      // of context.CancelFunc, by the id of the request
	wake    chan struct{} // holds a token if the queue may have grown

	mu    sync.Mutex
	queue [][]byte
	views []string // the ids of those that it has prepared, oldest first
}

// encode replaces invalid UTF-8, for which a browser would close the socket.
func encode(message any) []byte { return bytes.ToValidUTF8(jsonfile.Encode(message), []byte("\ufffd")) }

// broadcast needs h.mu held.
func (h *Host) broadcast(e event) {
	message := encode(e)
	for t := range h.tabs {
		t.send(message, e.Notification != nil)
	}
}

func (t *tab) send(message []byte, expendable bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if expendable && len(t.queue) >= maxBacklog {
		return
	}
	t.queue = append(t.queue, message)
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

func (t *tab) write(ctx context.Context, socket *websocket.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.wake:
		}
		t.mu.Lock()
		messages := t.queue
		t.queue = nil
		t.mu.Unlock()
		for _, message := range messages {
			if _, err := socket.Write(message); err != nil {
				return
			}
		}
	}
}

func (h *Host) serveSocket(socket *websocket.Conn) {
	ctx, cancel := context.WithCancel(h.lifetime)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	t := &tab{host: h, origin: "http://" + socket.Request().Host, wake: make(chan struct{}, 1)}
	defer h.join(t)()
	go t.write(ctx, socket)

	validated := make(chan struct{})
	close(validated)
	// The socket is read as a stream, since browsers send a long message in fragments, which
	// websocket.JSON does not join.
	for requests := json.NewDecoder(socket); ; {
		var r request
		if requests.Decode(&r) != nil {
			return
		}
		if abort, ok := t.pending.Load(r.Cancel); ok {
			abort.(context.CancelFunc)()
		}
		route, known := routes[r.Route]
		if !known { // it only cancels
			continue
		}
		asked, abort := context.WithCancel(ctx)
		t.pending.Store(r.ID, abort)
		var turn chan struct{}
		done := make(chan struct{})
		if r.Route == "validate" { // frames are judged by their order
			turn, validated = validated, done
		}
		go func() {
			defer close(done)
			defer abort()
			defer t.pending.Delete(r.ID)
			if turn != nil {
				<-turn
			}
			if result, err := route.handle(t, asked, r.Query); err != nil {
				t.send(encode(map[string]any{"id": r.ID, "error": failureOf(err)}), false)
			} else {
				t.send(encode(map[string]any{"id": r.ID, "result": result}), false)
			}
		}()
	}
}

// join sends a tab the state, and then every event until it leaves.
func (h *Host) join(t *tab) (leave func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.tabs[t] = true
	t.send(encode(event{State: &h.state}), false)
	return func() {
		h.mu.Lock()
		delete(h.tabs, t)
		h.mu.Unlock()
		h.forgetViews(t, 0)
	}
}
