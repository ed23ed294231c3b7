// Package protocol holds the words in which every stage speaks of a message.
package protocol

// A Direction says who sends a message to whom. It is empty if that is unknown.
type Direction string

// The directions.
const (
	ViewToHost    Direction = "view-to-host"
	HostToView    Direction = "host-to-view"
	Both          Direction = "both"
	SandboxToHost Direction = "sandbox-to-host"
	HostToSandbox Direction = "host-to-sandbox"
)

// Allows reports whether a message of direction d may travel one way between view and host.
func (d Direction) Allows(way Direction) bool { return d == way || d == Both || d == "" }

// A Phase places a message in the handshake. It is empty for those that must follow it.
type Phase string

// The phases.
const (
	Initialize  Phase = "initialize"
	Initialized Phase = "initialized"
	AnyPhase    Phase = "any"
)
