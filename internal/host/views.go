package host

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"

	"github.com/synapsegen/synapsegen/internal/generator/validate"
	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
)

// keptViews is how many prepared views we remember for each tab.
const keptViews = 16

// A view holds what a mounted view needs from us: a sandbox page, and a validator for its frames.
type view struct {
	pageOrigin string
	html       string
	profile    profile.Profile
	policy     policy
	drawing    drawingFaults

	mu      sync.Mutex
	session *validate.Session
}

// A prepared is a view that is ready for its sandbox.
type prepared struct {
	ID    string `json:"id"`
	URL   string `json:"url"` // of the sandbox proxy
	HTML  string `json:"html"`
	Meta  any    `json:"meta"`
	Allow string `json:"allow"` // the iframe's attribute
	// UnseenTools are those that this host never learns of, since it reads only the first page of their list.
	UnseenTools list[string] `json:"unseenTools"`
}

type prepareQuery struct {
	Tool    string `json:"tool"`
	Profile string `json:"profile"`
}

type preparation struct {
	View     *prepared             `json:"view"` // nil if no host would show it
	Findings list[finding.Finding] `json:"findings"`
}

// prepare reads a tool's view, and sets up a sandbox under the policy that it declares.
func (t *tab) prepare(ctx context.Context, q prepareQuery) (p preparation, err error) {
	h := t.host
	profile, err := h.Profile(q.Profile)
	if err != nil {
		return p, err
	}
	r, err := h.connected(ctx)
	if err != nil {
		return p, err
	}
	tool, err := h.tool(ctx, r, q.Tool)
	if err != nil {
		return p, err
	}
	d := &declaration{}
	if standIn := h.options.StandIn; standIn != nil && !hasView(tool) {
		d.html, err = standIn.HTML() // the server declares nothing about it, so there is nothing to check
	} else {
		d, err = h.readDeclaration(ctx, r, tool, h.lister(ctx, r))
	}
	if err != nil {
		return p, err
	}
	if d.html == "" {
		return preparation{Findings: d.findings}, nil
	}
	spec := h.options.Spec
	v := &view{
		pageOrigin: t.origin,
		html:       d.html,
		profile:    profile,
		policy:     policyOf(spec.Policy, d.meta, profile),
		drawing:    drawingFaults{told: map[faultKey]bool{}},
		session:    spec.Validator.NewSession(),
	}
	if h.options.Watched != nil {
		v.html = h.options.Watched.Current(v.html)
	}
	if hasView(tool) {
		d.checkFit(profile, h.options.Source.URL)
	}
	for _, permission := range v.policy.withheld {
		d.raise(finding.PermissionWithheld, values{"permission": permission, "host": profile.Name})
	}
	unseen, err := h.unseenTools(ctx, r, profile)
	if err != nil {
		return p, err
	}
	if slices.Contains(unseen, tool.Name) {
		d.raise(finding.ToolPastFirstPage, values{"host": profile.Name})
	}
	id := rand.Text()
	h.views.Store(id, v)
	t.mu.Lock()
	t.views = append(t.views, id)
	t.mu.Unlock()
	h.forgetViews(t, keptViews)
	return preparation{&prepared{id, h.sandboxOrigin(t.origin) + "/" + id, v.html, d.meta, v.policy.allow, unseen}, d.findings}, nil
}

// forgetViews drops all but the newest views of a tab.
func (h *Host) forgetViews(t *tab, keep int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for ; len(t.views) > keep; t.views = t.views[1:] {
		h.views.Delete(t.views[0])
	}
}

func (h *Host) view(id string) (*view, error) {
	if v, ok := h.views.Load(id); ok {
		return v.(*view), nil
	}
	return nil, errors.New("this view is no longer mounted")
}

type frameFault struct {
	validate.Fault
	Early bool `json:"early,omitempty"` // the handshake had not ended
}

type validateQuery struct {
	View  string `json:"view"`
	From  sender `json:"from"`
	Frame string `json:"frame"` // as JSON text
}

// validate checks a view's frames in the order in which they are asked.
func (t *tab) validate(_ context.Context, q validateQuery) (list[frameFault], error) {
	v, err := t.host.view(q.View)
	if err != nil {
		return nil, err
	}
	var frame any
	if err = jsonfile.NewDecoder([]byte(q.Frame)).Decode(&frame); err == nil {
		err = jsonfile.CheckDepth("the frame", frame)
	}
	if err != nil {
		fault := validate.Fault{Text: "It cannot be checked: " + err.Error(), Warning: true}
		return list[frameFault]{{Fault: fault}}, nil //nolint:nilerr // the fault is the frame's
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	var faults list[frameFault]
	for _, fault := range v.session.Check(string(q.From), frame) {
		faults = append(faults, frameFault{fault, validate.IsEarly(fault)})
	}
	return faults, nil
}
