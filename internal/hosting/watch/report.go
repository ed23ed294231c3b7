package watch

import (
	"path/filepath"

	"github.com/synapsegen/synapsegen/internal/hosting/host"
	"github.com/synapsegen/synapsegen/internal/shared/invisible"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// A fault is a kind of problem that shows until it is mended.
type fault struct{ id, title string }

var (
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
	if w.reported[f] = text; err == nil {
		w.say("Mended: " + f.id)
	} else {
		w.Print(problem.Problem{Text: f.id + ":", Remedy: text}.Error())
	}
	if w.host != nil {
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

// warn says each text once.
func (w *Watcher) warn(text string) {
	if !w.warned[text] {
		w.warned[text] = true
		w.say("warning: " + text)
	}
}

func (w *Watcher) nameOf(path string) string {
	if rel, err := filepath.Rel(w.set.Dir(), path); err == nil {
		return filepath.ToSlash(rel)
	}
	return path
}
