// Package golayout turns Go types and actions into the layout that the data view's page reads. The
// other files are copied into the target dataview, so they use only the standard library of Go 1.24,
// and their unexported names start with "view" to keep clear of the rest of that package.
package golayout

import "embed"

// Source holds the files to copy.
//
//go:embed action.go form.go layout.go tags.go keys.go tool.go any_tool.go
var Source embed.FS
