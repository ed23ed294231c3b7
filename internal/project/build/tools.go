package build

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/hosting/mcpclient"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/toollist"
)

// startTime is long, because on a new machine go run has to build the SDK first.
const startTime = 5 * time.Minute

// ListTools reads the tools from the saved reply that the project names, or else from its server.
func (b *Builder) ListTools(ctx context.Context) ([]toollist.Tool, error) {
	f := b.Project
	names, err := generator.Names(f.Spec, f.Rename...)
	if err != nil {
		return nil, err
	}
	if f.From != "" {
		data, err := jsonfile.Read(f.From)
		if err != nil {
			return nil, err
		}
		return toollist.ReadSaved(names, f.From, data)
	}
	source, err := f.Source()
	if err != nil {
		return nil, err
	}
	source.Timeout, source.Warn = cmp.Or(source.Timeout, startTime), b.Warn
	return mcpclient.ListTools(ctx, source, names)
}

// Tools writes tools.ts.
func (b *Builder) Tools(list []toollist.Tool) error {
	set, warnings := generator.ToolsIn(b.Project.TSDir(), list)
	b.Warn(warnings)
	return b.Apply(set)
}

// StandInForTools lets a page import tools.ts before there is one, and returns its path if it wrote it.
// The file holds only types, so the page comes out the same.
func (b *Builder) StandInForTools() (written string, err error) {
	set, _ := generator.ToolsIn(b.Project.TSDir(), nil)
	for path := range set.Files {
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return path, b.Apply(set)
		}
	}
	return "", nil
}
