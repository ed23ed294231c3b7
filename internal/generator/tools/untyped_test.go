package tools

import (
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

func TestUntypedToolsShareOneNote(t *testing.T) {
	list := []wire.Tool{{Name: "plain"}, {Name: "typed", ResourceURI: "ui://v", OutputSchema: map[string]any{}}}
	if notes := Untyped(list, ""); notes != nil {
		t.Errorf("no view lacks a type, but got: %v", notes)
	}
	for _, name := range strings.Fields("e d c b a") {
		list = append(list, wire.Tool{Name: name, ResourceURI: "ui://v"})
	}
	testkit.WantAll(t, Untyped(list[:3], ""), "e has no output schema", "With go-sdk", "With mcp-go")
	notes := Untyped(list, "mcp-go")
	testkit.WantAll(t, notes, "a, b, c and 2 more have", "unknown", "WithOutputSchema")
	if len(notes) != 1 || strings.Contains(notes.Error(), "go-sdk") {
		t.Errorf("want one note for mcp-go alone, got: %v", notes)
	}
}
