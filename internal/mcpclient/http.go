package mcpclient

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

const (
	versionHeader = "Mcp-Protocol-Version"
	sessionHeader = "Mcp-Session-Id"
)

// connections are not the default transport's. Closing any httptest.Server closes those, and can break
// a request of a test that runs beside it.
var connections = &http.Transport{Proxy: http.ProxyFromEnvironment, IdleConnTimeout: time.Minute}

// httpTransport is the round tripper under the SDK's HTTP transports.
type httpTransport struct {
	endpoint *url.URL
	header   http.Header
	advice   Advice
	login    *Login
	version  atomic.Value // the string that initialize settled on
	schemas  sync.Map     // each listed tool's input schema, by name
}

func newHTTPTransport(source Source) (*httpTransport, error) {
	endpoint, err := url.Parse(source.URL)
	if err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
		return nil, problem.Problem{Text: "--url is not an http or https URL", Remedy: "For example: --url http://localhost:8080/mcp"}
	}
	return &httpTransport{endpoint: endpoint, header: source.Header, advice: source.Advice, login: source.Login}, nil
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

// errRefused stands in for a response that the SDK would end the whole connection for.
var errRefused = errors.New("refused")

func (t *httpTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	if version, ok := t.version.Load().(string); ok {
		req.Header.Set(versionHeader, version)
	}
	mirrored, _ := req.Context().Value(mirroredKey{}).(http.Header)
	maps.Copy(req.Header, mirrored)
	response, denial, err := t.send(req)
	failure, watched := req.Context().Value(failureKey{}).(*httpError)
	if err != nil || !watched {
		return response, err
	}
	// Many servers give a web page for any unknown path.
	kind := response.Header.Get("Content-Type")
	refused := response.StatusCode >= http.StatusBadRequest
	page := response.StatusCode == http.StatusOK && (strings.HasPrefix(kind, "text/html") || strings.HasPrefix(kind, "text/plain"))
	if !refused && !page && !strings.HasPrefix(kind, "application/json") {
		return response, nil
	}
	// JSON is read here too, since the SDK ends the connection if a call is cancelled while it reads.
	body, err := io.ReadAll(response.Body)
	_ = response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(body))
	if refused || page {
		*failure = t.describe(req, response, body, denial)
	}
	if refused {
		return nil, errRefused
	} else if err != nil {
		return nil, err
	}
	return response, nil
}

// send gives the credentials to the server's own origin, and to no other that a redirect leads to.
// If the server wants a token and there is none to be had, denial may say why.
func (t *httpTransport) send(req *http.Request) (response *http.Response, denial, err error) {
	req.Header.Del("Referer") // after a redirect it holds the URL's query
	if req.URL.Host != t.endpoint.Host || req.URL.Scheme != t.endpoint.Scheme {
		req.Header.Del("Authorization")
		response, err = connections.RoundTrip(req)
		return response, nil, err
	}
	maps.Copy(req.Header, t.header)
	return t.login.send(req)
}
