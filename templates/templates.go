// Package templates embeds the hand-written part of the output: the clients, and the Go.
//
// The packages under go are real, so that they compile and have tests. The generator copies their files into the
// user's one package, so those may need no more than Go 1.24. What a file uses from another of them or from the spec
// has a stand-in in its package's local.go, which is never copied. The exceptions are the packages that a target
// copies whole, such as ui: they stay packages, and may be imported.
package templates

import "embed"

// FS holds the folders go, ts, iife and dataview.
//
//go:embed go ts iife dataview
var FS embed.FS
