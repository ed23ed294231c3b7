package main

// sampleIssues are made up, for a note-taking app that does not exist.
func sampleIssues() []Issue {
	return []Issue{
		{1, "Undo skips a step after pasting", "open", "high", "editor",
			"Paste two paragraphs and undo once. Both go, and so does the word before them."},
		{2, "Search ignores accents", "done", "medium", "search", ""},
		{3, "Offline edits are lost on reconnect", "started", "high", "sync",
			"It happens when the same note was changed on two devices. Keep both versions, and ask."},
		{4, "Invoices show the wrong currency", "done", "high", "billing", ""},
		{5, "Add a shortcut for checklists", "open", "low", "editor", ""},
		{6, "Highlight matches in search results", "started", "medium", "search", ""},
		{7, "Large attachments stall the upload queue", "open", "high", "sync", "Small files should not wait behind a large one."},
		{8, "Tables overflow on narrow screens", "started", "medium", "editor", ""},
		{9, "Offer yearly plans", "open", "medium", "billing", ""},
		{10, "Search inside attachments", "open", "low", "search", "Start with PDF and plain text."},
		{11, "Show when a note was last synced", "done", "low", "sync", ""},
		{12, "The cursor jumps in right-to-left text", "open", "medium", "editor", ""},
		{13, "Code blocks lose their indentation", "done", "medium", "editor", ""},
		{14, "Deleted notes come back", "done", "high", "sync", ""},
		{15, "Remember recent searches", "open", "low", "search", ""},
		{16, "Pause syncing on metered connections", "open", "medium", "sync", ""},
		{17, "Drag images to reorder them", "done", "low", "editor", ""},
		{18, "Spell check marks links as mistakes", "started", "low", "editor", ""},
	}
}
