// Package preview is the page on which authors try their views. Package host does the hosting.
package preview

import (
	"context"
	"embed"
	"io/fs"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/hosting/host"
	"github.com/synapsegen/synapsegen/internal/hosting/mcpclient"
	"github.com/synapsegen/synapsegen/internal/hosting/watch"
	"github.com/synapsegen/synapsegen/internal/page/rebundle"
)

//go:embed page
var embedded embed.FS

// Options say what to preview, and how.
type Options struct {
	Spec    *generator.Host
	Source  mcpclient.Source
	Port    uint
	Profile string
	Project host.Project
	// Sources are the bundled pages. They give errors their lines, and Watch its folder.
	Sources *rebundle.Set
	Watch   bool
	Notice  func(text string) // hears of what is not watched
}

// Run serves the preview until ctx ends. It calls ready with the address once the server answers, or with
// Watch at once, since the page then shows why the server does not start.
func Run(ctx context.Context, o Options, ready func(address string)) error {
	page, err := fs.Sub(embedded, "page")
	if err != nil {
		return err
	}
	if o.Watch { // it swaps in the newest bundle, and shows why there is none
		o.Project.Dir = ""
	}
	h, err := host.Start(ctx, host.Options{Spec: o.Spec, Source: o.Source, Port: o.Port, Profile: o.Profile, Page: page, Sources: o.Sources, Project: o.Project})
	if err != nil {
		return err
	}
	defer h.Close()
	if o.Watch {
		ready(h.URL())
		return watch.Run(ctx, o.Sources, h, watch.Options{Remote: o.Source.URL != "", Notice: o.Notice})
	}
	if _, err := h.Ready(ctx); err != nil {
		return err
	}
	ready(h.URL())
	<-ctx.Done()
	return nil
}
