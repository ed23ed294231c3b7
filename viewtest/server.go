package viewtest

import (
	"cmp"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync"
	"testing"

	"github.com/synapsegen/synapsegen/internal/mcpclient"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/process"
)

// A Server says how to reach an MCP server. Make one with [Project], [Command], [Handler] or [URL].
type Server struct {
	project     bool
	command     []string
	handler     http.Handler
	url         string
	credentials mcpclient.Credentials
}

// Project is the server that the key command or url of synapsegen.yaml names. A command runs in the
// folder of that file, and is otherwise as for [Command].
func Project() Server { return Server{project: true} }

// Command is a server that speaks on its standard input and output. Each [Open] starts a process of its
// own, in the test's folder.
//
// If the server is built from files outside the test's module, run go test with -count=1, since Go's
// test cache cannot know when they have changed.
func Command(name string, args ...string) Server {
	return Server{command: append([]string{name}, args...)}
}

// Handler is a server that speaks streamable HTTP at the path "/". It is served on a local port.
func Handler(h http.Handler) Server { return Server{handler: h} }

// URL is a server that is already running. Run go test with -count=1, since Go's test cache cannot
// know when it has changed.
func URL(url string) Server { return Server{url: url} }

// WithToken is the same HTTP server, reached with a bearer token. It replaces the project file's credentials.
func (s Server) WithToken(token string) Server {
	s.credentials = mcpclient.Credentials{Token: token}
	return s
}

// WithClient is the same HTTP server, reached with a token that OAuth's client credentials grant gives.
// It replaces the project file's credentials.
func (s Server) WithClient(id, secret string) Server {
	s.credentials = mcpclient.Credentials{ClientID: id, ClientSecret: secret}
	return s
}

func (s Server) start(t testing.TB, project *projectfile.File) (source mcpclient.Source, err error) {
	t.Helper()
	source = mcpclient.Source{URL: s.url, Command: s.command, Timeout: startTime}
	source.Advice.Unauthorized = "the server's WithToken or WithClient adds the credentials"
	if !s.project {
		project.From = "" // it may describe another server
	} else {
		if !project.HasServer() {
			return source, errors.New("viewtest.Project needs a " + projectfile.Name + " with the key command or url")
		}
		if s.credentials != (mcpclient.Credentials{}) {
			project.Token, project.ClientID, project.ClientSecret = "", "", ""
		}
		if source, err = project.Source(); err != nil {
			return source, err
		}
		source.Timeout = cmp.Or(source.Timeout, startTime)
	}
	source.Credentials = cmp.Or(s.credentials, source.Credentials)
	switch {
	case s.handler != nil:
		web := httptest.NewServer(s.handler)
		t.Cleanup(func() { _ = web.Config.Close() }) // web.Close would wait for a tool that hangs
		source.URL = web.URL
	case source.Command != nil:
		dependOnModule()
		stderr := &process.Tail{}
		source.Stderr = stderr
		t.Cleanup(func() {
			t.Helper()
			if text := stderr.String(); t.Failed() && text != "" {
				t.Log(printable("viewtest: the server's stderr:\n" + text))
			}
		})
	case source.URL == "":
		return source, errors.New("the server has no command, handler or URL")
	}
	return source, nil
}

// dependOnModule makes go test run again after any edit in the test's module. Go reuses a pass unless the
// test's binary or a file that it has opened differs, and a server's handlers are in neither. For a
// folder that was opened, it compares the size and the time of each entry.
var dependOnModule = sync.OnceFunc(func() {
	root := moduleRoot()
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root && (entry.Name() == "node_modules" || entry.Name()[0] == '.') {
			return fs.SkipDir
		}
		return nil // what cannot be read is no part of the server
	})
})
