// Package mcpclient talks to the user's MCP server.
package mcpclient

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/secret"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// A Source says how to reach a server: by an HTTP URL, or by a stdio command.
type Source struct {
	URL         string
	Header      http.Header
	Credentials Credentials
	Command     []string
	Env         []string      // added for the command, each as NAME=VALUE
	Dir         string        // where the command runs; empty for the working folder
	Timeout     time.Duration // for connecting, and again for listing
	Stderr      io.Writer     // gets a copy of the command's, if set
	Advice      Advice
	// Name, if set, is the URL or the command as the user wrote it, with each ${NAME}.
	Name string
	// Secrets, if set, holds what each ${NAME} has brought in. Connecting adds the rest.
	Secrets *secret.Set
	// Undeclared connects as a client that does not declare the extension.
	Undeclared bool

	// Login, if set, keeps the tokens from one connection to the next.
	Login *Login
	// Warn, if set, hears of faults that do not stop a listing.
	Warn func(problem.List)
	// Notify, if set, hears the server's notifications, in order and unchanged. No answer is read
	// while it runs, so it must not wait for a call.
	Notify func(method string, params json.RawMessage)
}

// Advice holds the remedies that depend on the caller, since a command has flags and a test does not.
// Each may be empty.
type Advice struct{ Timeout, Unauthorized string }

func withAdvice(text, advice string) string {
	if advice == "" {
		return text
	}
	return text + " (" + advice + ")"
}

// String names the server, and holds no secret.
func (s Source) String() string {
	return secretsOf(s).Mask(redact(cmp.Or(s.Name, s.URL, strings.Join(s.Command, " "))))
}

var urlParts = regexp.MustCompile(`(?i)(https?://)(?:[^\s"/?]*@)?([^\s"?]*)[^\s"]*`)

// redact takes the user and the query out of each URL in text, since either may be a secret.
func redact(text string) string { return urlParts.ReplaceAllString(text, "$1$2") }

// A Server is a live connection.
type Server struct {
	*mcp.ClientSession
	source  Source
	names   wire.Names
	conn    *conn
	process *child         // nil over HTTP
	http    *httpTransport // nil over stdio
}

// withTimeout runs one step under the timeout, and explains its failure.
func (s *Server) withTimeout(ctx context.Context, step string, run func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, s.source.Timeout)
	defer cancel()
	err := run(ctx)
	switch {
	case err == nil:
		return nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		text := fmt.Sprintf("the server did not answer within %s while %s", s.source.Timeout, step)
		return causedBy{s.explain(withAdvice(text, s.source.Advice.Timeout)), context.DeadlineExceeded}
	case ctx.Err() != nil:
		return s.explain("interrupted while " + step)
	case s.wroteJunk():
		return s.explain(s.process.pipes.err.Error())
	case s.exited(err):
		return s.explain(fmt.Sprintf("the server exited (%s) while %s: %v", s.process.status(), step, err))
	}
	explained := s.explain(fmt.Sprintf("%s failed: %v", step, err))
	if refused := new(httpError); errors.As(err, &refused) {
		return causedBy{explained, refused}
	}
	return explained
}

// causedBy is an error in our words, whose cause errors.Is and errors.As still find.
type causedBy struct {
	error
	cause error
}

func (e causedBy) Unwrap() []error { return []error{e.error, e.cause} }

// exited reports whether the command's exit is what caused err.
func (s *Server) exited(err error) bool {
	return s.process != nil && !s.wroteJunk() && (s.process.pipes.ended() || errors.Is(err, errStdin)) && s.process.exitsSoon()
}

func (s *Server) wroteJunk() bool {
	return s.process != nil && s.process.pipes.ended() && errors.Is(s.process.pipes.err, errJunk)
}

func (s *Server) warn(format string, args ...any) {
	if s.source.Warn != nil {
		s.source.Warn(problem.List{{File: s.source.String(), Text: s.source.Login.secrets.Mask(fmt.Sprintf(format, args...))}})
	}
}

func (s *Server) explain(text string) error {
	p := problem.Problem{File: s.source.String(), Text: redact(s.source.Login.secrets.Mask(text))}
	if s.process != nil && s.process.stderrTail() != "" {
		p.Remedy = "Its stderr:\n" + s.process.stderrTail()
	}
	return p
}

// Ended blocks until the connection is over, and says why.
func (s *Server) Ended() error {
	err := s.watch()
	if s.wroteJunk() {
		return s.explain(s.process.pipes.err.Error())
	}
	if s.process != nil && s.process.exitsSoon() {
		return s.explain(fmt.Sprintf("the server exited (%s)", s.process.status()))
	}
	return s.explain(fmt.Sprintf("the connection to the server ended: %v", err))
}

// watch is Wait that also ends when a request has found the server gone. Nothing else would tell us
// that of an HTTP server.
func (s *Server) watch() error {
	ended := make(chan error, 1)
	go func() { ended <- s.Wait() }()
	select {
	case err := <-ended:
		return err
	case <-s.conn.lost.Done():
		return context.Cause(s.conn.lost)
	}
}

// IsGone reports whether a call failed because the connection is over. Ended then says why.
func IsGone(err error) bool {
	var failure *httpError
	return errors.Is(err, mcp.ErrConnectionClosed) || errors.Is(err, mcp.ErrSessionMissing) || errors.Is(err, errStdin) ||
		errors.As(err, &failure) && failure.network != nil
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
