// Package upstream talks to the user's MCP server.
package upstream

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/jsonfile"
	"github.com/synapsegen/synapsegen/internal/listing"
	"github.com/synapsegen/synapsegen/internal/problem"
	"github.com/synapsegen/synapsegen/internal/wire"
)

// maxPages ends a listing whose cursors never do.
const maxPages = 10_000

// A Source says how to reach a server: by a streamable HTTP URL, or by a stdio command.
type Source struct {
	URL     string
	Header  http.Header
	Command []string
	Timeout time.Duration // for connecting, and again for listing
	Stderr  io.Writer     // gets a copy of the command's, if set
}

func (s Source) String() string { return cmp.Or(redact(s.URL), strings.Join(s.Command, " ")) }

var urlParts = regexp.MustCompile(`(?i)(https?://)(?:[^\s"/?]*@)?([^\s"?]*)[^\s"]*`)

// redact takes the user and the query out of each URL in text, since either may be a secret.
func redact(text string) string { return urlParts.ReplaceAllString(text, "$1$2") }

// A Server is a live connection.
type Server struct {
	*mcp.ClientSession
	source  Source
	names   wire.Names
	process *process // nil over HTTP
}

// Connect reaches the server as a client that shows components, since some servers list their
// views only to such a client. After an error no process is left.
func Connect(ctx context.Context, source Source, names wire.Names) (*Server, error) {
	s := &Server{source: source, names: names}
	var transport mcp.Transport
	if source.URL != "" {
		endpoint, err := url.Parse(source.URL)
		if err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
			return nil, problem.Problem{Text: "--url is not an http or https URL", Remedy: "For example: --url http://localhost:8080/mcp"}
		}
		client := &http.Client{Transport: withHeader{endpoint, source.Header}}
		transport = &mcp.StreamableClientTransport{Endpoint: source.URL, HTTPClient: client, MaxRetries: -1, DisableStandaloneSSE: true}
	} else {
		var err error
		if s.process, err = start(source.Command, source.Stderr); err != nil {
			return nil, problem.Problem{File: source.String(), Text: "cannot start the server: " + err.Error()}
		}
		transport = &mcp.IOTransport{Reader: s.process.stdout, Writer: s.process.stdin}
	}

	capabilities := &mcp.ClientCapabilities{}
	capabilities.AddExtension(names.ExtensionID, map[string]any{names.MIMETypes: []string{names.MIMEType}})
	client := mcp.NewClient(&mcp.Implementation{Name: "synapsegen", Version: "0"}, &mcp.ClientOptions{Capabilities: capabilities})
	err := s.within(ctx, "connecting", func(ctx context.Context) (err error) {
		s.ClientSession, err = client.Connect(ctx, transport, nil)
		return err
	})
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// within runs one step under the timeout, and explains its failure.
func (s *Server) within(ctx context.Context, step string, run func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, s.source.Timeout)
	defer cancel()
	if s.process != nil { // a write to a server that does not read would never return
		defer context.AfterFunc(ctx, s.process.stop)()
	}
	err := run(ctx)
	switch {
	case err == nil:
		return nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return s.explain(fmt.Sprintf("the server did not answer within %s while %s (--timeout allows longer)", s.source.Timeout, step))
	case ctx.Err() != nil:
		return s.explain("interrupted while " + step)
	case s.process != nil && s.process.exitsSoon():
		return s.explain(fmt.Sprintf("the server exited (%s) while %s: %v", s.process.status(), step, err))
	case s.process != nil && strings.Contains(err.Error(), "invalid character"):
		return s.explain(fmt.Sprintf("the server wrote something other than JSON-RPC to stdout, so log to stderr instead: %v", err))
	}
	return s.explain(fmt.Sprintf("%s failed: %v", step, err))
}

func (s *Server) explain(text string) error {
	p := problem.Problem{File: s.source.String(), Text: text}
	if s.process == nil {
		p.Text = redact(text)
	} else if stderr := s.process.stderr.String(); stderr != "" {
		p.Remedy = "Its stderr:\n" + stderr
	}
	return p
}

// Tools reads every page of tools/list.
func (s *Server) Tools(ctx context.Context) ([]listing.Tool, error) {
	var listed []*mcp.Tool
	err := s.within(ctx, "listing tools", func(ctx context.Context) error {
		params, seen := &mcp.ListToolsParams{}, map[string]bool{}
		for len(seen) < maxPages && !seen[params.Cursor] {
			seen[params.Cursor] = true
			page, err := s.ListTools(ctx, params)
			if err != nil {
				return err
			}
			if listed = append(listed, page.Tools...); page.NextCursor == "" {
				return nil
			}
			params = &mcp.ListToolsParams{Cursor: page.NextCursor}
		}
		return errors.New("its pages never end")
	})
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(listed)
	if err != nil {
		return nil, err
	}
	parsed, err := jsonfile.Parse(s.source.String(), data)
	if err != nil {
		return nil, err
	}
	definitions, _ := parsed.([]any)
	return listing.Read(s.names, s.source.String(), definitions)
}

// Ended blocks until the connection is over, and says why.
func (s *Server) Ended() error {
	err := s.watch()
	if s.process != nil && s.process.exitsSoon() {
		return s.explain(fmt.Sprintf("the server exited (%s)", s.process.status()))
	}
	return s.explain(fmt.Sprintf("the connection to the server ended: %v", err))
}

// watch is Wait that also notices an HTTP server that is gone, which no open connection would tell
// us. Any answer to OPTIONS shows that it is there.
func (s *Server) watch() error {
	if s.process != nil {
		return s.Wait()
	}
	ended := make(chan error, 1)
	go func() { ended <- s.Wait() }()
	for {
		select {
		case err := <-ended:
			return err
		case <-time.After(2 * time.Second):
		}
		req, _ := http.NewRequest(http.MethodOptions, s.source.URL, nil) // Connect has parsed the URL
		response, err := (&http.Client{Timeout: s.source.Timeout}).Do(req)
		if err != nil {
			return errors.Unwrap(err)
		}
		_ = response.Body.Close()
	}
}

// Close ends the connection, and the command with every process that it started.
func (s *Server) Close() {
	if s.process != nil {
		s.process.stop()
	}
	if s.ClientSession != nil {
		_ = s.ClientSession.Close()
	}
}

// withHeader adds the user's headers, but not after a redirect to another host: they hold tokens.
type withHeader struct {
	endpoint *url.URL
	header   http.Header
}

func (t withHeader) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.URL.Host == t.endpoint.Host && req.URL.Scheme == t.endpoint.Scheme {
		req = req.Clone(req.Context())
		maps.Copy(req.Header, t.header)
	}
	return http.DefaultTransport.RoundTrip(req)
}
