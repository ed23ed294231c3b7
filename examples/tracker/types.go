package main

// Issue is one piece of work. Rename a field, run go generate, and the views that read it fail to compile.
type Issue struct {
	ID       ID       `json:"id" jsonschema:"the issue's number"`
	Title    Title    `json:"title" jsonschema:"one line that says what is wrong or wanted"`
	Status   Status   `json:"status" jsonschema:"how far the work has come"`
	Priority Priority `json:"priority" jsonschema:"how soon the work is needed"`
	Area     Area     `json:"area" jsonschema:"the part of the product"`
	Notes    string   `json:"notes,omitempty" jsonschema:"any further detail"`
}

// Changes is what update_issue takes. A field that is left out stays as it is, so that a form which
// shows an older issue cannot undo somebody else's edit.
type Changes struct {
	ID       ID       `json:"id" jsonschema:"the issue's number"`
	Title    Title    `json:"title,omitempty"`
	Status   Status   `json:"status,omitempty"`
	Priority Priority `json:"priority,omitempty"`
	Area     Area     `json:"area,omitempty"`
	Notes    *string  `json:"notes,omitempty" jsonschema:"an empty text removes the notes"`
}

// Filter is what list_issues takes.
type Filter struct {
	Search   string         `json:"search,omitempty" jsonschema:"text that the title must contain, in any case"`
	Status   StatusFilter   `json:"status,omitempty" jsonschema:"only issues with this status"`
	Priority PriorityFilter `json:"priority,omitempty" jsonschema:"only issues with this priority"`
	Page     PageNumber     `json:"page,omitempty" jsonschema:"a number past the end gives the last page"`
}

// Page is what list_issues returns.
type Page struct {
	Filter Filter     `json:"filter" jsonschema:"the filter that was applied"`
	Issues []Issue    `json:"issues"`
	Number PageNumber `json:"number"`
	Pages  int        `json:"pages"`
	Total  int        `json:"total" jsonschema:"how many issues match, on all pages"`
}

// Lookup is what get_issue takes.
type Lookup struct {
	ID ID `json:"id" jsonschema:"the issue's number"`
}

// Breakdown is what chart_issues takes.
type Breakdown struct {
	By Grouping `json:"by,omitempty" jsonschema:"what each bar stands for"`
}

// Chart is what chart_issues returns.
type Chart struct {
	By   Grouping `json:"by"`
	Bars []Bar    `json:"bars"`
}

// Bar counts the issues of one area or priority.
type Bar struct {
	Name   string         `json:"name"`
	Counts map[Status]int `json:"counts" jsonschema:"the number of issues, by status"`
	Total  int            `json:"total"`
}
