package submission

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

const (
	maxName   = 64  // characters
	maxHeight = 500 // CSS pixels
	minTarget = 44  // CSS pixels, which are a phone's points
)

var (
	claudeCriteria  = source{"claude.com/docs/connectors/building/review-criteria", "2026-12-29", true}
	claudeEndpoint  = source{"claude.com/docs/connectors/building, the pages submission and authentication", "2026-12-29", true}
	claudeChecklist = source{"anthropics/claude-plugins-official, build-mcp-app/references/directory-checklist.md", "2026-12-29", false}

	secretName = regexp.MustCompile(`(?i)token|secret|password|key$|^auth$|authorization`)
)

// The rule on a view's domain is the profile's, since Claude holds every server to it.
var claude = &Directory{
	Name: "claude", Title: "Claude",
	endpoint: []rule[*url.URL]{
		{text: "The server's URL is https.", remedy: "Serve it over TLS.", source: claudeEndpoint, fault: notHTTPS},
		{
			text: "The server's URL holds no token.", remedy: "Use OAuth, or no authentication.", source: claudeEndpoint, likely: true,
			fault: func(u *url.URL) string {
				keys := slices.DeleteFunc(slices.Sorted(maps.Keys(u.Query())), func(key string) bool { return !secretName.MatchString(key) })
				return listing("The URL's query seems to hold a secret", keys)
			},
		},
	},
	tools: []rule[wire.Tool]{
		{
			text: "Every tool has a title.", remedy: "Set Title in go-sdk, or use mcp.WithTitleAnnotation in mcp-go.", source: claudeCriteria,
			fault: func(t wire.Tool) string {
				return when(isBlank(wire.Member(t.Definition, "title")) && isBlank(annotation(t, "title")), "The tool has no title.")
			},
		},
		{text: "Every tool has a description.", remedy: "Say what it does, and when to use it.", source: claudeCriteria, fault: lacksDescription},
		{
			text: "Every tool has readOnlyHint: true, or a destructiveHint.", source: claudeCriteria,
			remedy: "Set one in its annotations. In go-sdk, DestructiveHint is a pointer, and nil leaves it out.",
			fault: func(t wire.Tool) string {
				silent := annotation(t, "readOnlyHint") != true && annotation(t, "destructiveHint") == nil
				return when(silent, "The tool does not say whether it changes anything.")
			},
		},
		{
			text: fmt.Sprintf("A tool's name has at most %d characters.", maxName), remedy: "Shorten it.", source: claudeCriteria,
			fault: func(t wire.Tool) string {
				length := utf8.RuneCountInString(t.Name)
				return when(length > maxName, "The tool's name has %d characters.", length)
			},
		},
	},
	measurements: []rule[Measurement]{
		{
			text: fmt.Sprintf("An inline view is at most %d px high.", maxHeight), source: claudeChecklist,
			remedy: "Show less inline, and offer the rest in fullscreen or a page at a time.",
			fault:  func(l Measurement) string { return when(l.Height > maxHeight, "The view is %d px high.", l.Height) },
		},
		{
			text: "An inline view has no nested scrolling.", source: claudeChecklist,
			remedy: "Let the content set the height, and scroll only in fullscreen.",
			fault:  func(l Measurement) string { return listing("Content scrolls up and down inside the view", l.Scrollers) },
		},
		{
			text: "A view's background is transparent.", source: claudeChecklist,
			remedy: "Give html and body no background. Colour a box inside them instead.",
			fault:  func(l Measurement) string { return listing("The page has a background", l.Backgrounds) },
		},
		{
			text: fmt.Sprintf("Touch targets are at least %d pt.", minTarget), source: claudeChecklist, likely: true,
			remedy: fmt.Sprintf("Give each a min-width and a min-height of %dpx. ", minTarget) +
				"They were measured with a mouse, so a rule for (pointer: coarse) was not applied.",
			fault: func(l Measurement) string { return listing("Controls are small", l.Small) },
		},
		{
			text: "Text has the contrast of WCAG AA in both themes.", source: claudeChecklist, likely: true,
			remedy: "Reach 4.5:1, or 3:1 for large text. The style variables had this host's values, and Claude's differ.",
			fault:  func(l Measurement) string { return listing("Text is faint in the "+l.Theme+" theme", l.Faint) },
		},
	},
	unchecked: []string{
		"That the titles, descriptions and hints are true.",
		"That the server uses OAuth or no authentication, and no fixed token.",
		"The view after a click, with other results or on a phone, and text on pictures.",
		"Your screenshots, which must be at least 1,000 px wide.",
		"The directory's policies, and any rule that is newer than these sources.",
	},
}
