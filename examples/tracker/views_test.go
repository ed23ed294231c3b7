package main

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/examples/tracker/mcpapps"
	"github.com/synapsegen/synapsegen/viewtest"
)

// serve returns a tracker with issues of its own, so that tests can run in parallel.
func serve() viewtest.Server {
	server := newServer()
	return viewtest.Handler(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
}

func decode[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// textOf returns the text in the params of a message for the model.
func textOf(t *testing.T, params []byte) (text string) {
	t.Helper()
	for _, block := range decode[struct{ Content []struct{ Text string } }](t, params).Content {
		text += block.Text
	}
	return text
}

func TestFilterTheList(t *testing.T) {
	t.Parallel()
	view := viewtest.Open(t, serve(), "list_issues", nil)
	view.WaitText("#message", "18 issues, page 1 of 4")
	view.Click("#next")
	view.WaitText("#message", "18 issues, page 2 of 4")

	view.Fill("#status", "open")
	view.WaitText("#message", "8 issues, page 1 of 2")
	view.Fill("#search", "attachments")
	view.WaitText("#message", "2 issues, page 1 of 1")
	want := "Large attachments stall the upload queue\nSearch inside attachments"
	if got := view.Text("#issues strong"); got != want {
		t.Errorf("the list has %q, want %q", got, want)
	}

	view.Click("#edit-10")
	if got := textOf(t, view.Sent(mcpapps.MethodMessage)); got != "Open issue 10 so that I can edit it." {
		t.Errorf("the model was asked %q", got)
	}
}

func TestSaveTheForm(t *testing.T) {
	t.Parallel()
	server := serve()
	view := viewtest.Open(t, server, "get_issue", Lookup{ID: 3})
	view.WaitText("#title", "Offline edits are lost on reconnect")
	view.Fill("#title", "Keep both versions of a note")
	view.Fill("#status", "done")
	view.Fill("#notes", "Fixed.\nThe user now chooses.")
	view.Click("#save")
	view.WaitText("#message", "Saved.")

	params := view.Sent(mcpapps.MethodUpdateModelContext)
	want := Issue{3, "Keep both versions of a note", "done", "high", "sync", "Fixed.\nThe user now chooses."}
	if got := decode[struct{ StructuredContent struct{ Issue Issue } }](t, params).StructuredContent.Issue; got != want {
		t.Errorf("the model was told of %+v, want %+v", got, want)
	}
	if got := textOf(t, params); !strings.HasPrefix(got, "The user saved issue 3.") {
		t.Errorf("the model was told %q", got)
	}

	list := viewtest.Open(t, server, "list_issues", Filter{Status: "done"})
	list.WaitText("#issues", "Keep both versions of a note")
}

func TestTheFormSurvivesARemount(t *testing.T) {
	t.Parallel()
	view := viewtest.Open(t, serve(), "get_issue", Lookup{ID: 3})
	view.Fill("#title", "Keep both versions of a note")
	view.Click("#save")
	view.WaitText("#message", "Saved.")
	view.Fill("#notes", "Half a thou")

	// The host replays the issue as it was before the save.
	view.Remount()
	view.WaitText("#title", "Keep both versions of a note")
	view.WaitText("#notes", "Half a thou")
	view.WaitText("#message", "Not saved yet.")
	view.Click("#save")
	view.WaitText("#message", "Saved.")

	type call struct {
		Name      string
		Arguments json.RawMessage
	}
	for _, want := range []string{`{"title":"Keep both versions of a note","id":3}`, `{"notes":"Half a thou","id":3}`} {
		var sent call
		for sent.Name != "update_issue" {
			sent = decode[call](t, view.Sent(mcpapps.MethodToolsCall))
		}
		if string(sent.Arguments) != want {
			t.Errorf("the form sent %s, want %s", sent.Arguments, want)
		}
	}
}

func TestTheListSurvivesARemount(t *testing.T) {
	t.Parallel()
	view := viewtest.Open(t, serve(), "list_issues", Filter{Status: "done"})
	view.Fill("#status", "open")
	view.WaitText("#message", "8 issues, page 1 of 2")
	view.Click("#next")
	view.WaitText("#message", "page 2 of 2")

	view.Remount()
	view.WaitText("#message", "8 issues, page 2 of 2")
	view.Click("#fullscreen")
	view.WaitText("#fullscreen", "Exit fullscreen")
}

func TestSaveWhereTheModelCannotBeTold(t *testing.T) {
	t.Parallel()
	view := viewtest.Open(t, serve(), "get_issue", Lookup{ID: 3}, viewtest.Host("cursor"))
	view.Fill("#status", "done")
	view.Click("#save")
	view.WaitText("#message", "Saved, but the model could not be told.")
}

func TestRegroupTheChart(t *testing.T) {
	t.Parallel()
	view := viewtest.Open(t, serve(), "chart_issues", nil, viewtest.Host("harsh"), viewtest.Dark())
	view.WaitText("#bar-editor strong", "7")
	view.Fill("#by", "By priority")
	view.WaitText("#bar-high strong", "5")
}

func TestTheChartSurvivesARemount(t *testing.T) {
	t.Parallel()
	view := viewtest.Open(t, serve(), "chart_issues", nil)
	view.Fill("#by", "By priority")
	view.Remount()
	view.WaitText("#bar-high strong", "5")
}
