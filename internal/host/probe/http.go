package probe

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

const maxBody = 256 << 10

// Listen opens HOST:PORT, on loopback if the host is left out.
func Listen(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, problem.Problem{Text: fmt.Sprintf("--http %q is not an address", address), Remedy: "Write :8080, or :0 for any free port."}
	}
	return net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
}

// Serve answers under a new secret path until ctx ends. It tells ready the whole URL.
func (p *Probe) Serve(ctx context.Context, listener net.Listener, ready func(url string)) error {
	path := "/" + rand.Text() + "/mcp"
	server := &http.Server{Handler: p.handler(path), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	ready("http://" + listener.Addr().String() + path)
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (p *Probe) handler(path string) http.Handler {
	sessions := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return p.Server }, &mcp.StreamableHTTPOptions{
		// A tunnel arrives on loopback under its public name. The secret path keeps DNS rebinding out instead.
		DisableLocalhostProtection: true,
		MaxRequestBodyBytes:        maxBody,
		SessionTimeout:             time.Hour,
	})
	guarded := http.NewCrossOriginProtection().Handler(sessions)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.URL.Path), []byte(path)) != 1 {
			http.NotFound(w, r)
			return
		}
		guarded.ServeHTTP(w, r)
	})
}
