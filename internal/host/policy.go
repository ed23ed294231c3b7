package host

import (
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
	"github.com/synapsegen/synapsegen/templates/go/render"
)

// A policy is what a resource's metadata entitles its view to.
type policy struct {
	header   string   // Content-Security-Policy
	allow    string   // the iframe's attribute
	withheld []string // the permissions that the view asks for in vain
}

// policyOf follows the spec's section on CSP, except where the profile departs from it. With nothing
// declared, the view can reach nothing.
func policyOf(names wire.Policy, meta any, p profile.Profile) policy {
	frames, bases := cspEntries(names, meta, names.FrameDomains), cspEntries(names, meta, names.BaseURIDomains)
	if !profile.Frames.In(p) {
		frames = nil
	}
	if !profile.BaseURI.In(p) {
		bases = nil
	}
	header := render.CSPHeader(cspEntries(names, meta, names.ConnectDomains), cspEntries(names, meta, names.ResourceDomains), frames, bases)
	if profile.Eval.In(p) {
		header = strings.Replace(header, "script-src", "script-src 'unsafe-eval'", 1)
	}
	if profile.BlobWorkers.In(p) {
		header += "; worker-src 'self' blob:"
	}

	// Each of the spec's keys, with the browser's name for the feature.
	features := [][2]string{
		{names.Camera, "camera"}, {names.Microphone, "microphone"}, {names.Geolocation, "geolocation"}, {names.ClipboardWrite, "clipboard-write"},
	}
	var allowed, withheld []string
	for _, feature := range features {
		if _, asked := wire.Member(meta, names.Permissions, feature[0]).(map[string]any); !asked {
			continue
		}
		if slices.Contains(profile.Grants.In(p), feature[1]) {
			allowed = append(allowed, feature[1])
		} else {
			withheld = append(withheld, feature[0])
		}
	}
	return policy{header, strings.Join(allowed, "; "), withheld}
}

// cspEntries returns the strings in one list of a resource's CSP.
func cspEntries(names wire.Policy, meta any, key string) (texts []string) {
	entries, _ := wire.Member(meta, names.CSP, key).([]any)
	for _, entry := range entries {
		if text, ok := entry.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}
