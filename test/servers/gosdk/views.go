package main

import (
	"context"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/test/servers"
	"github.com/synapsegen/synapsegen/test/servers/gosdk/mcpapps"
	"github.com/synapsegen/synapsegen/test/servers/gosdk/mcpapps/ui"
)

// addNotes adds a list, a detail and an action, and returns their views.
func addNotes(server *mcp.Server) *mcpapps.SynapseUI {
	var store servers.Store
	reads := &mcp.ToolAnnotations{ReadOnlyHint: true}
	summary := func(text string) *mcp.CallToolResult {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
	}
	list := mcpapps.AddTool(server, &mcp.Tool{Name: "list_notes", Title: "Notes", Annotations: reads},
		func(_ context.Context, _ *mcp.CallToolRequest, in servers.ListInput) (*mcp.CallToolResult, servers.Notes, error) {
			notes, text := store.List(in)
			return summary(text), notes, nil
		})
	get := mcpapps.AddTool(server, &mcp.Tool{Name: "get_note", Annotations: reads},
		func(_ context.Context, _ *mcp.CallToolRequest, in servers.NoteRef) (*mcp.CallToolResult, servers.Note, error) {
			return nil, store.Get(in), nil
		})
	closeNote := mcpapps.AddTool(server, &mcp.Tool{Name: "close_note"},
		func(_ context.Context, _ *mcp.CallToolRequest, in servers.NoteRef) (*mcp.CallToolResult, servers.Note, error) {
			return summary("Closed."), store.Close(in), nil
		})
	return notesViews(list, get, closeNote)
}

func notesViews(list ui.Tool[servers.ListInput, servers.Notes], get, closeNote ui.Tool[servers.NoteRef, servers.Note]) *mcpapps.SynapseUI {
	describe := func(row *ui.Row, note servers.Note) {
		row.Title("Note", ui.Text(note.Title))
		if note.Closed {
			row.Cell("State", ui.Badge("closed", ui.Muted))
		} else {
			row.Cell("State", ui.Badge("open", ui.Good))
			row.Button("Close", closeNote.Call(servers.NoteRef{ID: note.ID}))
		}
	}
	return mcpapps.Views("ui://test/notes.html",
		list.View(func(_ servers.ListInput, out servers.Notes) ui.Node {
			return ui.Table(out.Notes, func(row *ui.Row, note servers.Note) {
				describe(row, note)
				row.Open(get.Call(servers.NoteRef{ID: note.ID}))
			})
		}),
		get.View(func(in servers.NoteRef, note servers.Note) ui.Node {
			return ui.Stack(ui.Record(note, describe), ui.Text(fmt.Sprintf("The detail of note %d.", in.ID)))
		}),
		ui.AutoView(closeNote.Name),
	)
}
