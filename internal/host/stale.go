package host

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

var staleCauses = map[bundle.Staleness]finding.Cause{
	bundle.Edited: finding.PageEdited,
	bundle.Broken: finding.PageSourcesBroken,
	bundle.Older:  finding.PageOlder,
}

// checkStale finds a page that its sources no longer give, and a client from another spec.
func (h *Host) checkStale(d *declaration) {
	var v bundle.Verdict
	if h.audit != nil {
		v = h.audit.Judge(d.html)
	}
	stamps := map[string]generator.Stamp{}
	if v.Built != nil {
		maps.Copy(stamps, v.Built.Clients)
	}
	if match := insertedClient.FindStringSubmatch(d.html); match != nil {
		stamps[clientFile] = generator.StampOf(match[1])
	}
	project := h.options.Project
	rebuild, regenerate := "synapsegen bundle", "synapsegen generate and synapsegen bundle"
	if project.Path != "" {
		rebuild, regenerate = project.Synapsegen()+" build", project.Synapsegen()+" build"
	}
	for _, file := range slices.Sorted(maps.Keys(stamps)) {
		about := values{"file": file, "problem": stamps[file].Mismatch(d.spec.Stamp), "command": regenerate}
		switch {
		case about["problem"] == "":
		case project.StatesSpec():
			d.raise(finding.ClientOtherSpec, about)
			return // which is why its sources do not bundle
		default: // the host may be the one with the wrong spec
			d.raise(finding.ClientNotBuiltIn, about)
		}
	}

	cause := staleCauses[v.Staleness]
	if v.Staleness == bundle.Older && h.options.Source.URL != "" && !h.options.InProcess {
		cause = finding.PageMaybeOlder // such a server may have been built from other sources
	}
	if cause != "" {
		first, _, _ := strings.Cut(fmt.Sprint(v.Err), "\n")
		d.raise(cause, values{"page": filepath.ToSlash(v.Out), "source": filepath.ToSlash(v.Source), "problem": first, "command": rebuild})
	}
}

// checkSavedTools finds that the project's views are typed by tools which the server no longer has.
func (h *Host) checkSavedTools(ctx context.Context, running []wire.Tool) []finding.Finding {
	stale, err := h.builder.StaleSavedTools(ctx, running)
	if err == nil && stale == nil {
		return nil
	}
	problem := "The server lacks these tools, or gives them other types: " + strings.Join(stale, ", ") + "."
	if err != nil {
		problem = err.Error()
	}
	project := h.options.Project
	about := values{"file": project.From, "problem": problem, "command": project.Synapsegen() + " build"}
	return []finding.Finding{finding.SavedToolsStale.With(about)}
}
