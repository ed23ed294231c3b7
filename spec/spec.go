// Package spec embeds the built-in specs, one folder for each protocol version.
package spec

import "embed"

// FS holds the folders.
//
//go:embed 20*
var FS embed.FS
