package host

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"

	"github.com/synapsegen/synapsegen/internal/generator/validate"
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

	mu      sync.Mutex
	session *validate.Session
}

type prepared struct {
	ID    string `json:"id"`
	URL   string `json:"url"`
	HTML  string `json:"html"`
	Meta  any    `json:"meta"`
	Allow string `json:"allow"`

	UnseenTools list[string] `json:"unseenTools"`
}

type preparation struct {
	View     *prepared     `json:"view"`
	Findings list[Finding] `json:"findings"`
}

// prepare reads a tool's view, and sets up a sandbox under the policy that it declares.
func (h *Host) prepare(ctx context.Context, t *tab, toolName, profileName string) (*preparation, error) {
	profile, err := h.Profile(profileName)
	if err != nil {
		return nil, err
	}
	r, err := h.connected(ctx)
	if err != nil {
		return nil, err
	}
	tool, err := h.tool(ctx, r, toolName)
	if err != nil {
		return nil, err
	}
	d := &declaration{}
	if standIn := h.options.StandIn; standIn != nil && !hasView(tool) {
		d.html, err = standIn.HTML() // the server declares nothing about it, so there is nothing to check
	} else {
		d, err = h.readDeclaration(ctx, r, tool, h.lister(ctx, r))
	}
	if err != nil {
		return nil, err
	}
	if d.html == "" {
		return &preparation{Findings: d.findings}, nil
	}
	spec := h.options.Spec
	v := &view{pageOrigin: t.origin, html: d.html, profile: profile, policy: policyOf(spec.Policy, d.meta, profile), session: spec.Validator.NewSession()}
	if h.options.Watched != nil {
		v.html = h.options.Watched.Current(v.html)
	}
	if hasView(tool) {
		d.checkFit(profile, h.options.Source.URL)
	}
	for _, permission := range v.policy.withheld {
		d.raise("permission-withheld", values{"permission": permission, "host": profile.Name})
	}
	unseen, err := h.unseenTools(ctx, r, profile)
	if err != nil {
		return nil, err
	}
	if slices.Contains(unseen, tool.Name) {
		d.raise("tool-past-first-page", values{"host": profile.Name})
	}
	id := rand.Text()
	h.views.Store(id, v)
	t.mu.Lock()
	t.views = append(t.views, id)
	t.mu.Unlock()
	h.forgetViews(t, keptViews)
	return &preparation{&prepared{id, h.sandboxOrigin(t.origin) + "/" + id, v.html, d.meta, v.policy.allow, unseen}, d.findings}, nil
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
	Early bool `json:"early"`
}

func (h *Host) validate(id, from, text string) (list[frameFault], error) {
	v, err := h.view(id)
	if err != nil {
		return nil, err
	}
	var frame any
	if err = jsonfile.NewDecoder([]byte(text)).Decode(&frame); err == nil {
		err = jsonfile.CheckDepth("the frame", frame)
	}
	if err != nil {
		return list[frameFault]{{Fault: validate.Fault{Text: "It cannot be checked: " + err.Error(), Warning: true}}}, nil //nolint:nilerr // the fault is the frame's
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	var faults list[frameFault]
	for _, fault := range v.session.Check(from, frame) {
		faults = append(faults, frameFault{fault, validate.IsEarly(fault)})
	}
	return faults, nil
}
