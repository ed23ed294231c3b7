package mcpclient

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

var names = wire.Names{ExtensionID: "example/ui", MIMETypes: "types", MIMEType: "text/html"}

func sdkServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "s"}, nil)
	addTool(server, "a")
	return server
}

func addTool(server *mcp.Server, name string) {
	schema := json.RawMessage(`{"type":"object","properties":{"city":{"type":"string","x-mcp-header":"City"}}}`)
	server.AddTool(&mcp.Tool{Name: name, InputSchema: schema}, func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return &mcp.CallToolResult{StructuredContent: []any{req.Params.Arguments, req.Params.Meta["mine"]}}, nil
	})
}

func mustConnect(t *testing.T, source Source) *Server {
	t.Helper()
	s, err := Connect(t.Context(), source, names)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func toolNames(t *testing.T, s *Server) string {
	t.Helper()
	tools, err := s.Tools(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, tool := range tools {
		all = append(all, tool.Name)
	}
	return strings.Join(all, " ")
}

func serve(t *testing.T, handler http.HandlerFunc) Source {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return Source{URL: server.URL, Timeout: 30 * time.Second}
}

func TestHTTPTransports(t *testing.T) {
	for _, kind := range []string{"stateless", "sessions", "sse"} {
		t.Run(kind, func(t *testing.T) {
			server := sdkServer()
			get := func(*http.Request) *mcp.Server { return server }
			var handler http.Handler = mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{Stateless: kind == "stateless"})
			if kind == "sse" {
				handler = mcp.NewSSEHandler(get, nil)
			}
			source := serve(t, func(w http.ResponseWriter, r *http.Request) {
				if r.Header.Get("Mcp-Session-Id") != "" && r.Header.Get(versionHeader) != lastInitialize {
					t.Errorf("%s has the version %q", r.Method, r.Header.Get(versionHeader))
				}
				handler.ServeHTTP(w, r)
			})
			changed := newLatch()
			source.Notify = func(method string, _ json.RawMessage) {
				if method == "notifications/tools/list_changed" {
					changed.set()
				}
			}
			source.Warn = failOnWarning(t)
			s := mustConnect(t, source)
			if got := toolNames(t, s); got != "a" || s.stateless() != (kind == "stateless") {
				t.Errorf("tools %q at version %s", got, s.InitializeResult().ProtocolVersion)
			}
			got, err := s.Call(t.Context(), "tools/call", []byte(`{"name":"a","arguments":{"city":"Łódź"},"_meta":{"mine":7}}`))
			if !strings.Contains(string(got), `[{"city":"Łódź"},7]`) {
				t.Errorf("got %s, %v", got, err)
			}
			// The stream may open after the first change.
			for tries := 0; !closesWithin(changed.done, 100*time.Millisecond); tries++ {
				if addTool(server, "b"); tries == 100 {
					t.Fatal("no notification")
				}
			}
			if got := toolNames(t, s); got != "a b" {
				t.Errorf("tools %q after the change", got)
			}
		})
	}
}

func failOnWarning(t *testing.T) func(problem.List) {
	return func(l problem.List) { t.Error(l) }
}

func TestHTTPFailures(t *testing.T) {
	for status, want := range map[int]string{
		200: "HTTP 200 OK: its reason",
		401: "HTTP 401 Unauthorized: its reason (log in)",
		404: "HTTP 404 Not Found: its reason",
		503: "HTTP 503 Service Unavailable: its reason",
	} {
		source := serve(t, func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "its\nreason", status) })
		source.Advice.Unauthorized = "log in"
		_, err := Connect(t.Context(), source, names)
		if got := fmt.Sprint(err); !strings.Contains(got, want) || strings.Contains(got, "rejected by") {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheDefaultTransportIsLeftAlone(t *testing.T) {
	shared := http.DefaultTransport
	http.DefaultTransport = http.NewFileTransportFS(fstest.MapFS{})
	t.Cleanup(func() { http.DefaultTransport = shared })
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return sdkServer() }, nil)
	if got := toolNames(t, mustConnect(t, serve(t, handler.ServeHTTP))); got != "a" {
		t.Errorf("tools %q", got)
	}
}
