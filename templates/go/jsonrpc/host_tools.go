package jsonrpc

import (
	"encoding/json"
	"maps"
)

// ToolMetaOf reads what a tool's _meta says about its view and its visibility. It takes an SDK's
// map or a [RawObject], and falls back to the flat key for the URI. Null counts as absent.
//
// With an error comes a value that is visible to no one.
func ToolMetaOf[M ~map[string]V, V any](meta M) (ToolMeta, error) {
	tool, err := decodeToolMeta(meta[toolSettingsKey], meta[toolFlatURIKey])
	if err != nil {
		return hiddenTool(), within(toolSettingsKey, err)
	}
	return tool, nil
}

func decodeToolMeta(nested, flatURI any) (tool ToolMeta, err error) {
	data, err := json.Marshal(nested)
	if err != nil {
		return tool, err
	}
	members := RawObject{}
	if string(data) != "null" {
		if err := Unmarshal(data, &members); err != nil {
			return tool, err
		}
	}
	if uri := members[toolURIKey]; uri == nil || string(uri) == "null" {
		if members[toolURIKey], err = json.Marshal(flatURI); err != nil {
			return tool, err
		}
	}
	maps.DeleteFunc(members, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
	if data, err = json.Marshal(members); err == nil {
		err = Unmarshal(data, &tool)
	}
	return tool, err
}
