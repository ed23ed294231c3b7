package host

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/page/rebundle"
)

// A Project says where the sources of a server's pages are, for the finding stale-page.
type Project struct {
	// Dir is empty if pages are not to be compared with their sources, as when a watcher rebundles them.
	Dir     string
	HasFile bool // whether there is a project file
	// InProcess is set if the server's URL leads to this program.
	InProcess bool
	// Guessed is set if Dir may hold other servers' pages too.
	Guessed bool
	// CSSVariables is the value of the key css-variables.
	CSSVariables []string
}

func newAudit(o Options) *rebundle.Audit {
	if o.Project.Dir == "" {
		return nil
	}
	a := &rebundle.Audit{
		Dir: o.Project.Dir, Spec: bundle.StatedSpec(o.Spec.Ref, o.Project.HasFile), Renames: o.Spec.Renames, CSSVariables: o.Project.CSSVariables,
		Unrelated: o.Project.Guessed || o.Source.URL != "" && !o.Project.InProcess,
	}
	// A program that cannot be found leaves the audit to judge by the page alone.
	if o.Project.InProcess {
		a.Program, _ = os.Executable()
	} else if len(o.Source.Command) > 0 {
		name := o.Source.Command[0]
		if name != filepath.Base(name) && !filepath.IsAbs(name) {
			name, _ = filepath.Abs(filepath.Join(o.Source.Dir, name))
		}
		if a.Rebuilt = strings.TrimSuffix(filepath.Base(name), ".exe") == "go"; !a.Rebuilt {
			a.Program, _ = exec.LookPath(name)
		}
	}
	return a
}

var staleCauses = map[rebundle.Staleness]string{
	rebundle.Edited:       "page-edited",
	rebundle.Broken:       "page-sources-broken",
	rebundle.OtherBundler: "page-other-bundler",
	rebundle.Older:        "page-older",
	rebundle.MaybeOlder:   "page-maybe-older",
}

// checkStale finds a page that its sources no longer give, and a client from another spec.
func (h *Host) checkStale(d *declaration) {
	rebuild, regenerate := "synapsegen bundle", "synapsegen generate and synapsegen bundle"
	if h.options.Project.HasFile {
		rebuild, regenerate = "synapsegen build", "synapsegen build"
	}
	otherClient := "client-other-spec"
	if bundle.StatedSpec(d.spec.Ref, h.options.Project.HasFile) == "" { // the host may be the one with the wrong spec
		otherClient = "client-not-built-in"
	}
	if client := insertedClient.FindString(d.html); client != "" {
		if difference := d.spec.OtherSpeech(client); difference != "" {
			d.raise(otherClient, values{"problem": "the inlined client: " + difference, "command": regenerate})
			return
		}
	}
	if h.audit == nil {
		return
	}
	switch v := h.audit.Judge(d.html); v.Staleness {
	case rebundle.Fresh:
	case rebundle.OtherClient:
		_, difference, _ := strings.Cut(v.Problem.Text, ": ")
		d.raise(otherClient, values{"problem": v.Problem.File + ": " + difference, "command": regenerate})
	default:
		v.Problem.Remedy = ""
		d.raise(staleCauses[v.Staleness], values{"page": v.Page, "source": v.Source, "problem": v.Problem.Error(), "command": rebuild})
	}
}
