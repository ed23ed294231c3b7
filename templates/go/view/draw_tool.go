package view

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// The draw tool gives the page a drawing that a host has stripped from a result, or that was too large for it.
const (
	drawToolTitle       = "Draw a result"
	drawToolDescription = "Lays out a tool's result for this server's view. It reads and changes nothing, and is of no use to a model."
	drawToolSchema      = `{"type":"object","required":["tool","arguments"],"properties":{` +
		`"tool":{"type":"string","description":"The tool that the result came from."},` +
		`"arguments":{"type":"string","description":"The arguments of that call, as JSON."},` +
		`"structured":{"type":"string","description":"The result's structured content, as JSON."},` +
		`"texts":{"type":"array","items":{"type":"string"},"description":"The result's text blocks."}}}`

	maxDrawRequest = 16 << 20
)

// drawToolName differs for each URI, so that a server can have several sets of views.
func (v *viewSet) drawToolName() string {
	sum := sha256.Sum256([]byte(v.view.URI))
	return fmt.Sprintf("draw_view_%x", sum[:4])
}

func drawToolMeta() map[string]any {
	return map[string]any{settingsKey: map[string]any{visibilityKey: []string{visibleToViews}}, drawToolKey: true}
}

// answerDraw returns the JSON of a drawing. It never runs the tool, since that would pass by the server's own checks.
func (v *viewSet) answerDraw(arguments json.RawMessage, list func() (toolListing, error)) (string, error) {
	if len(arguments) > maxDrawRequest {
		return "", fmt.Errorf("the result is too large to draw: the limit is %d MiB", maxDrawRequest>>20)
	}
	var request struct {
		Tool, Arguments, Structured string
		Texts                       []string
	}
	if err := json.Unmarshal(arguments, &request); err != nil {
		return "", fmt.Errorf("the arguments do not fit this tool's schema: %w", err)
	}
	listing, err := list()
	if err != nil {
		return "", err
	}
	tool, isListed := listing.find(request.Tool)
	if !isListed || !v.has(request.Tool) {
		return "", fmt.Errorf("this view has no tool %.128q", request.Tool)
	}
	opener := viewOpenerOf(tool)
	answer := sentDrawing{Tool: &opener}
	if draw := v.draws[tool.Name]; draw != nil {
		answer.Drawing = draw(drawing.Source{
			Tool: tool.Name, Arguments: jsonOf(json.RawMessage(request.Arguments)), Structured: jsonOf(json.RawMessage(request.Structured)),
			Texts: request.Texts, Listed: listing.find,
		})
	}
	data, err := json.Marshal(answer)
	return string(data), err
}
