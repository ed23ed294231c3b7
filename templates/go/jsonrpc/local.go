// Package jsonrpc is the part of the target go that is the same for every spec: the JSON codec, the
// frames of JSON-RPC, and the host half's dispatch.
package jsonrpc

// These stand in for the tables that are generated from the spec.
var (
	methods map[Method]methodInfo
	unions  unionTable

	_ = decodeResult[Empty] // the generated requests call it
)

// HostHandlers stands in for host_handlers.go.tmpl.
type HostHandlers struct {
	requests      map[Method]requestRoute
	notifications map[Method]notificationRoute
}

func (h *HostHandlers) requestRoute(m Method) requestRoute           { return h.requests[m] }
func (h *HostHandlers) notificationRoute(m Method) notificationRoute { return h.notifications[m] }

// ToolMeta stands in for the spec's type.
type ToolMeta struct {
	URI        *string   `json:"uri,omitzero"`
	Visibility []string  `json:"visibility,omitzero"`
	Extra      RawObject `json:"-"`
}

// These stand in for host_names.go.tmpl.
const toolSettingsKey, toolURIKey, toolFlatURIKey = "settings", "uri", "flatURI"

func hiddenTool() ToolMeta { return ToolMeta{Visibility: []string{}} }
