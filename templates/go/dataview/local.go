// Package dataview is the target dataview. It turns Go types and actions into the layout that the data
// view's page reads. Its unexported names have "view" in them, to keep clear of the rest of the output.
package dataview

// SynapseUI stands in for that of the package view.
type SynapseUI struct {
	URI, HTML, Script string

	builtIn interface {
		check(data any) error
		noteTool(tool any)
		resultMeta(tool string, own map[string]any, structured any) map[string]any
	}
}

// NoScript stands in for that of the package view.
const NoScript = "no script"

// These stand in for names.go.tmpl, here and in the package view.
const settingsKey, visibilityKey, visibleToViews = "settings", "visibility", "views"

// DrawToolKey lets our own commands tell a draw tool from the user's.
const DrawToolKey = drawToolKey

// Page returns the page that DataView[any] serves with this script, for our own commands.
func Page(script string) string { return dataViewPage("{}", script) }
