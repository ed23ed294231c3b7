// Package templates embeds the hand-written part of the output: the clients and the server half.
package templates

import "embed"

// FS holds the folders go, ts, iife and dataview.
//
//go:embed go ts iife dataview
var FS embed.FS
