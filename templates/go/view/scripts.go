package view

import _ "embed" // for the scripts

// SynapseUIScript defines window.SynapseUI, the small push-first client. It is safe to paste
// inside a <script> element.
//
//go:embed synapse-ui.iife.js
var SynapseUIScript string

// SynapseScript defines window.Synapse, the client that reaches every message. It is safe to paste
// inside a <script> element.
//
//go:embed synapse.iife.js
var SynapseScript string

// NoScript is the Script of a view whose page brings its own client, so that none is inlined.
const NoScript = "/* no script */"
