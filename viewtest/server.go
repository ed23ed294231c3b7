package viewtest

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/synapsegen/synapsegen/internal/hosting/mcpclient"
)

// A Server says how to reach an MCP server. Make one with [Command], [Handler] or [URL].
type Server struct {
	command []string
	handler http.Handler
	url     string
}

// Command is a server that speaks on its standard input and output. Each [Open] starts a process of its
// own, in the test's folder.
//
// Go's test cache does not know what the command reads. Unless the test is in the server's own package,
// run go test with -count=1.
func Command(name string, args ...string) Server {
	return Server{command: append([]string{name}, args...)}
}

// Handler is a server that speaks streamable HTTP at the path "/". It is served on a local port.
func Handler(h http.Handler) Server { return Server{handler: h} }

// URL is a server that is already running. Run go test with -count=1, since Go's test cache cannot
// know when it has changed.
func URL(url string) Server { return Server{url: url} }

func (s Server) start(t testing.TB) (mcpclient.Source, error) {
	t.Helper()
	source := mcpclient.Source{URL: s.url, Command: s.command, Timeout: startTime}
	source.Advice.Unauthorized = "give Handler an http.Handler that adds the credentials"
	switch {
	case s.handler != nil:
		web := httptest.NewServer(s.handler)
		t.Cleanup(func() { _ = web.Config.Close() }) // web.Close would wait for a tool that hangs
		source.URL = web.URL
	case s.command != nil:
		stderr := &mcpclient.Tail{}
		source.Stderr = stderr
		t.Cleanup(func() {
			t.Helper()
			if text := stderr.String(); t.Failed() && text != "" {
				t.Log(printable("viewtest: the server's stderr:\n" + text))
			}
		})
	case s.url == "":
		return source, errors.New("the server has no command, handler or URL")
	}
	return source, nil
}
