package probe

import (
	"reflect"
	"slices"
	"testing"

	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/viewtest"
)

// unknownAfterClicks are the facts that no trial settles in our host.
var unknownAfterClicks = []string{"partialInput", "sandboxDownloads", "logging", "teardownRequest", "toolCancelled", "pageLimit", "domainSuffix"}

// trials are named after the facts that they measure.
var trials = []string{"message", "modelContext", "links", "download", "sampling", "popups", "pointerLock", "resultLimit", "teardown"}

// played returns what our host really does under a profile.
func played(p profile.Profile) profile.Values {
	values := p.Recording.Played()
	if profile.Width.In(p) == 0 {
		values["width"] = 720 // a view with any width still gets one
	}
	// All profiles share one connection to the server, which declares the extension and reads every page.
	values["declaresExtension"], values["allPages"] = true, true
	return values
}

func wantProfile(t *testing.T, out string, p profile.Profile, unknown ...string) {
	t.Helper()
	if profile.Sparse.In(p) {
		unknown = append(unknown, "advertises", "toolInfo")
	}
	r, want := recorded(t, out), played(p)
	for _, fact := range profile.Table {
		got, measured := r.Measured[fact.Name]
		switch {
		case measured == slices.Contains(unknown, fact.Name) || measured == slices.Contains(r.Unknown, fact.Name):
			t.Errorf("%s: measured is %t, and the file's unknown facts are %v", fact.Name, measured, r.Unknown)
		case measured && !reflect.DeepEqual(got, want[fact.Name]):
			t.Errorf("%s: recorded %v, and the profile has %v", fact.Name, got, want[fact.Name])
		}
	}
}

// tryAll ends with a remount, which must lose nothing.
func tryAll(view *viewtest.View, p profile.Profile) {
	for _, trial := range append([]string{"modes"}, trials...) {
		view.Click("#try-" + trial)
		if trial == "message" && profile.Message.In(p) != "none" {
			view.Click("#answer-" + profile.Message.In(p))
		}
		view.Text("#try-" + trial + "[data-state=done]")
	}
	view.Remount()
	view.Text("body[data-measured]")
}

// Open waits as check does, so the file must be whole when it returns.
func TestRoundTrip(t *testing.T) {
	testkit.Long(t)
	for _, p := range profile.BuiltIn() {
		t.Run(p.Name, func(t *testing.T) {
			t.Parallel()
			url, out := serve(t)
			view := viewtest.Open(t, viewtest.URL(url), toolName, nil, viewtest.Host(p.Name))
			unknown := slices.Concat(unknownAfterClicks, trials)
			if !profile.Sparse.In(p) { // the context of a sparse handshake follows as a change
				unknown = append(unknown, "contextChanges")
			}
			wantProfile(t, out, p, unknown...)

			// Between them, these two have most answers to each trial.
			if p.Name == "claude" || p.Name == "vscode" {
				tryAll(view, p)
				unknown = slices.Clone(unknownAfterClicks)
				if len(profile.Modes.In(p)) == 1 {
					unknown = append(unknown, "contextChanges")
				}
				wantProfile(t, out, p, unknown...)
			}
			if slices.Contains([]string{"harsh", "claude", "vscode"}, p.Name) {
				wantSameFindings(t, out, p.Name)
			}
		})
	}
}
