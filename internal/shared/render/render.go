// Package render defines what the server half's Render adds to a page. The other files are copied into
// the server half, and this one offers the same code to our commands.
package render

import (
	_ "embed" // for Source
	"strings"
)

// Source is page.go, for the generator.
//
//go:embed page.go
var Source string

// DataViewSource is dataview.go, for the generator.
//
//go:embed dataview.go
var DataViewSource string

// DataViewPage returns the page that DataView[any] serves with this script.
func DataViewPage(script string) string { return dataViewPage("{}", script) }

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

// CutClient removes the script that stands where Render puts the client, if there is one.
func CutClient(served string) (page, client string) {
	opening := pageOpening.FindString(served)
	rest, starts := strings.CutPrefix(served[len(opening):], clientStart)
	client, rest, ends := strings.Cut(rest, clientEnd)
	if !starts || !ends {
		return served, ""
	}
	return opening + rest, client
}
