package main

import (
	"context"
	"encoding/json"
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
	releases []Detail // the latest first
	current  int      // the index of the one that runs
	log      []Event
}

func (d *deployment) running() Service { return d.releases[d.current].Service }

func (d *deployment) versions() (versions []string) {
	for _, release := range d.releases {
		versions = append(versions, release.Version)
	}
	return versions
}

// keyOf names what a rollback undoes. If a version could be deployed twice, this would be the deployment's id.
func keyOf(service, version string) string { return service + "@" + version }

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
	out := d.releases[d.current]
	out.Log = slices.Clone(d.log)
	return nil, out, nil
}

// draft only reads. The view calls it again after a write or a remount, so the same arguments must give the same key.
func (f *fleet) draft(_ context.Context, _ *mcp.CallToolRequest, in Release) (*mcp.CallToolResult, Draft, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	d, err := f.find(in.Service)
	if err != nil {
		return nil, Draft{}, err
	}
	at := slices.Index(d.versions(), in.Version)
	earlier := d.versions()[at+1:]
	if at < 0 || len(earlier) == 0 {
		return nil, Draft{}, fmt.Errorf("%s has no version before %q", in.Service, in.Version)
	}
	draft := Rollback{Service: in.Service, To: earlier[0], Key: keyOf(in.Service, in.Version)}
	text := fmt.Sprintf("Nothing has been rolled back yet. If the user sees a form, they will submit it. "+
		"Otherwise ask them, and then call roll_back with the key %q and one of the versions %q.", draft.Key, earlier)
	if first, isDone := f.done[draft.Key]; isDone {
		text = fmt.Sprintf("%s has already been rolled back from %s to %s.", in.Service, in.Version, first.To)
	}
	out := Draft{draft, earlier}
	data, err := json.Marshal(out) // for a host that gives the view only text
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}, &mcp.TextContent{Text: string(data)}}}, out, err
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
	to, running := slices.Index(d.versions(), in.To), d.running()
	switch {
	case isDone && first.Service == in.Service && first.To == in.To:
		return nil, running, nil
	case in.Key != keyOf(in.Service, running.Version):
		return nil, Service{}, fmt.Errorf("%s runs %s, which this draft is not for: draft the rollback again", in.Service, running.Version)
	case to <= d.current:
		return nil, Service{}, fmt.Errorf("%s runs %s, and cannot go back to %q", in.Service, running.Version, in.To)
	}
	f.done[in.Key], d.current = in, to
	d.log = append(d.log, Event{time.Now(), "info", strings.TrimSpace("Rolled back to " + in.To + ". " + in.Reason)})
	return nil, d.running(), nil
}
