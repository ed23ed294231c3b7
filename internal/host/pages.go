package host

import (
	"embed"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/websocket"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/host/profile"
)

//go:embed browser
var modules embed.FS

type scripts struct{ main, proxy, inspector []byte }

// bundleScripts builds with the chosen spec's modules, which replace the committed names.ts. Paths
// start at internal/host, so that the imports which tsc follows hold here too.
func bundleScripts(page fs.FS, spec map[string][]byte) (scripts, error) {
	sources := map[string][]byte{}
	for _, folder := range []struct {
		files       fs.FS
		at, pattern string
	}{{modules, ".", "browser/*/*.ts"}, {page, "caller/page", "*.ts"}} {
		names, _ := fs.Glob(folder.files, folder.pattern)
		for _, name := range names {
			source, err := fs.ReadFile(folder.files, name)
			if err != nil {
				return scripts{}, err
			}
			sources[path.Join(folder.at, name)] = source
		}
	}
	sources["browser/common/names.ts"] = spec["names.ts"]
	sources["browser/common/wire.ts"] = spec["wire.ts"]
	main, mainErr := generator.Script("caller/page/main.ts", sources)
	proxy, proxyErr := generator.Script("browser/proxy/proxy.ts", sources)
	inspector, inspectorErr := generator.Script("browser/inspector/inspector.ts", sources)
	return scripts{main, proxy, inspector}, errors.Join(mainErr, proxyErr, inspectorErr)
}

// guard refuses a foreign Host, which is how DNS rebinding arrives, and a foreign Origin, which is
// how another site or the view itself would call tools. Browsers send an Origin with every socket.
func guard(port int, next http.Handler) http.Handler {
	hosts := []string{fmt.Sprint("127.0.0.1:", port), fmt.Sprint("localhost:", port)}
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

// sandboxOrigin is on another site than the page, which gives a view a process of its own, so that
// an endless loop in it cannot freeze the page.
func (h *Host) sandboxOrigin(pageOrigin string) string {
	if strings.HasPrefix(pageOrigin, "http://localhost:") {
		return fmt.Sprint("http://127.0.0.1:", h.sandboxPort)
	}
	return fmt.Sprint("http://localhost:", h.sandboxPort)
}

func (h *Host) pageRoutes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /socket", websocket.Handler(h.serveSocket)) // which refuses a request with no Origin
	mux.HandleFunc("GET "+signedInPath, h.finishSignIn)
	mux.HandleFunc("GET /", h.servePage)
	return mux
}

func (h *Host) servePage(w http.ResponseWriter, r *http.Request) {
	var kind string
	var body []byte
	var err error
	switch name := strings.TrimPrefix(r.URL.Path, "/"); {
	case name == "":
		kind = "text/html"
		body, err = fs.ReadFile(h.options.Page, "index.html")
	case path.Ext(name) == ".css":
		kind = "text/css"
		body, err = fs.ReadFile(h.options.Page, name)
	case name == "main.js":
		kind, body = "text/javascript", h.scripts.main
	}
	if kind == "" || err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Security-Policy", "default-src 'self'; connect-src ws://"+r.Host+
		"; img-src data: blob:; frame-ancestors 'none'; frame-src "+h.sandboxOrigin("http://"+r.Host))
	w.Header().Set("Content-Type", kind+"; charset=utf-8")
	_, _ = w.Write(body)
}

// serveSandbox sends the proxy. The view inherits its CSP, which as a header no script can lift.
func (h *Host) serveSandbox(w http.ResponseWriter, r *http.Request) {
	v, err := h.view(strings.TrimPrefix(r.URL.Path, "/"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Security-Policy", v.policy.header+"; frame-ancestors "+v.pageOrigin+" 'self'")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = fmt.Fprintf(w, `<!doctype html><html data-host="%s" data-sandbox="%s" data-allow="%s" data-padding="%d" data-variables="%s">`+
		`<style>html,body,iframe{display:block;width:100%%;height:100%%;margin:0;border:0}</style>`+
		`<body><script type="text/plain" id="inspector">%s</script><script>%s</script>`,
		html.EscapeString(v.pageOrigin), strings.Join(v.profile.Sandbox, " "), v.policy.allow,
		profile.BodyPadding.In(v.profile), profile.StyleVariables.In(v.profile),
		h.scripts.inspector, h.scripts.proxy)
}
