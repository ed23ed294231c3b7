package check

import (
	"context"
	"errors"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/synapsegen/synapsegen/internal/host"
	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/mcpclient"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// hiddenViews connects once more, without declaring the extension, if a profile does so. It reports each
// view that the server then withholds. The first connection must be closed, as its process may hold a lock.
func hiddenViews(ctx context.Context, o Options, profiles []profile.Profile, views []host.Declared) (findings []finding.Finding) {
	profiles = slices.DeleteFunc(slices.Clone(profiles), func(p profile.Profile) bool { return profile.DeclaresExtension.In(p) })
	if len(profiles) == 0 || len(views) == 0 {
		return nil
	}
	o.Progress("Connecting without the extension")
	raise := func(cause finding.Cause, tool, detail string) {
		for _, p := range profiles {
			about := finding.Values{"tool": tool, "host": p.Name, "extension": o.Spec.Names.ExtensionID, "error": detail}
			findings = append(findings, cause.With(about))
		}
	}
	source := o.Source
	source.Undeclared, source.Warn = true, nil
	var tools []wire.Tool
	server, err := mcpclient.Connect(ctx, source, o.Spec.Names)
	if err == nil {
		defer server.Close()
		tools, err = server.Tools(ctx)
	}
	if err != nil {
		raise(finding.UndeclaredRefused, "", err.Error())
		return findings
	}
	for _, view := range views {
		i := slices.IndexFunc(tools, func(t wire.Tool) bool { return t.Name == view.Tool.Name })
		// A tool that only views call is rightly kept from such a client.
		if !canOpen(view.Tool) {
			continue
		}
		hidden := i < 0 || tools[i].ResourceURI == ""
		if !hidden {
			if hidden, err = refuses(ctx, o, server, tools[i].ResourceURI); err != nil {
				return append(findings, finding.ServerSilent.With(finding.Values{"error": err.Error()}))
			}
		}
		if hidden {
			raise(finding.UndeclaredHidden, view.Tool.Name, "")
		}
	}
	return findings
}

// refuses fails only if the server is silent.
func refuses(ctx context.Context, o Options, server *mcpclient.Server, uri string) (bool, error) {
	limited, cancel := context.WithTimeout(ctx, o.Source.Timeout)
	defer cancel()
	_, err := server.Call(limited, "resources/read", jsonfile.Encode(map[string]string{"uri": uri}))
	if limited.Err() != nil {
		return false, server.Silence(ctx)
	}
	return errors.As(err, new(*jsonrpc.Error)), nil
}
