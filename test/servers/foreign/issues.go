package main

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/google/go-github/v93/github"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type (
	issueQuery struct {
		After uint `json:"after,omitempty"`
		Limit uint `json:"limit,omitempty" jsonschema:"100 by default"`
	}
	issuePage struct {
		Issues []*github.Issue `json:"issues"`
		Next   uint            `json:"next,omitempty"`
	}
	issueRef struct {
		Number int `json:"number"`
	}
	stateChange struct {
		issueRef
		State string `json:"state"`
	}
)

type tracker struct {
	mu     sync.Mutex
	issues []github.Issue // the newest first
}

func (t *tracker) list(_ context.Context, _ *mcp.CallToolRequest, in issueQuery) (*mcp.CallToolResult, issuePage, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	start := min(in.After, rows)
	end := start + min(cmp.Or(in.Limit, 100), rows-start)
	page := issuePage{Next: end % rows}
	for _, issue := range t.issues[start:end] {
		page.Issues = append(page.Issues, &issue)
	}
	return nil, page, nil
}

func (t *tracker) get(_ context.Context, _ *mcp.CallToolRequest, ref issueRef) (*mcp.CallToolResult, *github.Issue, error) {
	return t.update(ref, func(*github.Issue) {})
}

func (t *tracker) setState(_ context.Context, _ *mcp.CallToolRequest, in stateChange) (*mcp.CallToolResult, *github.Issue, error) {
	return t.update(in.issueRef, func(issue *github.Issue) { issue.State = &in.State })
}

func (t *tracker) lock(_ context.Context, _ *mcp.CallToolRequest, ref issueRef) (*mcp.CallToolResult, *github.Issue, error) {
	return t.update(ref, func(issue *github.Issue) { issue.Locked = new(true) })
}

// subscribe answers in words alone, as many tools do.
func (t *tracker) subscribe(ctx context.Context, req *mcp.CallToolRequest, ref issueRef) (*mcp.CallToolResult, struct{}, error) {
	_, _, err := t.get(ctx, req, ref)
	text := fmt.Sprintf("You are subscribed to #%d.", ref.Number)
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, struct{}{}, err
}

func (t *tracker) update(ref issueRef, change func(*github.Issue)) (*mcp.CallToolResult, *github.Issue, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	i := newestIssue - ref.Number
	if i < 0 || i >= rows {
		return nil, nil, fmt.Errorf("issue %d not found", ref.Number)
	}
	change(&t.issues[i])
	return nil, new(t.issues[i]), nil
}

const newestIssue = 12_345

var titles = []string{
	"Crash on start",
	"The watcher misses a rename when the folder is on a network share, the editor saves through a temporary file, " +
		"and two builds are running at once",
	"التاريخ يظهر معكوسًا في صفحة الإعدادات (v2.4)",
	"panic: runtime error: invalid memory address in github.com/example/widgets/internal/scheduler.(*Queue).drainLocked",
	"<details> in a comment swallows the rest of the page",
	"🚀 Proposal: retry uploads with backoff",
	"設定ファイルの読み込みに失敗する",
	"הכפתור Save לא מגיב אחרי רענון",
	"docs: typo",
}

var labels = []string{"bug", "needs-triage", "good first issue", "area/scheduler", "priority/important-longterm", "נגישות"}

func seedIssues() []github.Issue {
	random := rand.New(rand.NewPCG(1, 2))
	issues := make([]github.Issue, rows)
	for i := range issues {
		number, title := newestIssue-i, titles[i%len(titles)]
		if i >= len(titles) {
			title = pick(random, "[Windows] ", "[arm64] ", "cli: ", "Regression: ") + pick(random, titles...)
		}
		issue := &issues[i]
		issue.Number, issue.Title, issue.State = &number, &title, new([]string{"open", "open", "closed"}[i%3])
		issue.HTMLURL = new(fmt.Sprint("https://example.com/widgets/issues/", number))
		issue.Body = pick(random, nil, new("Steps:\n1. Start with an empty cache.\n2. Save twice.\n\nIt worked in v2.3."))
		issue.User = pick(random, nil, user("dev-a"), user("dev-b"), user("dev-c"), user("dependency-updates[bot]"))
		issue.Comments = pick(random, nil, new(0), new(random.IntN(12)), new(random.IntN(2000)))
		issue.Locked = new(i%11 == 10)
		if i%17 != 16 {
			issue.UpdatedAt = &github.Timestamp{Time: time.Now().Add(-time.Duration(i*i) * 7 * time.Minute).Truncate(time.Second)}
		}
		for _, j := range random.Perm(len(labels))[:pick(random, 0, 1, 1, 2, 5)] {
			issue.Labels = append(issue.Labels, &github.Label{Name: labels[j]})
		}
	}
	return issues
}

func user(login string) *github.User { return &github.User{Login: &login} }
