package main

import (
	"strconv"

	"github.com/google/go-github/v93/github"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/test/servers/foreign/mcpapps"
	"github.com/synapsegen/synapsegen/test/servers/foreign/mcpapps/ui"
)

var stateTones = map[string]ui.Tone{"open": ui.Good, "closed": ui.Muted}

func issueViews(server *mcp.Server, t *tracker) []ui.View {
	list := mcpapps.AddTool(server, tool("list_issues", "Issues", reads), t.list)
	get := mcpapps.AddTool(server, tool("get_issue", "Issue", reads), t.get)
	setState := mcpapps.AddTool(server, tool("set_issue_state", "Close or reopen an issue", destroys), t.setState)
	lock := mcpapps.AddTool(server, tool("lock_issue", "Lock an issue", destroys), t.lock)
	subscribe := mcpapps.AddTool(server, tool("subscribe", "Subscribe to an issue", changes), t.subscribe)

	describe := func(row *ui.Row, issue *github.Issue) {
		row.Title("Issue", ui.Text(issue.Title))
		row.Cell("Number", ui.Link("#"+strconv.Itoa(issue.GetNumber()), issue.HTMLURL))
		row.Cell("State", ui.Badge(issue.State, stateTones[issue.GetState()]))
		row.Cell("Labels", ui.List(issue.Labels, func(label *github.Label) ui.Node { return ui.Badge(label.Name, ui.Plain) }))
		row.Cell("Author", ui.Text(issue.GetUser().GetLogin()))
		row.Cell("Comments", ui.Number(issue.Comments))
		row.Cell("Updated", ui.Time(issue.UpdatedAt))
		ref := issueRef{Number: issue.GetNumber()}
		row.Open(get.Call(ref))
		if issue.GetState() == "open" {
			row.Button("Close", setState.Call(stateChange{ref, "closed"}))
		} else {
			row.Button("Reopen", setState.Call(stateChange{ref, "open"}))
		}
		if !issue.GetLocked() {
			row.Button("Lock", lock.Call(ref))
		}
		row.Button("Subscribe", subscribe.Call(ref))
	}
	return []ui.View{
		list.View(func(in issueQuery, out issuePage) ui.Node {
			table := ui.Table(out.Issues, describe)
			if out.Next == 0 {
				return table
			}
			in.After = out.Next
			return table.More(list.Call(in))
		}),
		get.View(func(_ issueRef, issue *github.Issue) ui.Node {
			return ui.Stack(ui.Record(issue, describe), ui.Text(issue.Body))
		}),
	}
}
