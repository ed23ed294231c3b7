// Package preview is the page on which authors try their views. Package host does the hosting.
package preview

import (
	"context"
	"embed"
	"io/fs"
	"sync"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/host"
	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/mcpclient"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/project/watch"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

//go:embed page
var embedded embed.FS

// Options say what to preview, and how.
type Options struct {
	Spec    *generator.HostSpec
	Source  mcpclient.Source
	Port    uint
	Hosts   []string // names and files; the page starts with the first
	Project *projectfile.File
	Watch   *watch.Options // nil for no watching
	// AddCommand returns the line for a shell that gives a tool the data view.
	AddCommand func(tool string) string
}

// Run serves the preview until ctx ends. It calls ready with the address once the server answers or
// asks for a sign-in, or with Watch as soon as it is started, since the page then shows why it does not answer.
func Run(ctx context.Context, o Options, ready func(address string)) error {
	profiles, err := profile.Choose(o.Hosts...)
	if err != nil {
		return err
	}
	page, err := fs.Sub(embedded, "page")
	if err != nil {
		return err
	}
	options := host.Options{Spec: o.Spec, Source: o.Source, Port: o.Port, Profiles: profiles, Page: page, Project: o.Project, SignIn: true}
	var watcher *watch.Watcher
	if o.Watch != nil {
		if watcher, err = watch.Prepare(ctx, *o.Watch); err != nil {
			return err
		}
		defer watcher.Close()
		options.Watched = watcher.Pages
	}
	// It is made when first shown, so a spec that it cannot follow still lets the server's own views run.
	dataView := sync.OnceValues(func() (string, error) { return generator.DataViewPage(o.Spec.Ref, o.Spec.Renames...) })
	options.StandIn = &host.StandIn{HTML: dataView, Command: o.AddCommand}
	h, err := host.Start(ctx, options)
	if err != nil {
		return err
	}
	defer h.Close()
	if watcher != nil {
		ready(h.URL())
		watcher.Run(ctx, h)
		return nil
	}
	if _, err := h.Ready(ctx); err != nil && !h.WantsSignIn() {
		return err
	}
	ready(h.URL())
	if h.WantsSignIn() && o.Source.Warn != nil {
		o.Source.Warn(problem.List{{File: o.Source.String(), Text: "the server asks for credentials", Remedy: "Open the preview to sign in."}})
	}
	<-ctx.Done()
	return nil
}
