package mcpclient

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestTheStandaloneStreamIsResumed(t *testing.T) {
	var streams atomic.Int32
	handler := sdkHandler()
	source := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			handler.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		switch streams.Add(1) {
		case 1:
			w.WriteHeader(http.StatusBadGateway)
		case 2:
			_, _ = fmt.Fprint(w, "id: 7\r\ndata:\r\n\r\nid: 8\ndata: {")
		default:
			_, _ = fmt.Fprintf(w, "data: {\"jsonrpc\":\"2.0\",\ndata: \"method\":\"after/%s\"}\n\n", r.Header.Get(resumeHeader))
		}
	})
	heard := newLatch()
	source.Notify = func(method string, _ json.RawMessage) {
		if method == "after/7" {
			heard.set()
		}
	}
	if mustConnect(t, source); !closesWithin(heard.done, 30*time.Second) {
		t.Error("no notification")
	}
}

func TestASubscriptionIsRenewed(t *testing.T) {
	server := sdkServer()
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true})
	hangUp := make(chan context.CancelFunc, 10)
	source := serve(t, func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		if r.Header.Get("Mcp-Method") == "subscriptions/listen" {
			hangUp <- cancel
		}
		handler.ServeHTTP(w, r.WithContext(ctx))
	})
	heard := make(chan string, 10)
	source.Notify = func(method string, _ json.RawMessage) { heard <- method }
	mustConnect(t, source)
	want := func(method string) {
		t.Helper()
		select {
		case got := <-heard:
			if got != method {
				t.Fatalf("got %s, want %s", got, method)
			}
		case <-time.After(30 * time.Second):
			t.Fatalf("no %s", method)
		}
	}
	want("notifications/subscriptions/acknowledged")
	(<-hangUp)()
	want("notifications/subscriptions/acknowledged")
	addTool(server, "b")
	want("notifications/tools/list_changed")
}

func TestAnAnswerIsResumed(t *testing.T) {
	handler := sdkHandler()
	s := mustConnect(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		w.Header().Set("Content-Type", "text/event-stream")
		switch {
		case bytes.Contains(body, []byte("tools/call")):
			_, _ = fmt.Fprint(w, "id: 1\nretry: 1\ndata:\n\n")
		case r.Header.Get(resumeHeader) == "1":
			_, _ = fmt.Fprint(w, `data: {"jsonrpc":"2.0","id":"call-1","result":{"late":true}}`+"\n\n")
		default:
			handler.ServeHTTP(w, r)
		}
	}))
	if got, err := s.Call(t.Context(), "tools/call", []byte(`{"name":"a"}`)); string(got) != `{"late":true}` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestTheStandaloneStreamWaitsAsAsked(t *testing.T) {
	t.Parallel()
	opened, handler := make(chan time.Time, 100), sdkHandler()
	source := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			handler.ServeHTTP(w, r)
			return
		}
		opened <- time.Now()
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = fmt.Fprint(w, "retry: 300\n\nretry: soon\n\n")
	})
	source.Notify = func(string, json.RawMessage) {}
	mustConnect(t, source)
	if first, second := <-opened, <-opened; second.Sub(first) < 300*time.Millisecond {
		t.Errorf("it came back after %s", second.Sub(first))
	}
}
