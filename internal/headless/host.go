package headless

import (
	"context"
	"embed"
	"io/fs"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/host"
	"github.com/synapsegen/synapsegen/internal/sources"
	"github.com/synapsegen/synapsegen/internal/upstream"
)

//go:embed page
var embedded embed.FS

// StartHost starts the server in a host that [Browser.Open] can use. Errors in a view get their lines
// from the bundled pages under the current folder.
func StartHost(ctx context.Context, spec *generator.Host, source upstream.Source) (*host.Host, error) {
	page, err := fs.Sub(embedded, "page")
	if err != nil {
		return nil, err
	}
	return host.Start(ctx, host.Options{Spec: spec, Source: source, Page: page, Sources: sources.Find(".", spec.Ref, spec.Renames...)})
}
