package watch

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/hosting/host"
	"github.com/synapsegen/synapsegen/internal/shared/invisible"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/realpath"
)

// A fault is a kind of problem that shows until it is mended.
type fault struct{ id, title string }

var (
	bundleFailed   = fault{} // the page shows it in the place of the view
	projectFault   = fault{"project-file", "The project file is not applied"}
	generateFailed = fault{"generate-failed", "Generating failed"}
	beforeFailed   = fault{"before-failed", "A before command failed"}
	toolsFailed    = fault{"tools-failed", "tools.ts was not written"}
	typeError      = fault{"type-error", "The type check failed"}

	faults = []fault{projectFault, generateFailed, beforeFailed, toolsFailed, typeError}
)

// report shows a fault in the terminal and in the page, or with nil takes it back.
func (w *Watcher) report(f fault, err error) {
	text := textOf(err)
	if text == w.reported[f] {
		return
	}
	switch w.reported[f] = text; {
	case f == bundleFailed:
	case err == nil:
		w.say("Mended: " + f.id)
	default:
		w.Print(problem.Problem{Text: f.id + ":", Remedy: text}.Error())
	}
	if w.host != nil && f == bundleFailed {
		w.host.SetBuildError(text)
	} else if w.host != nil {
		w.showFaults()
	}
}

func (w *Watcher) showFaults() {
	var findings []host.Finding
	for _, f := range faults {
		if text := w.reported[f]; text != "" {
			findings = append(findings, host.Finding{ID: f.id, Severity: "error", Title: f.title, Text: text})
		}
	}
	w.host.SetBuildFindings(findings)
}

func textOf(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func (w *Watcher) say(line string) { w.Print(invisible.Escape(line)) }

func (w *Watcher) sayOnce(line string) {
	if _, said := w.said.LoadOrStore(line, true); !said {
		w.say(line)
	}
}

func (w *Watcher) warn(text string) { w.sayOnce("warning: " + text) }

// describe names the first few causes of a command's run.
func (w *Watcher) describe(causes []string) string {
	texts := slices.Clone(causes[:min(len(causes), 3)])
	for i, cause := range texts {
		if filepath.IsAbs(cause) {
			texts[i] = filepath.ToSlash(realpath.From(w.files.root, cause)) + " changed"
		}
	}
	if len(causes) > len(texts) {
		texts = append(texts, "and more")
	}
	return strings.Join(texts, ", ")
}
