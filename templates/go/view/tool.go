package view

import (
	"encoding/json"
	"errors"
	"log"
	"maps"
	"reflect"
	"slices"
)

// ToolMeta returns the _meta that binds a tool to the view. With no visibility, both the model
// and the view may call the tool.
func (ui *SynapseUI) ToolMeta(visibility ...ToolVisibility) map[string]any {
	return toolMeta(ui.currentURI(), visibility)
}

// Bind is [SynapseUI.ToolMeta] for a binding to an SDK: it adds to a copy of the tool's own _meta,
// and remembers the tool for [SynapseUI.MirrorText]. The tool keeps its own settings for the
// extension, including its visibility unless one is given here.
func (ui *SynapseUI) Bind(tool string, own map[string]any, visibility ...ToolVisibility) map[string]any {
	uri := ui.currentURI()
	if ui.views != nil && ui.views.has(tool) { // its copy in text goes by its hints
		uri = withToolQuery(uri, tool)
	} else {
		ui.bound.Store(tool, true)
	}
	meta := map[string]any{}
	maps.Copy(meta, own)
	maps.Copy(meta, toolMeta(uri, visibility))
	if settings := own[settingsKey]; settings != nil {
		merged, err := mergeSettings(settings, meta[settingsKey])
		if err != nil {
			log.Printf("tool %q: its own _meta.%s is not valid: %q", tool, settingsKey, err)
		}
		meta[settingsKey] = merged
	}
	return meta
}

// mergeSettings lays ours over a tool's own settings, which may be of any type that encodes as an
// object. Even with an error, it returns all that could be kept.
func mergeSettings(own, ours any) (any, error) {
	var members RawObject
	if err := errors.Join(recode(own, &members), recode(ours, &members)); err != nil {
		return ours, err
	}
	var merged ToolMeta
	if err := recode(members, &merged); err != nil {
		return members, err // dropping a malformed visibility would show the tool to everyone
	}
	return merged, nil
}

// recode copies a value into another by way of JSON.
func recode(from, to any) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, to)
}

// MirrorText returns the text block that a bound tool's result needs for hosts that strip structured
// content, and where among the blocks to insert it. texts has the text of each block, or "" for one
// of another kind. The text is empty if nothing is needed.
func (ui *SynapseUI) MirrorText(tool string, structured any, texts []string) (text string, at int) {
	if !ui.mirrors(tool) {
		return "", 0
	}
	return mirrorText(jsonOf(structured), texts)
}

// jsonOf returns nil for null, and for a value that has no JSON, which the SDK reports.
func jsonOf(value any) json.RawMessage {
	data, isRaw := value.(json.RawMessage)
	if !isRaw {
		data, _ = json.Marshal(value)
	}
	if len(data) == 0 || string(data) == "null" {
		return nil
	}
	return data
}

func mirrorText(data json.RawMessage, texts []string) (text string, at int) {
	if data == nil {
		return "", 0
	}
	// The clients read the first block that is JSON, so ours must come before any other.
	at = slices.IndexFunc(texts, func(text string) bool { return text == string(data) || json.Valid([]byte(text)) })
	if at < 0 {
		return string(data), len(texts)
	}
	if texts[at] == string(data) {
		return "", 0
	}
	var want, got any
	if json.Unmarshal(data, &want) == nil && json.Unmarshal([]byte(texts[at]), &got) == nil && reflect.DeepEqual(want, got) {
		return "", 0
	}
	return string(data), at
}

func (ui *SynapseUI) mirrors(tool string) bool {
	_, bound := ui.bound.Load(tool)
	return bound && !ui.NoMirror
}
