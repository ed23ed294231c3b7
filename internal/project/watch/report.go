package watch

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// A Step is one that can fail. Its fault shows until it is mended.
type Step string

// The steps. A fault in bundling takes the place of the view, and the others show above it.
const (
	bundleFailed   Step = ""
	ProjectFault   Step = "project-file"
	GenerateFailed Step = "generate-failed"
	BeforeFailed   Step = "before-failed"
	ToolsFailed    Step = "tools-failed"
	TypeError      Step = "type-error"
)

// A Fault is why a step has failed.
type Fault struct {
	Step Step
	Text string
}

// report shows a fault in the terminal and in the page, or with nil takes it back.
func (w *Watcher) report(f Step, err error) {
	text := textOf(err)
	if text == w.reported[f] {
		return
	}
	switch w.reported[f] = text; {
	case f == bundleFailed:
	case err == nil:
		w.say("Mended: " + string(f))
	default:
		w.Print(problem.Problem{Text: string(f) + ":", Remedy: text}.Error())
	}
	if w.preview != nil && f == bundleFailed {
		w.preview.SetBuildError(text)
	} else if w.preview != nil {
		w.showFaults()
	}
}

func (w *Watcher) showFaults() {
	var faults []Fault
	for _, step := range []Step{ProjectFault, GenerateFailed, BeforeFailed, ToolsFailed, TypeError} {
		if text := w.reported[step]; text != "" {
			faults = append(faults, Fault{step, text})
		}
	}
	w.preview.SetBuildFaults(faults)
}

func textOf(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func (w *Watcher) say(line string) { w.Print(problem.Escape(line)) }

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
			texts[i] = disk.SlashFrom(w.files.root, cause) + " changed"
		}
	}
	if len(causes) > len(texts) {
		texts = append(texts, "and more")
	}
	return strings.Join(texts, ", ")
}
