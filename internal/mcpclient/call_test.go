package mcpclient

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestCallOverHTTP(t *testing.T) {
	for _, kind := range []string{"stateless", "sessions", "sse"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			cancelled := newLatch()
			server, schema := sdkServer(), json.RawMessage(`{"type":"object"}`)
			server.AddTool(&mcp.Tool{Name: "refuse", InputSchema: schema}, func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "no", Data: req.Params.Arguments}
			})
			server.AddTool(&mcp.Tool{Name: "wait", InputSchema: schema}, func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				_ = req.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: req.Params.GetProgressToken(), Progress: 1})
				if closesWithin(ctx.Done(), 10*time.Second) {
					cancelled.set()
				}
				return &mcp.CallToolResult{}, nil
			})
			get := func(*http.Request) *mcp.Server { return server }
			var handler http.Handler = mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{Stateless: kind == "stateless", PropagateRequestCancellation: true})
			if kind == "sse" {
				handler = mcp.NewSSEHandler(get, nil)
			}
			web := httptest.NewServer(handler)
			t.Cleanup(web.Close)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			s := mustConnect(t, Source{URL: web.URL, Timeout: 30 * time.Second, Notify: func(method string, params json.RawMessage) {
				if method == "notifications/progress" && strings.Contains(string(params), `"mine"`) {
					cancel()
				}
			}})

			var refusal *jsonrpc.Error
			_, err := s.Call(ctx, "tools/call", []byte(`{"name":"refuse","arguments":{"n":9007199254740993}}`))
			if !errors.As(err, &refusal) || string(refusal.Data) != `{"n":9007199254740993}` {
				t.Errorf("the refusal is %v", err)
			}
			if _, err := s.Call(ctx, "tools/call", []byte(`{"name":"wait","_meta":{"progressToken":"mine"}}`)); !errors.Is(err, context.Canceled) {
				t.Errorf("progress did not cancel the call: %v", err)
			}
			if !closesWithin(cancelled.done, 10*time.Second) {
				t.Error("the server did not hear of the cancellation")
			}
			if got := toolNames(t, s); got != "a refuse wait" {
				t.Errorf("tools %q after a refusal and a cancellation", got)
			}

			_ = web.Config.Close()
			if _, err := s.Call(t.Context(), "tools/list", nil); !IsGone(err) {
				t.Fatalf("a call to a dead server gave %v", err)
			}
			if kind == "sse" { // the call above may have been sent before the stream's end was read
				<-s.conn.closed.done
				if _, err := s.Call(t.Context(), "tools/list", nil); !IsGone(err) {
					t.Errorf("a call after the stream's end gave %v", err)
				}
			}
			if err := s.Ended(); !strings.Contains(fmt.Sprint(err), "the connection to the server ended") {
				t.Error(err)
			}
		})
	}
}

func TestAStateIsCarriedThrough(t *testing.T) {
	server := sdkServer()
	server.AddTool(&mcp.Tool{Name: "twice", InputSchema: json.RawMessage(`{"type":"object"}`)}, func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if req.Params.RequestState == "" {
			return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{}, RequestState: "half"}, nil
		}
		return &mcp.CallToolResult{StructuredContent: []any{req.Params.RequestState, req.Params.Arguments}}, nil
	})
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true})
	got, err := mustConnect(t, serve(t, handler.ServeHTTP)).Call(t.Context(), "tools/call", []byte(`{"name":"twice","arguments":{"n":1}}`))
	if !strings.Contains(string(got), `["half",{"n":1}]`) {
		t.Errorf("got %s, %v", got, err)
	}
}

// The server refuses the cancellation, as mcp-go does, and has begun its JSON when the call is aborted.
func TestAnAbortLeavesTheConnection(t *testing.T) {
	for _, stateless := range []bool{true, false} {
		ctx, abort := context.WithCancel(t.Context())
		server := sdkServer()
		handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: stateless})
		s := mustConnect(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			r.Body = io.NopCloser(bytes.NewReader(body))
			switch {
			case bytes.Contains(body, []byte(`"call-1"}`)) && bytes.Contains(body, []byte("cancelled")):
				if w.WriteHeader(http.StatusBadRequest); stateless {
					t.Error("closing the stream is cancellation enough")
				}
			case bytes.Contains(body, []byte("tools/call")):
				w.Header().Set("Content-Type", "application/json")
				w.(http.Flusher).Flush()
				abort()
				<-r.Context().Done()
			default:
				handler.ServeHTTP(w, r)
			}
		}))
		if _, err := s.Call(ctx, "tools/call", []byte(`{"name":"a"}`)); !errors.Is(err, context.Canceled) || toolNames(t, s) != "a" {
			t.Errorf("the aborted call gave %v", err)
		}
	}
}

func TestAnUnknownResultTypeIsInvalid(t *testing.T) {
	for _, stateless := range []bool{true, false} {
		for _, kind := range []string{`"complete"`, `"partial"`, `""`, "7", "null"} {
			options := &mcp.StreamableHTTPOptions{Stateless: stateless}
			handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return sdkServer() }, options)
			s := mustConnect(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				if r.Body = io.NopCloser(bytes.NewReader(body)); !bytes.Contains(body, []byte("tools/call")) {
					handler.ServeHTTP(w, r)
					return
				}
				w.Header().Set("Content-Type", "application/json")
				_, _ = fmt.Fprintf(w, `{"jsonrpc":"2.0","id":"call-1","result":{"resultType":%s,"content":[]}}`, kind)
			}))
			_, err := s.Call(t.Context(), "tools/call", []byte(`{"name":"a"}`))
			if invalid := stateless && kind != `"complete"`; (err != nil) != invalid || invalid && !strings.Contains(err.Error(), kind) {
				t.Errorf("%s at version %s gave %v", kind, s.InitializeResult().ProtocolVersion, err)
			}
		}
	}
}
