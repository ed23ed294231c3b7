package render

import (
	"regexp"
	"slices"
	"strings"
)

const (
	dataMarker     = "/*__SYNAPSE_DATA__*/"
	dataElement    = `<script type="application/json" id="synapse-ui-data">` + dataMarker + `</script>`
	noScriptMarker = "<!--__SYNAPSE_NO_SCRIPT__-->"

	// Browsers look for a charset only in the first 1,024 bytes, and the client pushes the page's own
	// past them. No line break is added, so that only the script's own lines shift the page's.
	clientStart = `<meta charset="utf-8"><script>`
	clientEnd   = "</script>"

	// htmlPreamble is one thing that opens no element: white space, a comment, an XML declaration
	// or a doctype.
	htmlPreamble = `\s+|<!--(?:-?>|.*?--!?>)|<\?[^>]*>|<!-?(?:[^->][^>]*)?>`
	// htmlTagEnd is what follows a tag's name. A quote counts only at the start of a value.
	htmlTagEnd = `(?:[\s/](?:=\s*(?:"[^"]*"|'[^']*'|[^\s>]*)|[^>])*)?>`
)

var (
	// pageOpening matches the start of a page up to its <head> tag, or as much of that as the page
	// has. Whatever comes next, a script here runs first, and the page parses as it would without it.
	pageOpening = regexp.MustCompile(`(?is)^((?:` + htmlPreamble + `)*)` +
		`(?:<html` + htmlTagEnd + `(?:` + htmlPreamble + `)*)?` +
		`(<head` + htmlTagEnd + `)?`)
	likeHead     = regexp.MustCompile(`(?i)<(head)`)
	preamblePart = regexp.MustCompile(`(?s)` + htmlPreamble)
)

// renderPage puts data, which is JSON, at each marker. It adds the client at the start of the head,
// unless that is empty or the page declines one.
func renderPage(page, client, data string) string {
	bake := strings.NewReplacer(dataMarker, data).Replace
	opening, rest := cutAtHead(page)
	if client == "" || declinesClient(page) {
		return bake(opening + rest)
	}
	return bake(opening) + clientStart + client + clientEnd + bake(rest)
}

// cutAtHead splits a page after its <head> tag, which it adds if the page leaves it out. VS Code puts
// its script after the first "<head" and the next ">", so any that would mislead it are escaped.
func cutAtHead(page string) (opening, rest string) {
	match := pageOpening.FindStringSubmatch(page)
	before, head := strings.TrimSuffix(match[0], match[2]), "<head"
	if match[2] != "" {
		head = strings.ReplaceAll(strings.TrimSuffix(match[2], ">"), ">", "&gt;")
	}
	return likeHead.ReplaceAllString(before, "&lt;$1") + head + ">", page[len(match[0]):]
}

// declinesClient reports whether the marker is among the comments that a page starts with.
func declinesClient(page string) bool {
	preamble := pageOpening.FindStringSubmatch(page)[1]
	return slices.Contains(preamblePart.FindAllString(preamble, -1), noScriptMarker)
}
