package main

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/test/servers/gosdk/mcpapps"
)

func TestConfirmationFollowsTheHints(t *testing.T) {
	for hints, want := range map[*mcp.ToolAnnotations]bool{
		nil:                                   true,
		{Title: "No hint"}:                    true,
		{DestructiveHint: mcpapps.Ptr(true)}:  true,
		{DestructiveHint: mcpapps.Ptr(false)}: false,
		{ReadOnlyHint: true}:                  false,
	} {
		action := mcpapps.Action("Do", &mcp.Tool{Name: "do", Annotations: hints}, func(*any, *struct{}) []mcpapps.Argument { return nil })
		r, err := mcpapps.DataView[any]("ui://app/data.html", action).Resource()
		if got := strings.Contains(r.Text, `"confirm":true`); err != nil || got != want {
			t.Errorf("%+v: got %t (%v)", hints, got, err)
		}
	}
}

func TestRegisterReportsABadTag(t *testing.T) {
	type row struct {
		Cost int `view:"money"`
	}
	err := mcpapps.DataView[[]row]("ui://app/data.html").Register(newServer())
	if err == nil || !strings.Contains(err.Error(), `main.row.Cost: the view tag "money" is unknown`) {
		t.Errorf("got %v", err)
	}
}

func TestNothingReplacesTheLayout(t *testing.T) {
	const label = `</script><!--/*__SYNAPSE_DATA__*/\/*`
	action := mcpapps.Action(label, &mcp.Tool{Name: "do"}, func(*any, *struct{}) []mcpapps.Argument { return nil })
	view := mcpapps.DataView[any]("ui://app/data.html", action)
	page, err := view.Render(nil)
	_, rest, _ := strings.Cut(page, `id="synapse-ui-data">`)
	baked, _, _ := strings.Cut(rest, "</script>")
	var layout struct{ Actions []struct{ Label string } }
	if err != nil || json.Unmarshal([]byte(baked), &layout) != nil || layout.Actions[0].Label != label {
		t.Errorf("got %s (%v)", baked, err)
	}
	if _, err := view.Render(1); err == nil || !strings.Contains(err.Error(), "no data can be baked in") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyADataViewsResultsNameTheirTool(t *testing.T) {
	server := newServer()
	data, custom := mcpapps.DataView[any]("ui://app/data.html"), &mcpapps.SynapseUI{URI: "ui://app/view.html", HTML: "<p>"}
	for _, view := range []*mcpapps.SynapseUI{data, custom} {
		if err := view.Register(server); err != nil {
			t.Fatal(err)
		}
	}
	shared := mcp.Meta{"own": 1}
	tools := map[*mcp.Tool]string{
		data.Tool(&mcp.Tool{Name: "list", Title: "List", Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}):          `{"at":true,"name":"list","readOnly":true,"title":"List"}`,
		data.Tool(&mcp.Tool{Name: "make", Annotations: &mcp.ToolAnnotations{Title: "Make"}}, mcpapps.ToolVisibilityModel): `{"at":true,"hidden":true,"name":"make","readOnly":false,"title":"Make"}`,
		custom.Tool(&mcp.Tool{Name: "custom"}): "null",
		{Name: "unbound"}:                      "null",
	}
	for tool := range tools {
		mcp.AddTool(server, tool, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
			return &mcp.CallToolResult{Meta: shared}, nil, nil
		})
	}
	session := connect(t, server)
	for tool, want := range tools {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool.Name})
		if err != nil {
			t.Fatal(err)
		}
		if opener, ok := result.Meta["synapsegen/tool"].(map[string]any); ok {
			opener["at"] = opener["at"] != nil
		}
		if got, _ := json.Marshal(result.Meta["synapsegen/tool"]); string(got) != want || result.Meta["own"] == nil {
			t.Errorf("%s: got %v, want %s", tool.Name, result.Meta, want)
		}
	}
	if shared["synapsegen/tool"] != nil {
		t.Error("the handler's own _meta was changed")
	}
}
