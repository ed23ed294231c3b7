package dataview

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// listedTool reads a tool from its JSON, which is the same for every SDK and leaves out a hint that was not given.
func listedTool(sdkTool any) (drawing.Tool, error) {
	var read struct {
		Name, Title string
		Annotations struct {
			Title           string
			ReadOnlyHint    bool
			DestructiveHint *bool
		}
		InputSchema, OutputSchema json.RawMessage
		Meta                      map[string]any `json:"_meta"`
	}
	data, err := json.Marshal(sdkTool)
	if err == nil {
		err = json.Unmarshal(data, &read)
	}
	if err != nil {
		return drawing.Tool{}, fmt.Errorf("reading the tool: %w", err)
	}
	if read.Name == "" {
		return drawing.Tool{}, errors.New("the tool is nil or has no name")
	}
	hints := read.Annotations
	settings, _ := read.Meta[settingsKey].(map[string]any)
	visibility, isLimited := settings[visibilityKey].([]any)
	return drawing.Tool{
		Name:         read.Name,
		Title:        cmp.Or(read.Title, hints.Title),
		ReadOnly:     hints.ReadOnlyHint,
		MayDestroy:   !hints.ReadOnlyHint && (hints.DestructiveHint == nil || *hints.DestructiveHint),
		Hidden:       isLimited && !slices.Contains(visibility, any(visibleToViews)),
		InputSchema:  read.InputSchema,
		OutputSchema: read.OutputSchema,
	}, nil
}
