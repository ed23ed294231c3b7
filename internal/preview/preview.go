// Package preview is a local MCP Apps host, for looking at a server's components.
package preview

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/synapsegen/synapsegen/internal/bundle"
	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/problem"
	"github.com/synapsegen/synapsegen/internal/upstream"
)

//go:embed page
var page embed.FS

// Run serves the preview until ctx ends. It calls ready with the address once the server answers.
func Run(ctx context.Context, spec *generator.Host, source upstream.Source, port uint, ready func(address string)) error {
	scripts, err := bundleScripts(spec.Modules)
	if err != nil {
		return err
	}
	hostListener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return problem.Problem{Text: err.Error(), Remedy: "Choose another --port, or leave it out."}
	}
	defer func() { _ = hostListener.Close() }()
	// The sandbox needs an origin of its own, and a port makes one.
	sandboxListener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer func() { _ = sandboxListener.Close() }()

	link := &link{lifetime: ctx, source: source, names: spec.Names}
	defer link.close()
	if err := link.restart(); err != nil {
		return err
	}
	views := &views{
		origin: "http://" + sandboxListener.Addr().String(),
		script: scripts["sandbox"],
		spec:   spec,
	}
	host := (&api{link, views}).routes()
	host.Handle("GET /{$}", asset("text/html", mustRead("index.html"), views.origin))
	host.Handle("GET /style.css", asset("text/css", mustRead("style.css"), views.origin))
	host.Handle("GET /main.js", asset("text/javascript", scripts["main"], views.origin))
	sandbox := http.NewServeMux()
	sandbox.HandleFunc("GET /{id}", views.serveSandbox)

	failed := make(chan error, 2)
	for listener, handler := range map[net.Listener]http.Handler{hostListener: host, sandboxListener: sandbox} {
		server := &http.Server{Handler: guard(listener.Addr().String(), handler), ReadHeaderTimeout: 10 * time.Second}
		defer func() { _ = server.Close() }()
		go func() { failed <- server.Serve(listener) }()
	}
	ready("http://" + hostListener.Addr().String() + "/")
	select {
	case <-ctx.Done():
		return nil
	case err := <-failed:
		return err
	}
}

// guard refuses a foreign Host, which is how DNS rebinding arrives, and a foreign Origin, which is
// how another site or the view itself would call tools. Browsers send an Origin with every POST.
func guard(address string, next http.Handler) http.Handler {
	hosts := []string{address, strings.Replace(address, "127.0.0.1", "localhost", 1)}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		switch origin := r.Header.Get("Origin"); {
		case !slices.Contains(hosts, r.Host):
			http.Error(w, "foreign Host", http.StatusForbidden)
		case origin != "http://"+r.Host && (origin != "" || r.Method != http.MethodGet):
			http.Error(w, "foreign Origin", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func asset(contentType string, body []byte, sandboxOrigin string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'; frame-src "+sandboxOrigin)
		w.Header().Set("Content-Type", contentType+"; charset=utf-8")
		_, _ = w.Write(body)
	}
}

func mustRead(name string) []byte {
	data, err := page.ReadFile("page/" + name)
	if err != nil {
		panic(err) // it is embedded
	}
	return data
}

// bundleScripts builds the page with the chosen spec's modules, which replace the committed names.ts.
func bundleScripts(modules map[string][]byte) (map[string][]byte, error) {
	sources := map[string][]byte{}
	own, _ := fs.Glob(page, "page/*.ts")
	for _, name := range own {
		sources[path.Base(name)] = mustRead(path.Base(name))
	}
	maps.Copy(sources, modules)
	main, mainErr := bundle.Script("main.ts", sources)
	sandbox, sandboxErr := bundle.Script("sandbox.ts", sources)
	return map[string][]byte{"main": main, "sandbox": sandbox}, errors.Join(mainErr, sandboxErr)
}
