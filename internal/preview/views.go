package preview

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"html"
	"net/http"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/report"
)

// keptViews is how many mounted views we remember, across all open tabs.
const keptViews = 32

type checker interface {
	Check(from string, frame any) []report.Fault
}

// views holds what each mounted view needs from us: a sandbox page, and a validator for its frames.
type views struct {
	origin string // of the sandbox
	script []byte
	spec   *generator.Host

	mu      sync.Mutex
	mounted []*view
}

type view struct {
	id, hostOrigin, csp string
	checker             checker
}

// mount reads a tool's resource, and prepares a sandbox under the policy that it declares.
func (vs *views) mount(ctx context.Context, c *connection, q query) (any, error) {
	tool, err := c.tool(q.Tool)
	if err != nil {
		return nil, err
	}
	read, err := c.server.ReadResource(ctx, &mcp.ReadResourceParams{URI: tool.ResourceURI})
	if err == nil && len(read.Contents) == 0 {
		err = errors.New("it has no contents")
	}
	if err != nil {
		return nil, fmt.Errorf("the tool's resource %s cannot be read: %s", tool.ResourceURI, err.Error())
	}
	contents := read.Contents[0]
	meta := contents.Meta[vs.spec.Names.Meta]
	if meta == nil { // the spec's fallback
		listed, _ := c.server.List(ctx, "resources/list", "resources") // a server need not list its views
		for _, item := range listed {
			if resource, _ := item.(map[string]any); resource["uri"] == tool.ResourceURI {
				all, _ := resource["_meta"].(map[string]any)
				meta = all[vs.spec.Names.Meta]
			}
		}
	}
	policy := policyOf(vs.spec.Policy, meta)
	v := &view{id: rand.Text(), hostOrigin: q.origin, csp: policy.header, checker: vs.spec.Validator.NewSession()}
	vs.mu.Lock()
	defer vs.mu.Unlock()
	vs.mounted = append(vs.mounted[max(0, len(vs.mounted)-keptViews):], v)
	return map[string]any{
		"id":       v.id,
		"url":      vs.origin + "/" + v.id,
		"html":     cmp.Or(contents.Text, string(contents.Blob)),
		"mimeType": contents.MIMEType,
		"meta":     meta,
		"allow":    policy.allow,
		"faults":   policy.faults,
	}, nil
}

// find needs vs.mu held.
func (vs *views) find(id string) *view {
	if i := slices.IndexFunc(vs.mounted, func(v *view) bool { return v.id == id }); i >= 0 {
		return vs.mounted[i]
	}
	return nil
}

func (vs *views) check(_ context.Context, q query) (any, error) {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	v := vs.find(q.View)
	if v == nil {
		return nil, errors.New("this view is too old to check")
	}
	return append([]report.Fault{}, v.checker.Check(q.From, q.Frame)...), nil
}

// serveSandbox sends the proxy. The view inherits its CSP, which as a header no script can lift.
func (vs *views) serveSandbox(w http.ResponseWriter, r *http.Request) {
	vs.mu.Lock()
	v := vs.find(r.PathValue("id"))
	vs.mu.Unlock()
	if v == nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Security-Policy", v.csp+"; frame-ancestors "+v.hostOrigin+" 'self'")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = fmt.Fprintf(w, `<!doctype html><html data-host="%s">`+
		`<style>html,body,iframe{display:block;width:100%%;height:100%%;margin:0;border:0}</style>`+
		`<body><script>%s</script>`, html.EscapeString(v.hostOrigin), vs.script)
}
