// Package check finds what is wrong with a server's views: first in what it declares, and then in a browser.
package check

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/host"
	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/host/headless"
	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/host/submission"
	"github.com/synapsegen/synapsegen/internal/mcpclient"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// browserTime is how long the browser may take to start or to open a tab. A short timeout is meant for the server.
const browserTime = 2 * time.Minute

// Options say what to check. The source's timeout also limits the wait for each mounted view.
type Options struct {
	Spec        *generator.HostSpec
	Source      mcpclient.Source
	Project     *projectfile.File
	Hosts       []string              // names and files; none means the default
	Submission  *submission.Directory // if set, its rules are checked, and its host is one of Hosts
	Calls       []Call
	Static      bool
	Screenshots string // a folder, or empty
	// Progress hears what is under way, from one goroutine at a time.
	Progress func(text string)
}

// A Call opens a tool's view with a result.
type Call struct {
	Tool string
	Args json.RawMessage
}

// Run fails only if it could not check. No process is left when it returns.
func Run(ctx context.Context, o Options) (*Report, error) {
	report, err := run(ctx, o)
	if ctx.Err() != nil {
		return nil, errors.New("interrupted")
	}
	return report, err
}

func run(ctx context.Context, o Options) (*Report, error) {
	if o.Submission != nil {
		o.Hosts = append(slices.Clone(o.Hosts), o.Submission.Name)
	}
	profiles, err := profile.Choose(o.Hosts...)
	if err != nil {
		return nil, err
	}
	if o.Screenshots != "" {
		if err := claimFolder(o.Screenshots); err != nil {
			return nil, err
		}
	}
	h, err := headless.StartHost(ctx, host.Options{Spec: o.Spec, Source: o.Source, Project: o.Project, Profiles: profiles})
	if err != nil {
		return nil, err
	}
	defer h.Close()
	var browser *headless.Browser
	if !o.Static {
		o.Progress("Starting the browser")
		if browser, err = launch(ctx); err != nil {
			return nil, err
		}
		defer browser.Close()
	}

	o.Progress("Waiting for the server")
	report := &Report{secrets: h.Secrets()}
	tools, err := h.Ready(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		report.add(finding.ServerHung.With(finding.Values{"error": err.Error()}))
		return report, nil
	} else if err != nil {
		return nil, err
	}
	subjects, viewless, err := plan(tools, o.Calls, o.Spec.Names)
	if err != nil {
		return nil, err
	}
	o.Progress("Reading the declarations")
	report.Views = countViews(subjects)
	views, declared, err := h.Declarations(ctx, profiles...)
	if errors.Is(err, mcpclient.ErrSilent) {
		report.add(finding.ServerSilent.With(finding.Values{"error": err.Error()}))
		return report, nil
	} else if err != nil {
		return nil, err
	}
	report.add(append(declared, viewless...)...)
	if !o.Static {
		m := &mounter{options: o, host: h, browser: browser}
		if err = m.mountAll(ctx, subjects, profiles); err != nil && !errors.Is(err, mcpclient.ErrSilent) {
			return nil, err
		}
		report.addMounts(subjects)
	}
	silent := err != nil
	report.add(h.Incidents()...)
	if o.Submission != nil && !silent {
		report.add(o.Submission.Declarations(o.Spec.Policy, o.Source.URL, tools, views)...)
		report.addSubmission(o, subjects)
	}
	h.Close()
	if !silent { // no entry of allow may pass a run that was cut short
		report.add(hiddenViews(ctx, o, profiles, views)...)
		report.allow(o.Project.Allow, subjects)
	}
	if o.Screenshots != "" {
		return report, writeGallery(o.Screenshots, subjects, h.Secrets())
	}
	return report, nil
}

func launch(ctx context.Context) (*headless.Browser, error) {
	ctx, cancel := context.WithTimeout(ctx, browserTime)
	defer cancel()
	browser, err := headless.Launch(ctx)
	if p := (problem.Problem{}); errors.As(err, &p) {
		p.Remedy += "\n--static checks the declarations with no browser."
		return nil, p
	}
	return browser, err
}
