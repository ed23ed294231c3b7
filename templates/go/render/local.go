// Package render is the part of the server half that our commands must match: what Render adds to a
// page, and the CSP that the page is shown under. This file offers that code to them.
package render

import (
	"regexp"
	"strings"
)

// CSPFault says what is wrong with a declared entry, and whether that is only a warning.
func CSPFault(entry string) (fault string, warning bool) { return cspFault(entry) }

// CSPHeader returns the policy for a view that declares these lists.
func CSPHeader(connect, resource, frame, baseURI []string) string {
	return cspHeader(connect, resource, frame, baseURI)
}

// The marks that a page's author can leave for Render.
const (
	DataMarker     = dataMarker
	DataElement    = dataElement
	NoScriptMarker = noScriptMarker
)

// Additions are what Render puts into a page.
type Additions struct {
	Client string // the script, with no tags; empty for none
	Data   string // JSON
}

// To returns the page as Render would serve it.
func (a Additions) To(page string) string { return renderPage(page, a.Client, a.Data) }

// CutAtHead splits a page after its <head> tag. The opening is as Render serves it, and so has that tag.
func CutAtHead(page string) (opening, rest string) { return cutAtHead(page) }

// DeclinesClient reports whether Render leaves a page without a client.
func DeclinesClient(page string) bool { return declinesClient(page) }

var dataInElement = regexp.MustCompile(`(?s)<script[^>]*\bid=["']?synapse-ui-data\b[^>]*>(.*?)</script>`)

// AdditionsTo returns what Render has added to a page. exact is false if served differs from the page in more than that.
func AdditionsTo(page, served string) (a Additions, exact bool) {
	if a.Data, exact = dataIn(page, served); exact { // what looks like a client may be the author's script
		return a, true
	}
	opening := pageOpening.FindString(served)
	if rest, ok := strings.CutPrefix(served[len(opening):], clientStart+"// Code generated"); ok {
		a.Client, rest, _ = strings.Cut("// Code generated"+rest, clientEnd)
		served = opening + rest
	}
	if a.Data, exact = dataIn(page, served); !exact {
		if match := dataInElement.FindStringSubmatch(served); match != nil {
			a.Data = match[1]
		}
	}
	return a, exact
}

// dataIn returns what stands for each marker of page in baked, if they differ in nothing else.
func dataIn(page, baked string) (data string, ok bool) {
	start, markers := strings.Index(page, dataMarker), strings.Count(page, dataMarker)
	if markers == 0 {
		return "null", page == baked
	}
	end := start + len(dataMarker) + (len(baked)-len(page))/markers
	if end < start || end > len(baked) || strings.ReplaceAll(page, dataMarker, baked[start:end]) != baked {
		return "null", false
	}
	return baked[start:end], true
}
