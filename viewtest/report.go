package viewtest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/host"
	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

const (
	mostFrames  = 20
	frameLength = 300
)

func (v *View) settle() []finding.Finding {
	ctx, cancel := context.WithTimeout(context.Background(), settleTime)
	defer cancel()
	return v.page.Settle(ctx)
}

// finish waits for what the test's last action has set off, so that a late error fails the test too.
func (v *View) finish() {
	v.t.Helper()
	defer v.page.Close()
	findings := v.settle()
	v.logWarnings(findings)
	if errs := v.describe(findings, finding.Error); errs != "" {
		v.t.Error(v.withFrames(errs))
	} else if v.t.Failed() && v.shown == 0 {
		v.t.Log(v.withFrames("the view had no error finding"))
	}
}

// reportIncidents covers what went wrong with the connection, which no view sees. It comes last, so it
// also knows what was allowed in vain.
func reportIncidents(t testing.TB, h *host.Host, allow finding.Allowlist) {
	t.Helper()
	incidents := allow.Apply(slices.Clone(h.Incidents()))
	for _, f := range append(incidents, allow.Unmatched()...) {
		f = f.Masked(h.Secrets())
		text := printable(fmt.Sprintf("viewtest: %s %s: %s\n%s", f.Severity, f.ID, f.Text, f.Remedy))
		if f.Severity == finding.Error {
			t.Error(text)
		} else {
			t.Log(text)
		}
	}
}

func (v *View) logWarnings(findings []finding.Finding) {
	v.t.Helper()
	for _, severity := range []finding.Severity{finding.Warning, finding.Allowed} {
		if text := v.describe(findings, severity); text != "" {
			v.t.Log(printable("viewtest: " + v.page.Secrets.Mask(text)))
		}
	}
}

// stopOnError ends the test if there is an error among the findings.
func (v *View) stopOnError(findings []finding.Finding) {
	v.t.Helper()
	if errs := v.describe(findings, finding.Error); errs != "" {
		v.stop(errs)
	}
}

func (v *View) stop(text string) {
	v.t.Helper()
	v.t.Fatal(v.withFrames(text))
}

// describe writes out the findings of one severity that have not been reported yet.
func (v *View) describe(findings []finding.Finding, severity finding.Severity) string {
	var texts []string
	for _, f := range v.allow.Apply(findings) {
		if f.Severity == severity && !v.reported[f] {
			v.reported[f] = true
			texts = append(texts, fmt.Sprintf("%s %s: %s\n%s", f.Severity, f.ID, f.Text, f.Remedy))
		}
	}
	return strings.Join(texts, "\n")
}

// withFrames adds the last frames to a message, less those that an earlier message has listed.
func (v *View) withFrames(text string) string {
	frames := v.page.Frames()
	first := max(v.shown, len(frames)-mostFrames)
	v.shown = len(frames)
	if first < len(frames) {
		text += fmt.Sprintf("\nFrames %d to %d, by sender:", first+1, len(frames))
	}
	for _, frame := range frames[first:] {
		whole := v.page.Secrets.MaskJSON(string(frame.JSON)) // before the cut, which may split a secret
		line := fmt.Sprintf("%.*s", frameLength, whole)
		if len(line) < len(whole) {
			line += "…"
		}
		text += fmt.Sprintf("\n  %-5s %s", frame.From, line)
	}
	return printable("viewtest: " + v.page.Secrets.Mask(text))
}

// printable escapes what a view or a server could use to control the terminal.
func printable(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		lines[i] = problem.Escape(line)
	}
	return strings.Join(lines, "\n")
}
