package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const pageSize = 5

// tracker holds the issues. Its tools return no content of their own, so the SDK sends their output
// as JSON text too, which the model and any host can read.
type tracker struct {
	mu     sync.Mutex
	issues []Issue
}

func (t *tracker) list(_ context.Context, _ *mcp.CallToolRequest, filter Filter) (*mcp.CallToolResult, Page, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	found := []Issue{}
	for _, issue := range t.issues {
		if filter.matches(issue) {
			found = append(found, issue)
		}
	}
	pages := max(1, (len(found)+pageSize-1)/pageSize)
	number := min(int(filter.Page), pages)
	shown := found[(number-1)*pageSize : min(number*pageSize, len(found))]
	return nil, Page{Filter: filter, Issues: shown, Number: PageNumber(number), Pages: pages, Total: len(found)}, nil
}

func (f Filter) matches(issue Issue) bool {
	return (f.Status == all || Status(f.Status) == issue.Status) &&
		(f.Priority == all || Priority(f.Priority) == issue.Priority) &&
		strings.Contains(strings.ToLower(string(issue.Title)), strings.ToLower(strings.TrimSpace(f.Search)))
}

func (t *tracker) get(_ context.Context, _ *mcp.CallToolRequest, lookup Lookup) (*mcp.CallToolResult, Issue, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	stored, err := t.find(lookup.ID)
	if err != nil {
		return nil, Issue{}, err
	}
	return nil, *stored, nil
}

func (t *tracker) update(_ context.Context, _ *mcp.CallToolRequest, changes Changes) (*mcp.CallToolResult, Issue, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	stored, err := t.find(changes.ID)
	if err != nil {
		return nil, Issue{}, err
	}
	stored.Title = cmp.Or(changes.Title, stored.Title)
	stored.Status = cmp.Or(changes.Status, stored.Status)
	stored.Priority = cmp.Or(changes.Priority, stored.Priority)
	stored.Area = cmp.Or(changes.Area, stored.Area)
	stored.Notes = *cmp.Or(changes.Notes, &stored.Notes)
	return nil, *stored, nil
}

// find needs t.mu to be held.
func (t *tracker) find(id ID) (*Issue, error) {
	index := slices.IndexFunc(t.issues, func(issue Issue) bool { return issue.ID == id })
	if index < 0 {
		return nil, fmt.Errorf("there is no issue %d; list_issues gives the numbers", id)
	}
	return &t.issues[index], nil
}

func (t *tracker) chart(_ context.Context, _ *mcp.CallToolRequest, breakdown Breakdown) (*mcp.CallToolResult, Chart, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	names, groupOf := areas, func(issue Issue) string { return string(issue.Area) }
	if breakdown.By == "priority" {
		names, groupOf = priorities, func(issue Issue) string { return string(issue.Priority) }
	}
	chart := Chart{By: breakdown.By}
	for _, name := range names {
		bar := Bar{Name: name, Counts: map[Status]int{}}
		for _, issue := range t.issues {
			if groupOf(issue) == name {
				bar.Counts[issue.Status]++
				bar.Total++
			}
		}
		chart.Bars = append(chart.Bars, bar)
	}
	return nil, chart, nil
}
