// Package wire holds the spec's names for the commands that talk to a server. Package generator
// fills them in from the chosen spec. To add one, give it a field here and a line in its template
// under templates/go/commands.
package wire

// Names are what it takes to list a server's tools.
type Names struct {
	ExtensionID string
	MIMETypes   string // the key, in a client's settings for the extension
	MIMEType    string

	Meta            string // the key of MCP Apps in any _meta
	FlatResourceURI string // the older key, directly in a tool's _meta
	ResourceURI     string
	Entrypoints     string // empty if the spec has none
	Visibility      string
	Model, App      string // the values of Visibility
}

// Policy names the parts of a resource's metadata that say what its view may do. It stands apart
// from Names so that a change here does not stop a command that mounts no view.
type Policy struct {
	ToolMetaType, ResourceMetaType string // the model's names, for the validator
	ToolType, ResultType           string // the same

	Structured, ToolFailed string // of a tool's result

	CSP                                                           string
	ConnectDomains, ResourceDomains, FrameDomains, BaseURIDomains string

	Permissions                                     string
	Camera, Microphone, Geolocation, ClipboardWrite string

	Modes, PreferredMode, Domain string // empty if the spec has none
}
