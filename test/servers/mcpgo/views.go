package main

import (
	"context"
	"fmt"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/synapsegen/synapsegen/test/servers"
	"github.com/synapsegen/synapsegen/test/servers/mcpgo/mcpapps"
	"github.com/synapsegen/synapsegen/test/servers/mcpgo/mcpapps/ui"
)

// addNotes adds a list, a detail and an action, and returns their views.
func addNotes(s *server.MCPServer) *mcpapps.SynapseUI {
	var store servers.Store
	reads := mcp.WithReadOnlyHintAnnotation(true)
	get := mcpapps.AddTool(s, mcp.NewTool("get_note", reads),
		func(_ context.Context, _ mcp.CallToolRequest, in servers.NoteRef) (servers.Note, error) {
			return store.Get(in), nil
		})

	// A structured handler cannot give a summary, so these two are added in the SDK's own way.
	list := ui.Tool[servers.ListInput, servers.Notes]{Name: "list_notes"}
	s.AddTool(mcp.NewTool(list.Name, mcp.WithToolTitle("Notes"), reads, mcp.WithInputSchema[servers.ListInput]()),
		mcp.NewTypedToolHandler(func(_ context.Context, _ mcp.CallToolRequest, in servers.ListInput) (*mcp.CallToolResult, error) {
			return mcp.NewToolResultStructured(store.List(in)), nil
		}))
	closeNote := ui.Tool[servers.NoteRef, servers.Note]{Name: "close_note"}
	s.AddTool(mcp.NewTool(closeNote.Name, mcp.WithInputSchema[servers.NoteRef]()),
		mcp.NewTypedToolHandler(func(_ context.Context, _ mcp.CallToolRequest, in servers.NoteRef) (*mcp.CallToolResult, error) {
			return mcp.NewToolResultStructured(store.Close(in), "Closed."), nil
		}))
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
