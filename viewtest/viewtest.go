// Package viewtest tests the views of an MCP Apps server from go test. It mounts a view in headless
// Chromium, in the host that `synapsegen preview` and `synapsegen check` use.
//
//	view := viewtest.Open(t, viewtest.Project(), "roll", nil)
//	view.Click("#again")
//	view.WaitText("#pips", "You rolled")
//
// The spec, the renames and the default host come from synapsegen.yaml, if the project has one.
//
// Any error finding fails the test, even one that comes while the view settles after the last line.
// Warnings are logged, and so are the findings that [Allow] or the project file expects.
//
// Tests share one browser and may run in parallel. The browser is Chrome, Chromium or Edge, or the
// program that the environment variable CHROMIUM names.
package viewtest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/host"
	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/host/headless"
	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

const (
	startTime  = 5 * time.Minute  // go run may have to build the SDK first
	settleTime = 2 * time.Minute  // the host gives up on a view long before
	actionTime = 20 * time.Second // for an element, a text or a frame to appear
)

// The browser ends with the process.
var browser = sync.OnceValues(launch)

func launch() (*headless.Browser, error) { return headless.Launch(context.Background()) }

var builtInSpec = sync.OnceValues(func() (*generator.HostSpec, error) { return generator.NewHostSpec("") })

// An Option changes how [Open] mounts a view.
type Option func(*settings)

type settings struct {
	headless.Options
	project *projectfile.File
	host    string // a profile's name or file
	ownSpec bool   // the test names its spec and renames, so the project file's do not count
	allow   finding.Allowlist
}

// Host mounts the view as that host does. It takes what `synapsegen check --host` takes: a built-in name,
// or the path of a profile's file, from the test's folder. The default is the project file's first, or else "spec".
func Host(name string) Option { return func(s *settings) { s.host = name } }

// Dark mounts the view in the dark theme.
func Dark() Option { return func(s *settings) { s.Dark = true } }

// Spec makes the host speak another spec than the project file's, or the built-in one. Its arguments
// are the values of --spec and --rename that the view was generated with.
func Spec(ref string, renames ...string) Option {
	return func(s *settings) { s.project.Spec, s.project.Rename, s.ownSpec = ref, renames, true }
}

// Allow expects findings, each given as ID or ID:TOOL, besides those of the project file's key allow. They
// are logged, and do not fail the test. An entry that matches nothing is logged as a warning.
func Allow(entries ...string) Option {
	return func(s *settings) { maps.Copy(s.allow, finding.NewAllowlist(entries)) }
}

func readSettings(tool string, options []Option) (settings, error) {
	project, err := projectfile.Find()
	if err != nil {
		return settings{}, err
	}
	if project.Path == "" { // the server's pages are then looked for in the test's module
		project.Dir = cmp.Or(moduleRoot(), project.Dir)
	}
	s := settings{Options: headless.Options{Tool: tool}, host: project.FirstHost(), project: project, allow: finding.Allowlist{}}
	for _, entry := range project.Allow {
		s.allow[entry] = true // another test may be the one to meet it
	}
	for _, option := range options {
		option(&s)
	}
	return s, nil
}

func (s settings) spec() (*generator.HostSpec, error) {
	if s.project.Spec == "" && s.project.Rename == nil {
		return builtInSpec()
	}
	spec, err := generator.NewHostSpec(s.project.Spec, s.project.Rename...)
	if err != nil && !s.ownSpec {
		err = s.project.Explain(err)
	}
	return spec, err
}

// moduleRoot returns the folder of the test's module as Go spells it, or "".
func moduleRoot() string {
	for dir, _ := os.Getwd(); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return ""
}

// A View is a mounted view. Its methods wait up to 20 seconds for what they need, and otherwise end the
// test with t.Fatal, so call them from the test's goroutine.
//
// Selectors are CSS, and also match inside open shadow roots.
type View struct {
	t        testing.TB
	page     *headless.View
	allow    finding.Allowlist
	patience time.Duration
	taken    map[string]int           // by method, the frames that Sent has returned
	reported map[finding.Finding]bool // so that each is reported once
	shown    int                      // the frames that a failure has already listed
}

// Open connects to the server, calls the tool, mounts its view, and returns once the view has settled.
// The arguments are anything that encoding/json writes as an object, and nil stands for {}. The view
// and the connection end with the test.
func Open(t testing.TB, server Server, tool string, args any, options ...Option) *View {
	t.Helper()
	var page *headless.View
	s, err := readSettings(tool, options)
	if err == nil {
		page, err = mount(t, server, s, args)
	}
	if err != nil {
		t.Fatal(printable(fmt.Sprintf("viewtest: cannot open %q: %v", tool, err)))
	}
	v := &View{t: t, page: page, allow: s.allow, patience: actionTime, taken: map[string]int{}, reported: map[finding.Finding]bool{}}
	t.Cleanup(v.finish)
	v.stopOnError(v.settle())
	return v
}

func mount(t testing.TB, server Server, s settings, args any) (_ *headless.View, err error) {
	t.Helper()
	if s.Args, err = argumentsOf(args); err != nil {
		return nil, err
	}
	profiles, err := profile.Choose(cmp.Or(s.host, profile.Default))
	if err != nil {
		return nil, err
	}
	spec, err := s.spec()
	if err != nil {
		return nil, err
	}
	source, err := server.start(t, s.project)
	if err != nil {
		return nil, err
	}
	// Not t.Context, which ends before the last look for findings.
	ctx := context.Background()
	hosting := host.Options{Spec: spec, Source: source, Project: s.project, InProcess: server.handler != nil, Profiles: profiles}
	h, err := headless.StartHost(ctx, hosting)
	if err != nil {
		return nil, err
	}
	t.Cleanup(h.Close)
	t.Cleanup(func() { reportIncidents(t, h, s.allow) })
	b, err := browser()
	if err != nil {
		return nil, err
	}
	tools, err := h.Ready(ctx)
	if err != nil {
		return nil, err
	}
	if err := wantView(tools, s.Tool); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, settleTime)
	defer cancel()
	return b.Open(ctx, h, s.Options)
}

func argumentsOf(args any) (json.RawMessage, error) {
	data, err := json.Marshal(args)
	switch {
	case err != nil:
		return nil, fmt.Errorf("the arguments: %w", err)
	case string(data) == "null":
		return json.RawMessage("{}"), nil
	case data[0] != '{':
		return nil, fmt.Errorf("the arguments are not a JSON object: %.100s\nPass a struct, a map or a json.RawMessage", data)
	}
	return data, nil
}

func wantView(tools []wire.Tool, name string) error {
	fault, others := "the server has no such tool", []string{}
	for _, tool := range tools {
		switch {
		case tool.Name == name && tool.ResourceURI != "":
			return nil
		case tool.Name == name:
			fault = "the tool has no view"
		case tool.ResourceURI != "":
			others = append(others, tool.Name)
		}
	}
	return fmt.Errorf("%s; the tools with a view are %q", fault, others)
}
