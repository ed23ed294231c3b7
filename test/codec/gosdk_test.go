package codec

import (
	"encoding/json"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/out/mcpapps"
)

func marshalled(t *testing.T, v any) string {
	t.Helper()
	text, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestResultsOfGoSDKWithNilListsRoundTrip(t *testing.T) {
	roundTrip[mcpapps.CallToolResult](t, marshalled(t, &mcp.CallToolResult{StructuredContent: map[string]int{"pips": 3}}))
	roundTrip[mcpapps.ReadResourceResult](t, marshalled(t, &mcp.ReadResourceResult{}))
	roundTrip[mcpapps.ListToolsResult](t, marshalled(t, &mcp.ListToolsResult{}))
	roundTrip[mcpapps.ListResourcesResult](t, marshalled(t, &mcp.ListResourcesResult{}))
	roundTrip[mcpapps.ListResourceTemplatesResult](t, marshalled(t, &mcp.ListResourceTemplatesResult{}))
	roundTrip[mcpapps.ListPromptsResult](t, marshalled(t, &mcp.ListPromptsResult{}))
}

func TestANullListCanBeReplaced(t *testing.T) {
	var result mcpapps.CallToolResult
	if err := json.Unmarshal([]byte(`{"content":null}`), &result); err != nil || result.Content != nil {
		t.Fatalf("got %v (%v)", result.Content, err)
	}
	result.Content = []mcpapps.ContentBlock{}
	if got := marshalled(t, result); got != `{"content":[]}` {
		t.Errorf("got %s", got)
	}
}

func TestOtherListsRefuseNull(t *testing.T) {
	err := json.Unmarshal([]byte(`{"role":"user","content":null}`), new(mcpapps.MessageParams))
	if err == nil || err.Error() != "content: want an array, got null" {
		t.Errorf("got %v", err)
	}
}
