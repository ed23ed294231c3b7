package view

import (
	"encoding/json"
	"slices"
)

// toolMeta returns the entries of a tool's _meta that bind it to the resource at uri.
func toolMeta(uri string, visibility []ToolVisibility) map[string]any {
	// Some hosts read only the flat key.
	return map[string]any{settingsKey: toolSettings(uri, visibility), flatURIKey: uri}
}

// cspLists returns each list of origins in meta by its key, so a list that is new to the spec is
// checked too.
func cspLists(meta ResourceMeta) (map[string][]string, error) {
	data, err := json.Marshal(meta)
	if err != nil {
		return nil, err
	}
	lists := map[string][]string{}
	for key, list := range memberOf[RawObject](data, cspKey) {
		var origins []string
		if json.Unmarshal(list, &origins) == nil {
			lists[key] = origins
		}
	}
	return lists, nil
}

// acceptsViews reports whether a client's settings for the extension list our MIME type.
func acceptsViews(settings any) bool {
	data, _ := json.Marshal(settings)
	return slices.Contains(memberOf[[]string](data, mimeTypesKey), MIMEType)
}

// memberOf returns one member of a JSON object, or the zero value.
func memberOf[T any](object []byte, key string) (value T) {
	var members RawObject
	if json.Unmarshal(object, &members) == nil {
		_ = json.Unmarshal(members[key], &value)
	}
	return value
}
