// Tracker is an MCP server with three views: a list, a form and a chart. Its issues are sample
// data, kept in memory.
package main

import (
	"context"
	_ "embed"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/examples/tracker/mcpapps"
)

//go:generate go tool synapsegen build

var (
	//go:embed pages/list.html
	listHTML string
	//go:embed pages/edit.html
	editHTML string
	//go:embed pages/chart.html
	chartHTML string
)

func main() {
	if err := newServer().Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}

func newServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "tracker", Version: "1.0.0"}, nil)
	list := addView(server, "ui://tracker/list.html", listHTML)
	edit := addView(server, "ui://tracker/edit.html", editHTML)
	chart := addView(server, "ui://tracker/chart.html", chartHTML)

	issues := &tracker{issues: sampleIssues()}
	readOnly := &mcp.ToolAnnotations{ReadOnlyHint: true}

	mcp.AddTool(server, list.Tool(typed[Filter, Page](mcp.Tool{
		Name:        "list_issues",
		Description: "List the issues that match a filter, a page at a time.",
		Annotations: readOnly,
	})), issues.list)
	mcp.AddTool(server, edit.Tool(typed[Lookup, Issue](mcp.Tool{
		Name:        "get_issue",
		Description: "Show one issue, in a form where the user can edit it.",
		Annotations: readOnly,
	})), issues.get)
	mcp.AddTool(server, edit.Tool(typed[Changes, Issue](mcp.Tool{
		Name:        "update_issue",
		Description: "Change the fields of an issue that the user edited in the form.",
		Annotations: &mcp.ToolAnnotations{IdempotentHint: true},
	}), mcpapps.ToolVisibilityApp), issues.update)
	mcp.AddTool(server, chart.Tool(typed[Breakdown, Chart](mcp.Tool{
		Name:        "chart_issues",
		Description: "Chart how many issues have each status, by area or by priority.",
		Annotations: readOnly,
	})), issues.chart)
	return server
}

func addView(server *mcp.Server, uri, html string) *mcpapps.SynapseUI {
	view := &mcpapps.SynapseUI{
		URI:       uri,
		HTML:      html,
		Script:    mcpapps.NoScript, // the page imports the client
		Meta:      mcpapps.ResourceMeta{PrefersBorder: mcpapps.Ptr(true)},
		Versioned: true,
	}
	if err := view.Register(server); err != nil {
		log.Fatal(err)
	}
	return view
}
