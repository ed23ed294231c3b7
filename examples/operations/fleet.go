package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A fleet holds the services, and has the tools' handlers.
type fleet struct {
	mu          sync.Mutex
	deployments []*deployment
	done        map[string]Rollback // by key
}

type deployment struct {
	releases []Detail // the running one, and then each earlier one
	log      []Event
}

func (d *deployment) running() Service { return d.releases[0].Service }

func (d *deployment) earlier() (versions []string) {
	for _, release := range d.releases[1:] {
		versions = append(versions, release.Version)
	}
	return versions
}

func (f *fleet) find(name string) (*deployment, error) {
	for _, d := range f.deployments {
		if d.running().Name == name {
			return d, nil
		}
	}
	return nil, fmt.Errorf("no service has the name %q", name)
}

func (f *fleet) list(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, ServiceList, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var out ServiceList
	for _, d := range f.deployments {
		out.Services = append(out.Services, d.running())
	}
	return nil, out, nil
}

func (f *fleet) get(_ context.Context, _ *mcp.CallToolRequest, in ServiceRef) (*mcp.CallToolResult, Detail, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	d, err := f.find(in.Service)
	if err != nil {
		return nil, Detail{}, err
	}
	out := d.releases[0]
	out.Log = slices.Clone(d.log)
	return nil, out, nil
}

// draft only reads. Its text is for the model, which cannot see whether a form is shown.
func (f *fleet) draft(_ context.Context, _ *mcp.CallToolRequest, in ServiceRef) (*mcp.CallToolResult, Draft, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	d, err := f.find(in.Service)
	if err != nil {
		return nil, Draft{}, err
	}
	out := Draft{Running: d.running().Version, Earlier: d.earlier()}
	if out.Earlier == nil {
		return nil, Draft{}, fmt.Errorf("%s has no version before %s", in.Service, out.Running)
	}
	out.Rollback = Rollback{ServiceRef: in, Version: out.Earlier[0], Key: rand.Text()}
	text := fmt.Sprintf("Nothing has been rolled back yet. If the user sees a form, they will submit it. "+
		"Otherwise ask them, and then call roll_back with the service %q, the version %q and the key %q.",
		in.Service, out.Rollback.Version, out.Rollback.Key)
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, out, nil
}

// rollBack acts once for each key, since the user and the model may both submit a draft.
func (f *fleet) rollBack(_ context.Context, _ *mcp.CallToolRequest, in Rollback) (*mcp.CallToolResult, Service, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	d, err := f.find(in.Service)
	if err != nil {
		return nil, Service{}, err
	}
	first, isDone := f.done[in.Key]
	at := slices.Index(d.earlier(), in.Version)
	switch {
	case in.Key == "":
		return nil, Service{}, errors.New("the key is empty: take one from draft_rollback")
	case isDone && first.Service == in.Service && first.Version == in.Version:
		return nil, d.running(), nil
	case isDone:
		return nil, Service{}, fmt.Errorf("this draft has already taken %s to %s", first.Service, first.Version)
	case at < 0:
		return nil, Service{}, fmt.Errorf("%s runs %s, and cannot go back to %q", in.Service, d.running().Version, in.Version)
	}
	f.done[in.Key] = in
	d.releases = d.releases[1+at:]
	d.log = append(d.log, Event{time.Now(), "info", strings.TrimSpace("Rolled back to " + in.Version + ". " + in.Reason)})
	return nil, d.running(), nil
}
