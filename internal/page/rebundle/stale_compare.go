package rebundle

import (
	"regexp"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/render"
)

// isRendered reports whether served is html, with no more than a client and data added.
func isRendered(served, html string) bool {
	bare, _ := render.CutClient(served)
	return slices.ContainsFunc(fingerprintsOf(html), func(f *fingerprint) bool {
		_, withClient := f.dataIn(bare)
		_, without := f.dataIn(served)
		return withClient || without
	})
}

var (
	// placeholder matches what a server may fill in.
	placeholder = regexp.MustCompile(`/\*__\w+__\*/|<!--__\w+__-->|__[A-Z]\w*__|\{\{[^{}]*\}\}|%[A-Z_]{3,}%`)
	codeElement = regexp.MustCompile(`(?is)<script\b[^>]*>(.*?)</script>|<style\b[^>]*>(.*?)</style>`)
	tagEdge     = regexp.MustCompile(`[<>]`)
)

// isExtended reports whether served is html with markup added, or with its placeholders filled in.
func isExtended(served, html string) bool {
	markup := placeholder.ReplaceAllString(codeElement.ReplaceAllString(html, "<>"), "<>")
	return hasCodeOf(served, html) && hasInOrder(served, tagEdge.Split(markup, -1))
}

// hasCodeOf reports whether served has the scripts and the styles of html.
func hasCodeOf(served, html string) bool {
	var parts []string
	for _, match := range codeElement.FindAllStringSubmatch(html, -1) {
		parts = append(parts, placeholder.Split(">"+match[1]+match[2]+"</", -1)...)
	}
	return hasInOrder(served, parts)
}

func hasInOrder(text string, parts []string) bool {
	for _, part := range parts {
		var found bool
		if _, text, found = strings.Cut(text, part); !found {
			return false
		}
	}
	return true
}

// likeness is 0 at most, less one for each stretch between the tags of html that served lacks.
func likeness(served, html string) (n int) {
	has := map[string]bool{}
	for _, part := range tagEdge.Split(served, -1) {
		has[part] = true
	}
	for _, part := range tagEdge.Split(html, -1) {
		if !has[part] {
			n--
		}
	}
	return n
}
