package mcpclient

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

const versionHeader = "Mcp-Protocol-Version"

// connections are not the default transport's. Closing any httptest.Server closes those, and can break
// a request of a test that runs beside it.
var connections = &http.Transport{Proxy: http.ProxyFromEnvironment, IdleConnTimeout: time.Minute}

// httpTransport is the round tripper under the SDK's HTTP transports.
type httpTransport struct {
	endpoint *url.URL
	header   http.Header
	advice   Advice
	version  atomic.Value // the string that initialize settled on
	schemas  sync.Map     // each listed tool's input schema, by name
}

func newHTTPTransport(source Source) (*httpTransport, error) {
	endpoint, err := url.Parse(source.URL)
	if err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
		return nil, problem.Problem{Text: "--url is not an http or https URL", Remedy: "For example: --url http://localhost:8080/mcp"}
	}
	return &httpTransport{endpoint: endpoint, header: source.Header, advice: source.Advice}, nil
}

// noteVersion keeps the version for later requests. The SDK cannot tell its transport through a conn.
func (t *httpTransport) noteVersion(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, req)
		if initialized, ok := result.(*mcp.InitializeResult); ok && err == nil {
			t.version.Store(initialized.ProtocolVersion)
		}
		return result, err
	}
}

func (t *httpTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	if version, ok := t.version.Load().(string); ok {
		req.Header.Set(versionHeader, version)
	}
	mirrored, _ := req.Context().Value(mirroredKey{}).(http.Header)
	maps.Copy(req.Header, mirrored)
	// The user's headers hold tokens, so they do not follow a redirect to another host.
	if req.URL.Host == t.endpoint.Host && req.URL.Scheme == t.endpoint.Scheme {
		maps.Copy(req.Header, t.header)
	}
	response, err := connections.RoundTrip(req)
	failure, watched := req.Context().Value(failureKey{}).(*httpError)
	if err == nil && watched && req.Method == http.MethodPost && failed(response) {
		if failure.status = response.StatusCode; failure.status == http.StatusUnauthorized {
			failure.advice = t.advice.Unauthorized
		}
		failure.body, _ = io.ReadAll(io.LimitReader(response.Body, maxMessage))
		_ = response.Body.Close()
		response.Body = io.NopCloser(bytes.NewReader(failure.body))
	}
	return response, err
}

// failed counts a web page as a failure too, since many servers give one for any unknown path.
func failed(response *http.Response) bool {
	kind := response.Header.Get("Content-Type")
	return response.StatusCode >= http.StatusBadRequest || strings.HasPrefix(kind, "text/html") || strings.HasPrefix(kind, "text/plain")
}

type failureKey struct{}

// watchHTTP returns a context for one write, and a function that turns the SDK's error, which may say
// no more than "rejected by transport", into what happened.
func watchHTTP(ctx context.Context) (context.Context, func(error) error) {
	failure := &httpError{}
	return context.WithValue(ctx, failureKey{}, failure), func(err error) error {
		if err == nil || failure.status == 0 && !errors.As(err, &failure.network) {
			return err
		}
		failure.sdk = err
		return failure
	}
}

// An httpError is a request that the server refused, or that never got an answer.
type httpError struct {
	status  int
	body    []byte
	advice  string
	network *url.Error
	sdk     error
}

func (e *httpError) Error() string {
	if e.network != nil {
		return e.network.Err.Error()
	}
	text := strings.TrimSpace(fmt.Sprintf("HTTP %d %s", e.status, http.StatusText(e.status)))
	if said := strings.Join(strings.Fields(string(e.body)), " "); said != "" {
		text += fmt.Sprintf(": %.500s", said)
	}
	return withAdvice(text, e.advice)
}

// Is lets the SDK tell whether the connection survives.
func (e *httpError) Is(target error) bool { return errors.Is(e.sdk, target) }

// Unwrap returns the JSON-RPC error in the body, if there is one.
func (e *httpError) Unwrap() error {
	message, _ := jsonrpc.DecodeMessage(e.body)
	if response, ok := message.(*jsonrpc.Response); ok {
		return response.Error
	}
	return nil
}

// listen hears the notifications that a server with sessions sends outside any request. The SDK's
// own stream would end the whole connection when it drops.
func (c *conn) listen(client *http.Client, endpoint string) {
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-c.closed.done
		cancel()
	}()
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, endpoint, nil) // newHTTPTransport has parsed the URL
	req.Header.Set("Accept", "text/event-stream")
	if id := c.SessionID(); id != "" {
		req.Header.Set("Mcp-Session-Id", id)
	}
	for again := true; again; again = !closesWithin(c.closed.done, time.Second) {
		response, err := client.Do(req)
		if err != nil {
			continue
		}
		offered := response.StatusCode == http.StatusOK && strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream")
		if offered {
			c.readEvents(ctx, response.Body)
		}
		if _ = response.Body.Close(); !offered {
			return
		}
	}
}

func (c *conn) readEvents(ctx context.Context, stream io.Reader) {
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, maxMessage)
	var data []byte
	for lines.Scan() {
		if part, ok := bytes.CutPrefix(lines.Bytes(), []byte("data:")); ok {
			data = append(data, part...)
		} else if len(lines.Bytes()) == 0 {
			message, _ := jsonrpc.DecodeMessage(data)
			data = nil
			c.receive(message)
			if request, ok := message.(*jsonrpc.Request); ok && request.Method == "ping" && request.IsCall() {
				_ = c.Write(ctx, &jsonrpc.Response{ID: request.ID, Result: []byte("{}")}) // or it may end the session
			}
		}
	}
}
