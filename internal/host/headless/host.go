package headless

import (
	"context"
	"embed"
	"io/fs"

	"github.com/synapsegen/synapsegen/internal/host"
)

//go:embed page
var embedded embed.FS

// StartHost starts the server in a host that [Browser.Open] can use. It brings its own Page.
func StartHost(ctx context.Context, o host.Options) (h *host.Host, err error) {
	if o.Page, err = fs.Sub(embedded, "page"); err != nil {
		return nil, err
	}
	return host.Start(ctx, o)
}
