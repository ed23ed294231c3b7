package preview

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/synapsegen/synapsegen/internal/wire"
)

// A policy is what a resource's metadata entitles its view to.
type policy struct {
	header  string   // Content-Security-Policy
	allow   string   // the iframe's attribute
	refused []string // entries of the metadata that are not sources
}

// source admits nothing that could end a directive or loosen one, as a keyword or a bare * would.
var source = regexp.MustCompile(`^([a-z][a-z0-9+.-]*://)?(\*\.)?[\w\[][\w.:\]-]*(:\*)?(/[\w./~%-]*)?$`)

// policyOf follows the spec's section on CSP. With nothing declared, the view can reach nothing.
func policyOf(names wire.Policy, meta any) policy {
	object, _ := meta.(map[string]any)
	csp, _ := object[names.CSP].(map[string]any)
	p := policy{refused: []string{}}
	sources := func(key string) string {
		list, _ := csp[key].([]any)
		valid := ""
		for _, entry := range list {
			if text, _ := entry.(string); source.MatchString(text) && !strings.HasSuffix(text, ":") {
				valid += " " + text
			} else {
				p.refused = append(p.refused, fmt.Sprint(entry))
			}
		}
		return valid
	}
	static := sources(names.ResourceDomains)
	p.header = strings.Join([]string{
		"default-src 'none'",
		"script-src 'self' 'unsafe-inline'" + static,
		"style-src 'self' 'unsafe-inline'" + static,
		"img-src 'self' data:" + static,
		"media-src 'self' data:" + static,
		"font-src" + cmp.Or(static, " 'none'"),
		"connect-src" + cmp.Or(sources(names.ConnectDomains), " 'none'"),
		"frame-src" + cmp.Or(sources(names.FrameDomains), " 'none'"),
		"base-uri" + cmp.Or(sources(names.BaseURIDomains), " 'self'"),
		"object-src 'none'",
		"form-action 'none'",
	}, "; ")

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
