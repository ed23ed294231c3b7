package host

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/mcpclient"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// viewScheme is in the spec's prose, and not in its schema.
const viewScheme = "ui://"

// A declaration is what a server says about one tool and its view, and what is wrong with that.
type declaration struct {
	spec     *generator.HostSpec
	tool     wire.Tool
	html     string // empty if there is nothing to show
	meta     any    // of the resource
	allMeta  any    // the whole _meta of its contents
	findings []finding.Finding
}

type values = finding.Values

func (d *declaration) raise(cause finding.Cause, own values) {
	names := d.spec.Names
	all := values{
		"tool": d.tool.Name, "uri": quote(d.tool.ResourceURI), "scheme": viewScheme,
		"link": d.path(names.ResourceURI), "flat": fmt.Sprintf("_meta[%q]", names.FlatResourceURI),
	}
	maps.Copy(all, own)
	d.findings = append(d.findings, cause.With(all))
}

// path spells the place of a key in the metadata of MCP Apps.
func (d *declaration) path(keys ...string) string {
	return strings.Join(append([]string{"_meta", d.spec.Names.Meta}, keys...), ".")
}

// quote shows a value from the server.
func quote(value any) string {
	if value == nil {
		return "missing"
	}
	return string(jsonfile.Encode(value))
}

// A Declared is a tool whose view could be read.
type Declared struct {
	Tool    wire.Tool
	Meta    any // the resource's settings for the extension
	AllMeta any // the whole _meta of its contents
}

// Declarations checks what the whole server declares, and that it suits each profile. That needs no browser.
func (h *Host) Declarations(ctx context.Context, profiles ...profile.Profile) (views []Declared, findings []finding.Finding, err error) {
	if views, findings, err = h.declarations(ctx, profiles); mcpclient.FaultOf(err) == mcpclient.Expired {
		return h.declarations(ctx, profiles) // in the session that is starting by now
	}
	return views, findings, err
}

func (h *Host) declarations(ctx context.Context, profiles []profile.Profile) (views []Declared, findings []finding.Finding, err error) {
	if _, err := h.Ready(ctx); err != nil {
		return nil, nil, err
	}
	r, err := h.connected(ctx)
	if err != nil {
		return nil, nil, err
	}
	tools, listed := h.toolsOf(r), h.lister(ctx, r)
	findings = h.listFindings(tools)
	for _, tool := range tools {
		if hasView(tool) {
			d, err := h.readDeclaration(ctx, r, tool, listed)
			if err != nil {
				return nil, nil, err
			}
			for _, profile := range profiles {
				d.checkFit(profile, h.options.Source.URL)
			}
			if d.html != "" {
				views = append(views, Declared{tool, d.meta, d.allMeta})
			}
			findings = append(findings, d.findings...)
		}
	}
	return views, findings, nil
}

func hasView(tool wire.Tool) bool { return tool.ResourceURI != "" }

// listFindings are those that preparing a view would never show.
func (h *Host) listFindings(tools []wire.Tool) []finding.Finding {
	d := &declaration{spec: h.options.Spec}
	if !slices.ContainsFunc(tools, hasView) {
		d.raise(finding.ServerWithoutViews, nil)
	}
	for _, d.tool = range tools {
		if !hasView(d.tool) {
			d.checkTool()
		}
	}
	return d.findings
}

// readDeclaration reads and checks a tool's view. It fails only if the server is gone or ctx has ended.
func (h *Host) readDeclaration(ctx context.Context, r *run, tool wire.Tool, listed lister) (*declaration, error) {
	d := &declaration{spec: h.options.Spec, tool: tool}
	d.checkTool()
	if !hasView(tool) {
		d.raise(finding.ToolWithoutView, nil)
		return d, nil
	}
	result, err := d.read(ctx, r, h.options.Source.Timeout)
	if result != nil {
		d.checkResource(result, listed)
		h.checkStale(d)
	}
	return d, err
}

func (d *declaration) checkTool() {
	d.checkDefinition()
	names := d.spec.Names
	all, _ := wire.Member(d.tool.Definition, "_meta").(map[string]any)
	d.checkMeta(all, d.toolOwner(), d.resourceOwner())

	nested, flat := wire.Member(all, names.Meta, names.ResourceURI), all[names.FlatResourceURI]
	switch {
	case nested == nil && flat != nil:
		d.raise(finding.FlatKeyOnly, nil)
	case flat != nil && quote(flat) != quote(nested):
		d.raise(finding.FlatKeyDiffers, values{"uri": quote(nested), "other": quote(flat)})
	}
	if (hasView(d.tool) || nested == "") && !strings.HasPrefix(d.tool.ResourceURI, viewScheme) {
		d.raise(finding.URIScheme, nil)
	}
	if visibility, ok := wire.Member(all, names.Meta, names.Visibility).([]any); ok && len(visibility) == 0 && !d.tool.ForUser {
		d.raise(finding.VisibleToNobody, values{"path": d.path(names.Visibility)})
	}
	if d.tool.ForUser && !hasView(d.tool) {
		d.raise(finding.EntrypointWithoutView, values{"path": d.path(names.Entrypoints)})
	}
}
