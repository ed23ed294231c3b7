// Package view is the server half: SynapseUI, and its binding to each SDK.
package view

import (
	"encoding/json"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
	"github.com/synapsegen/synapsegen/templates/go/render"
)

// These stand in for the constants and the types that are generated from the spec.
const (
	MIMEType    = "text/html"
	ExtensionID = "extension"
)

//nolint:revive // the generated ones have the comments
type (
	RawObject      = map[string]json.RawMessage
	ToolVisibility string
	ResourceCSP    map[string][]string
	ResourceMeta   map[string]any
	ToolMeta       map[string]any
)

// These stand in for names.go.tmpl and csp_names.go.tmpl.
const (
	settingsKey, flatURIKey               = "settings", "flatURI"
	cspKey, domainKey, mimeTypesKey       = "csp", "domain", "mimeTypes"
	connectDomainsKey, resourceDomainsKey = "connect", "resource"
	frameDomainsKey, baseURIDomainsKey    = "frame", "baseURI"
)

func toolSettings(uri string, visibility []ToolVisibility) ToolMeta {
	return ToolMeta{"uri": uri, "visibility": visibility}
}

// These stand in for the package dataview.
const viewURIKey, visibilityKey, visibleToViews, drawToolKey = "uri", "visibility", "views", "draws"

type (
	dataViewState struct {
		builtInPage
		err error
	}
	viewOpener struct{}
)

var (
	listedTool     func(sdkTool any) (drawing.Tool, error)
	viewOpenerOf   func(drawing.Tool) viewOpener
	withViewOpener func(own map[string]any, tool drawing.Tool, structured any) map[string]any
	viewPage       func(layout string) string
)

// The output has these from the files of render.
const dataMarker, dataElement = render.DataMarker, render.DataElement

var cspFault, cspHeader = render.CSPFault, render.CSPHeader

func renderPage(page, client, data string) string {
	return render.Additions{Client: client, Data: data}.To(page)
}
