package mcpclient

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

const (
	// lastInitialize is the last protocol version that starts with initialize, not server/discover.
	lastInitialize = "2025-11-25"
	// discoverTime is how long a command's server/discover may go unanswered before we try initialize.
	discoverTime = 2 * time.Second
	// sseTime is how long a legacy SSE server gets to name its endpoint.
	sseTime = 5 * time.Second
	// resumptions is how often we ask in vain for the rest of an answer whose stream the server has closed.
	resumptions = 2
)

var client = &mcp.Implementation{Name: "synapsegen", Version: "0"}

// Connect reaches the server as a client that shows views, since some servers list them
// only to such a client. After an error no process is left.
func Connect(ctx context.Context, source Source, names wire.Names) (*Server, error) {
	if source.Login == nil {
		source.Login = NewLogin(source)
	}
	s := &Server{source: source, names: names}
	connect := s.connectCommand
	if source.URL != "" {
		connect = s.connectURL
	}
	if err := connect(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// ListTools connects only to list the server's tools.
func ListTools(ctx context.Context, source Source, names wire.Names) ([]wire.Tool, error) {
	server, err := Connect(ctx, source, names)
	if err != nil {
		return nil, err
	}
	defer server.Close()
	return server.Tools(ctx)
}

// connectCommand starts the command a second time only if the first exited, as some older servers do
// on server/discover.
func (s *Server) connectCommand(ctx context.Context) error {
	exited, err := s.launch(ctx, "")
	if exited && ctx.Err() == nil {
		s.process.stop()
		_, err = s.launch(ctx, lastInitialize)
	}
	return err
}

func (s *Server) launch(ctx context.Context, version string) (exited bool, err error) {
	if s.process, err = start(s.source); err != nil {
		return false, s.explain("cannot start the server: " + err.Error())
	}
	err = s.withTimeout(ctx, "connecting", func(ctx context.Context) error {
		// Silence may mean an older server or one that is still compiling, so initialize follows
		// on the same pipe.
		silent := false
		err := s.handshake(ctx, s.process.pipes, version, s.limitDiscover(&silent))
		if silent && isRPCError(err) { // it was only slow, and has no initialize
			err = s.handshake(ctx, s.process.pipes, version)
		}
		exited = err != nil && s.exited(err)
		return err
	})
	return exited, err
}

// limitDiscover gives up on a server/discover that goes unanswered, and sets silent if it did.
func (s *Server) limitDiscover(silent *bool) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			if method != "server/discover" {
				return next(ctx, method, req)
			}
			limited, cancel := context.WithTimeout(ctx, min(discoverTime, s.source.Timeout/2))
			defer cancel()
			// Each session numbers its requests from 1, and a server drops one whose id is still in use.
			// So the request that we may abandon has an id of its own.
			answer, err := s.conn.callAs(limited, "discover", method, encode(req.GetParams()))
			*silent = limited.Err() != nil
			if err != nil {
				return nil, err
			}
			result := new(mcp.DiscoverResult)
			return result, json.Unmarshal(answer, result)
		}
	}
}

func (s *Server) connectURL(ctx context.Context) (err error) {
	if s.http, err = newHTTPTransport(s.source); err != nil {
		return err
	}
	httpClient := &http.Client{Transport: s.http}
	return s.withTimeout(ctx, "connecting", func(ctx context.Context) error {
		transport := &mcp.StreamableClientTransport{
			Endpoint: s.source.URL, HTTPClient: httpClient, MaxRetries: resumptions, DisableStandaloneSSE: true,
		}
		err := s.handshake(ctx, transport, "", keepSubscribed)
		if err == nil && s.source.Notify != nil && !s.stateless() {
			s.conn.listen(httpClient, s.source.URL)
		}
		var refused *httpError
		ofLegacyServer := []int{http.StatusBadRequest, http.StatusNotFound, http.StatusMethodNotAllowed}
		if errors.As(err, &refused) && slices.Contains(ofLegacyServer, refused.status) {
			limited, cancel := context.WithTimeout(ctx, min(sseTime, s.source.Timeout/2))
			defer cancel()
			limited, explain := watchHTTP(limited)
			stream, sseErr := (&mcp.SSEClientTransport{Endpoint: s.source.URL, HTTPClient: httpClient}).Connect(limited)
			if sseErr == nil {
				return s.handshake(ctx, opened{stream}, lastInitialize)
			} else if sseErr = explain(sseErr); FaultOf(sseErr) == Unauthorized {
				return sseErr
			}
		}
		return err
	})
}

// opened is a transport whose connection is already made.
type opened struct{ connection mcp.Connection }

func (o opened) Connect(context.Context) (mcp.Connection, error) { return o.connection, nil }

// handshake opens a session at version, or at the newest that both sides have if that is empty.
func (s *Server) handshake(ctx context.Context, transport mcp.Transport, version string, middleware ...mcp.Middleware) error {
	inner, err := transport.Connect(ctx)
	if err != nil {
		return err
	}
	s.conn = &conn{Connection: inner, notify: s.source.Notify, secrets: s.source.Login.secrets, closed: newLatch()}
	s.conn.cancelsByClosing = func() bool { return s.http != nil && s.stateless() }
	s.conn.lost, s.conn.lose = context.WithCancelCause(context.Background())
	options := &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{Extensions: s.extensions()}}
	if s.source.Notify != nil { // the SDK subscribes to what it has handlers for
		options.ToolListChangedHandler = func(context.Context, *mcp.ToolListChangedRequest) {}
		options.PromptListChangedHandler = func(context.Context, *mcp.PromptListChangedRequest) {}
		options.ResourceListChangedHandler = func(context.Context, *mcp.ResourceListChangedRequest) {}
	}
	c := mcp.NewClient(client, options)
	c.AddSendingMiddleware(append(middleware, replayTools)...)
	if s.http != nil {
		c.AddSendingMiddleware(s.http.noteVersion)
	}
	if s.ClientSession, err = c.Connect(ctx, opened{s.conn}, &mcp.ClientSessionOptions{ProtocolVersion: version}); err != nil {
		if refused := s.conn.refused.Load(); refused != nil {
			err = refused // the SDK may know only that the connection closed
		}
		_ = s.conn.Close()
	}
	return err
}

func (s *Server) extensions() map[string]any {
	if s.source.Undeclared {
		return map[string]any{}
	}
	return map[string]any{s.names.ExtensionID: map[string]any{s.names.MIMETypes: []string{s.names.MIMEType}}}
}

// stateless reports whether each request must say who we are, as there was no initialize.
func (s *Server) stateless() bool { return s.InitializeResult().ProtocolVersion > lastInitialize }
