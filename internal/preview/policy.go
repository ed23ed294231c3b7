package preview

import (
	"fmt"
	"strings"

	"github.com/synapsegen/synapsegen/internal/fixed"
	"github.com/synapsegen/synapsegen/internal/wire"
)

// A policy is what a resource's metadata entitles its view to.
type policy struct {
	header string // Content-Security-Policy
	allow  string // the iframe's attribute
	faults []cspFault
}

// A cspFault is an entry of the metadata that the header leaves out.
type cspFault struct {
	Text    string `json:"text"`
	Warning bool   `json:"warning"` // the server half accepts the entry, but browsers ignore it
}

// policyOf follows the spec's section on CSP. With nothing declared, the view can reach nothing.
func policyOf(names wire.Policy, meta any) policy {
	object, _ := meta.(map[string]any)
	csp, _ := object[names.CSP].(map[string]any)
	p := policy{faults: []cspFault{}}
	entries := func(key string) (texts []string) {
		list, isList := csp[key].([]any)
		if !isList && csp[key] != nil {
			p.faults = append(p.faults, cspFault{Text: fmt.Sprintf("The CSP's %s is not a list.", key)})
		}
		for _, entry := range list {
			text, _ := entry.(string)
			if fault, warning := fixed.CSPFault(text); fault != "" {
				p.faults = append(p.faults, cspFault{fmt.Sprintf("%q in the CSP's %s %s.", fmt.Sprint(entry), key, fault), warning})
			}
			texts = append(texts, text)
		}
		return texts
	}
	p.header = fixed.CSPHeader(entries(names.ConnectDomains), entries(names.ResourceDomains), entries(names.FrameDomains), entries(names.BaseURIDomains))

	permissions, _ := object[names.Permissions].(map[string]any)
	// Each of the spec's keys, with the browser's name for the feature.
	features := [][2]string{{names.Camera, "camera"}, {names.Microphone, "microphone"}, {names.Geolocation, "geolocation"}, {names.ClipboardWrite, "clipboard-write"}}
	var allowed []string
	for _, feature := range features {
		if permissions[feature[0]] != nil {
			allowed = append(allowed, feature[1])
		}
	}
	p.allow = strings.Join(allowed, "; ")
	return p
}
