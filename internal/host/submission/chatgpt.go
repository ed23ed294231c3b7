package submission

import (
	"net"
	"net/url"
	"regexp"
	"slices"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// ChatGPT's own keys in a resource's _meta.
const (
	widgetDomain = "openai/widgetDomain"
	widgetCSP    = "openai/widgetCSP"
)

var (
	chatGPTGuidelines = source{"developers.openai.com/plugins, the pages plugin-guidelines and deploy/submission-errors", "2026-12-29", true}
	chatGPTReview     = source{"developers.openai.com/plugins, the pages deploy/app-review and reference", "2026-12-29", true}
	chatGPTRefusal    = source{"a refusal that is reported in Teamwork/mcp#416", "2026-12-31", true}

	httpsOrigin = regexp.MustCompile(`^https://[^/?#@*\s]+/?$`)
	privateName = regexp.MustCompile(`(?i)^[^.:]+$|\.(local|internal|home\.arpa)$`)
)

var chatGPT = &Directory{
	Name: "chatgpt", Title: "ChatGPT",
	endpoint: []rule[*url.URL]{
		{text: "The server is public, at an https URL.", remedy: "Serve it over TLS.", source: chatGPTReview, fault: notHTTPS},
		{
			text: "The server is public.", remedy: "Deploy it under a name that anyone can reach.", source: chatGPTReview,
			fault: func(u *url.URL) string {
				ip := net.ParseIP(u.Hostname())
				private := ip.IsPrivate() || ip.IsLinkLocalUnicast() || privateName.MatchString(u.Hostname())
				return when(private, "%s is on a private network.", u.Hostname())
			},
		},
	},
	tools: []rule[wire.Tool]{
		{
			text: "Every tool states readOnlyHint, destructiveHint and openWorldHint.", source: chatGPTGuidelines,
			remedy: "Set each to true or false. In go-sdk, DestructiveHint and OpenWorldHint are pointers, and nil leaves them out.",
			fault: func(t wire.Tool) string {
				hints := []string{"readOnlyHint", "destructiveHint", "openWorldHint"}
				return listing("The tool's annotations lack", slices.DeleteFunc(hints, func(key string) bool { return annotation(t, key) != nil }))
			},
		},
		{
			text:   "Every tool has a description.",
			remedy: "Say what it does, and when to use it.",
			source: chatGPTGuidelines,
			fault:  lacksDescription,
		},
	},
	views: []rule[view]{
		{
			text: "A view declares a CSP that covers what it fetches.", source: chatGPTReview,
			remedy: "Declare one, even if it is empty. In Go, set the view's Meta.CSP, or its ChatGPTDomain.",
			fault: func(v view) string {
				return when(wire.Member(v.Meta, v.names.CSP) == nil && wire.Member(v.AllMeta, widgetCSP) == nil, "The view declares no CSP.")
			},
		},
		{
			text: "The lists in " + widgetCSP + " are named in snake_case.", source: chatGPTRefusal,
			remedy: "Name them connect_domains, resource_domains and frame_domains there. Only the spec's own CSP is in camelCase.",
			fault: func(v view) string {
				lists := []string{v.names.ConnectDomains, v.names.ResourceDomains, v.names.FrameDomains}
				absent := func(key string) bool { return wire.Member(v.AllMeta, widgetCSP, key) == nil }
				return listing("The view's "+widgetCSP+" has", slices.DeleteFunc(lists, absent))
			},
		},
		{
			text: "A view declares an https origin of its own.", source: chatGPTReview,
			remedy: `Put one in _meta["` + widgetDomain + `"], which other hosts ignore. In Go, that is the view's ChatGPTDomain.`,
			fault: func(v view) string {
				declared := wire.Member(v.AllMeta, widgetDomain)
				if declared == nil {
					declared = wire.Member(v.Meta, v.names.Domain)
				}
				if declared == nil {
					return "The view declares no domain."
				}
				origin, _ := declared.(string)
				return when(!httpsOrigin.MatchString(origin), "The view's domain is %s.", jsonfile.Encode(declared))
			},
		},
		{
			text: "Each origin that a view frames needs an explanation.", source: chatGPTReview, likely: true,
			remedy: "Do without the frames, or explain each in your submission.",
			fault: func(v view) string {
				standard, _ := wire.Member(v.Meta, v.names.CSP, v.names.FrameDomains).([]any)
				own, _ := wire.Member(v.AllMeta, widgetCSP, "frame_domains").([]any)
				var origins []string
				for _, origin := range slices.Concat(standard, own) {
					origins = append(origins, string(jsonfile.Encode(origin)))
				}
				slices.Sort(origins)
				return listing("The view may frame", slices.Compact(origins))
			},
		},
	},
	unchecked: []string{
		"That the descriptions and hints are true.",
		"That the view's domain is yours, and that no other plugin uses it.",
		"That the CSP covers what the view fetches after a click, or with other results.",
		"The directory's policies, and any rule that is newer than these sources.",
	},
}
