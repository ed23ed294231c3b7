// Package templates embeds the hand-written part of the output: the clients and the server half.
package templates

import "embed"

// FS holds the folders go, ts and iife.
//
//go:embed go ts iife
var FS embed.FS
