package main

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/synapsegen/synapsegen/test/servers/mcpgo/mcpapps"
)

func TestAnActionReadsItsTool(t *testing.T) {
	type input struct {
		Size string `json:"size,omitempty"`
	}
	for want, option := range map[string]mcp.ToolOption{
		`"tool":"do","confirm":true`:                                                      mcp.WithDescription("No hint."),
		`"tool":"do","readOnly":true`:                                                     mcp.WithReadOnlyHintAnnotation(true),
		`"do","passes":[],"inputs":[{"path":["size"]`:                                     mcp.WithDestructiveHintAnnotation(false),
		`"required":true,"choices":[{"label":"S","value":"S"},{"label":"L","value":"L"}]`: mcp.WithString("size", mcp.Required(), mcp.Enum("S", "L")),
	} {
		action := mcpapps.Action("Do", mcp.NewTool("do", option), func(*any, *input) []mcpapps.Argument { return nil })
		if r, err := mcpapps.DataView[any]("ui://app/data.html", action).Resource(); err != nil || !strings.Contains(r.Text, want) {
			t.Errorf("no %s in %.400s (%v)", want, r.Text, err)
		}
	}
}

func TestOnlyADataViewsResultsNameTheirTool(t *testing.T) {
	s := server.NewMCPServer("test", "1", server.WithTaskCapabilities(true, true, true))
	data, custom := mcpapps.DataView[any]("ui://app/data.html"), &mcpapps.SynapseUI{URI: "ui://app/view.html", HTML: "<p>"}
	data.NoMirror = true
	register(t, data, s)
	register(t, custom, s)
	shared := mcp.NewToolResultText("Done.")
	shared.Meta = mcp.NewMetaFromMap(map[string]any{"own": 1})
	handler := func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return shared, nil }
	s.AddTool(data.Tool(mcp.NewTool("list", mcp.WithTitleAnnotation("List"), mcp.WithReadOnlyHintAnnotation(true))), handler)
	s.AddTool(custom.Tool(mcp.NewTool("custom")), handler)
	s.AddTool(mcp.NewTool("unbound"), handler)
	s.AddTaskTool(data.Tool(mcp.NewTool("task", mcp.WithTaskSupport(mcp.TaskSupportRequired))), func(context.Context, mcp.CallToolRequest) (*mcp.CreateTaskResult, error) {
		return &mcp.CreateTaskResult{Content: shared.Content}, nil
	})
	for _, c := range [][2]string{{"list", "map[at:true name:list readOnly:true title:List]"}, {"custom", "<nil>"}, {"unbound", "<nil>"}} {
		meta := ask(t, s, "tools/call", fmt.Sprintf(`{"name":%q}`, c[0])).Result.Meta
		if opener, ok := meta["synapsegen/tool"].(map[string]any); ok {
			opener["at"] = opener["at"] != nil
		}
		if fmt.Sprint(meta["synapsegen/tool"]) != c[1] || meta["own"] == nil {
			t.Errorf("%s: got %v, want %s", c[0], meta, c[1])
		}
	}
	id := ask(t, s, "tools/call", `{"name":"task","task":{"ttl":600000}}`).Result.Task.TaskID
	if meta := ask(t, s, "tasks/result", fmt.Sprintf(`{"taskId":%q}`, id)).Result.Meta; meta["synapsegen/tool"] == nil {
		t.Errorf("task: got %v", meta)
	}
}
