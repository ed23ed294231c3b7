package host

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/net/websocket"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/mcpclient"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
)

const (
	patience  = time.Minute
	linked    = `{"ui":{"resourceUri":"ui://a"}}`
	typed     = `"uri":"ui://a","mimeType":"text/html;profile=mcp-app"`
	wholePage = typed + `,"text":"<!doctype html><p>"`
	hang      = "hang"
)

var builtInSpec = sync.OnceValues(func() (*generator.HostSpec, error) { return generator.NewHostSpec("") })

// A mock is an MCP server that answers with fixed text, so that it can send what no SDK would.
type mock struct {
	*httptest.Server
	answers sync.Map    // by method: the members of the response, after a notification and "\n" if there is one
	heard   sync.Map    // the latest params, by method
	hung    chan string // the method of each request that hangs
}

func newMock(t *testing.T) *mock {
	m := &mock{hung: make(chan string, 100)}
	m.result("initialize", `{"protocolVersion":"2025-11-25","capabilities":{},"serverInfo":{"name":"mock","version":"1"}}`)
	m.tools(`{"name":"a","inputSchema":{"type":"object"},"_meta":` + linked + `}`)
	m.result("resources/read", `{"contents":[{`+wholePage+`}]}`)
	m.result("tools/call", `{"content":[]}`)
	m.Server = httptest.NewServer(m)
	t.Cleanup(m.Close)
	return m
}

func (m *mock) result(method, result string) { m.answers.Store(method, `"result":`+result) }
func (m *mock) tools(list string)            { m.result("tools/list", `{"tools":[`+list+`]}`) }

func (m *mock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var frame struct {
		ID, Params json.RawMessage
		Method     string
	}
	body, _ := io.ReadAll(r.Body)
	if json.Unmarshal(body, &frame) != nil {
		w.WriteHeader(http.StatusMethodNotAllowed)
		return
	}
	m.heard.Store(frame.Method, string(frame.Params))
	if frame.ID == nil {
		w.WriteHeader(http.StatusAccepted)
		return
	}
	answer, _ := m.answers.LoadOrStore(frame.Method, `"error":{"code":-32601,"message":"no such method"}`)
	w.Header().Set("Content-Type", "text/event-stream")
	if answer == hang {
		w.(http.Flusher).Flush()
		m.hung <- frame.Method
		<-r.Context().Done()
		return
	}
	response := answer.(string)
	if first, rest, ok := strings.Cut(response, "\n"); ok {
		_, _ = fmt.Fprintf(w, "data: {\"jsonrpc\":\"2.0\",%s}\n\n", first)
		response = rest
	}
	_, _ = fmt.Fprintf(w, "data: {\"jsonrpc\":\"2.0\",\"id\":%s,%s}\n\n", frame.ID, response)
}

func (m *mock) host(t *testing.T, timeout time.Duration) *Host {
	spec, err := builtInSpec()
	must(t, err)
	page := fstest.MapFS{"main.ts": {}, "index.html": {Data: []byte("<p>")}}
	h, err := Start(t.Context(), Options{Spec: spec, Source: mcpclient.Source{URL: m.URL, Timeout: timeout}, Page: page, Project: &projectfile.File{Dir: "."}})
	must(t, err)
	t.Cleanup(h.Close)
	return h
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A client stands for a page.
type client struct {
	*testing.T
	socket *websocket.Conn
	lastID int
	unread []string
}

func dial(t *testing.T, h *Host) *client {
	socket, err := websocket.Dial("ws"+strings.TrimPrefix(h.URL(), "http")+"socket", "", strings.TrimSuffix(h.URL(), "/"))
	must(t, err)
	must(t, socket.SetDeadline(time.Now().Add(patience)))
	t.Cleanup(func() { _ = socket.Close() })
	return &client{T: t, socket: socket}
}

// send returns what marks the answer.
// A query holds the arguments of any route. JSON finds each by its name in any case.
type query struct {
	Tool, Profile, From, Method, Params, View, Frame, Result string
	Line, Column                                             int
}

func (c *client) send(route string, q query) string {
	c.lastID++
	must(c.T, websocket.JSON.Send(c.socket, request{ID: c.lastID, Route: route, Query: jsonfile.Encode(q)}))
	return fmt.Sprintf(`"id":%d`, c.lastID)
}

// await takes the first message that holds text.
func (c *client) await(text string) string {
	c.Helper()
	for i := 0; ; i++ {
		if i == len(c.unread) {
			var message string
			if err := websocket.Message.Receive(c.socket, &message); err != nil {
				c.Fatalf("no %s in %.300q: %v", text, c.unread, err)
			}
			c.unread = append(c.unread, message)
		}
		if message := c.unread[i]; strings.Contains(message, text) {
			c.unread[i] = ""
			return message
		}
	}
}

func (c *client) ask(route string, q query) string { return c.await(c.send(route, q)) }

func (c *client) prepare(profile string) (view prepared, findings []finding.Finding) {
	var reply struct{ Result preparation }
	reply.Result.View = &view
	must(c.T, json.Unmarshal([]byte(c.ask("prepare", query{Tool: "a", Profile: profile})), &reply))
	return view, reply.Result.Findings
}

func call(from, tool string) query {
	return query{From: from, Method: "tools/call", Params: `{"name":"` + tool + `"}`}
}
