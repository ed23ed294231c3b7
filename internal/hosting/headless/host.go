package headless

import (
	"context"
	"embed"
	"io/fs"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/hosting/host"
	"github.com/synapsegen/synapsegen/internal/hosting/mcpclient"
	"github.com/synapsegen/synapsegen/internal/hosting/profile"
	"github.com/synapsegen/synapsegen/internal/page/rebundle"
)

//go:embed page
var embedded embed.FS

// StartHost starts the server in a host that [Browser.Open] can use. Errors in a view get their lines
// from the bundled pages of the project.
func StartHost(ctx context.Context, spec *generator.Host, source mcpclient.Source, project host.Project, profiles ...profile.Profile) (*host.Host, error) {
	page, err := fs.Sub(embedded, "page")
	if err != nil {
		return nil, err
	}
	sources := rebundle.Find(project.Dir, spec.Ref, spec.Renames...)
	sources.SetCSSVariables(project.CSSVariables)
	return host.Start(ctx, host.Options{Spec: spec, Source: source, Page: page, Project: project, Sources: sources, Profiles: profiles})
}
