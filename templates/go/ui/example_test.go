package ui_test

import (
	"time"

	"github.com/synapsegen/synapsegen/templates/go/ui"
)

type (
	Issue struct {
		Number  int       `json:"number"`
		Title   string    `json:"title"`
		Body    string    `json:"body"`
		State   string    `json:"state"`
		URL     string    `json:"url"`
		Labels  []string  `json:"labels"`
		Updated time.Time `json:"updated"`
	}
	IssueRef struct {
		Number int `json:"number"`
	}
	NewIssue struct {
		Key    string   `json:"key"` // the tool files one issue for each key, so a second submit does no harm
		Title  string   `json:"title"`
		Body   string   `json:"body,omitempty"`
		Labels []string `json:"labels,omitempty"`
	}
	ListInput struct {
		Cursor string `json:"cursor,omitempty"`
	}
	IssueList struct {
		Issues []Issue `json:"issues"`
		Next   string  `json:"next,omitempty"`
	}
)

var (
	listIssues  = ui.Tool[ListInput, IssueList]{Name: "list_issues"}
	getIssue    = ui.Tool[IssueRef, Issue]{Name: "get_issue"}
	draftIssue  = ui.Tool[NewIssue, NewIssue]{Name: "draft_issue"}
	createIssue = ui.Tool[NewIssue, Issue]{Name: "create_issue"}
	closeIssue  = ui.Tool[IssueRef, Issue]{Name: "close_issue"}
)

func ExampleTable() {
	tones := map[string]ui.Tone{"open": ui.Good, "closed": ui.Muted}
	listIssues.View(func(_ ListInput, out IssueList) ui.Node {
		table := ui.Table(out.Issues, func(row *ui.Row, issue Issue) {
			row.Title("Issue", ui.Text(issue.Title))
			row.Cell("State", ui.Badge(issue.State, tones[issue.State]))
			row.Cell("Updated", ui.Time(issue.Updated))
			row.Open(getIssue.Call(IssueRef{issue.Number}))
			if issue.State == "open" {
				row.Button("Close", closeIssue.Call(IssueRef{issue.Number}))
			}
		})
		if out.Next != "" {
			return table.More(listIssues.Call(ListInput{Cursor: out.Next}))
		}
		return table
	})
}

func ExampleRecord() {
	getIssue.View(func(_ IssueRef, issue Issue) ui.Node {
		return ui.Record(issue, func(row *ui.Row, issue Issue) {
			row.Title("Issue", ui.Link(issue.Title, issue.URL))
			row.Cell("Labels", ui.List(issue.Labels, ui.Text))
			row.Cell("Updated", ui.Date(issue.Updated))
		})
	})
}

func ExampleStats() {
	ui.Stats(
		ui.Stat("Requests", ui.Number(48_210)),
		ui.Stat("Failed", ui.Percent(0.012)),
		ui.Stat("Slowest", ui.Duration(840*time.Millisecond)),
		ui.Stat("Sent", ui.Bytes(3<<30)),
		ui.Stat("Cost", ui.Money(12.5, "EUR")),
	)
}

func ExampleLineChart() {
	type Sample struct {
		At         time.Time
		Used, Free int64
	}
	ui.Tool[struct{}, []Sample]{Name: "get_memory"}.View(func(_ struct{}, samples []Sample) ui.Node {
		return ui.LineChart(
			ui.Series("Used", samples, func(s Sample) (time.Time, int64) { return s.At, s.Used }),
			ui.Series("Free", samples, func(s Sample) (time.Time, int64) { return s.At, s.Free }),
		).Bytes()
	})
}

func ExampleBarChart() {
	listIssues.View(func(_ ListInput, out IssueList) ui.Node {
		return ui.BarChart(out.Issues, func(issue Issue) (string, time.Duration) { return issue.Title, time.Since(issue.Updated) })
	})
}

func ExampleMeter() {
	ui.Stats(ui.Stat("Disk", ui.Meter(0.93, ui.Warning)))
}

func ExampleStack() {
	getIssue.View(func(ref IssueRef, issue Issue) ui.Node {
		next := ui.Notice("This issue is closed.", ui.Muted)
		if issue.State == "open" {
			next = ui.Button("Close", closeIssue.Call(ref))
		}
		return ui.Stack(ui.Section(issue.Title, ui.Text(issue.Body), next), ui.Section("All fields", ui.Auto(issue)))
	})
}

// A read-only tool drafts, and gives the draft a key. The user edits it, and only then does another tool write.
func ExampleForm() {
	draftIssue.View(func(_, draft NewIssue) ui.Node {
		return ui.Form("Create", createIssue.Ask(func(fields *ui.Fields, in *NewIssue) {
			*in = draft
			fields.Add("Title", &in.Title)
			fields.Add("Body", &in.Body, ui.Multiline, ui.Help("Say what you expected."))
			fields.Add("Labels", ui.SomeOf(&in.Labels, "bug", "idea", "question"))
		}))
	})
}

func ExampleAutoView() {
	ui.AutoView("search_code", "get_me")
}

func ExampleLog() {
	recentChanges := ui.Tool[ListInput, IssueList]{Name: "recent_changes"}
	recentChanges.View(func(_ ListInput, out IssueList) ui.Node {
		return ui.Log(out.Issues, func(issue Issue) ui.LogLine {
			return ui.LogLine{Time: issue.Updated, Level: "info", Text: issue.Title + " is " + issue.State}
		})
	})
}

func ExampleDiff() {
	ui.Stack(
		ui.Diff("--- a/oven.go\n+++ b/oven.go\n@@ -7 +7 @@\n-heat(200)\n+heat(220)\n"),
		ui.Section("Tests", ui.Code("ok  \toven\t0.02s")),
	)
}
