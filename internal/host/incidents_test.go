package host

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// A proxy stands before a mock, gives it sessions, and answers some calls and reads itself.
type proxy struct {
	*mock
	refusals chan refusal
	sessions atomic.Int32
}

type refusal struct {
	status int
	body   string
}

func newProxy(t *testing.T) *proxy {
	p := &proxy{mock: newMock(t), refusals: make(chan refusal, 2)}
	p.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if bytes.Contains(body, []byte(`"initialize"`)) {
			w.Header().Set("Mcp-Session-Id", fmt.Sprint(p.sessions.Add(1)))
		}
		if len(p.refusals) == 0 || !bytes.Contains(body, []byte("tools/call")) && !bytes.Contains(body, []byte("resources/read")) {
			p.ServeHTTP(w, r)
			return
		}
		refused := <-p.refusals
		w.Header().Set("Retry-After", "7")
		http.Error(w, refused.body, refused.status)
	}))
	t.Cleanup(p.Close)
	return p
}

func TestHTTPErrorsInASession(t *testing.T) {
	const asRPC = `{"jsonrpc":"2.0","id":1,"error":{"code":-32000,"message":"no"}}`
	p := newProxy(t)
	h := p.host(t, patience)
	c := dial(t, h)
	for _, row := range []struct {
		refusals    []refusal
		finds, text string
	}{
		{[]refusal{{401, "who?"}}, "tool-unauthorized", "HTTP 401 Unauthorized: who?"},
		{[]refusal{{403, asRPC}}, "tool-unauthorized", "HTTP 403"},
		{[]refusal{{429, asRPC}}, "tool-throttled", "Retry-After: 7"},
		{[]refusal{{502, "<html>"}}, "tool-unavailable", "HTTP 502"},
		{[]refusal{{524, ""}}, "tool-unavailable", "HTTP 524"},
		{[]refusal{{413, "too large"}}, "", "HTTP 413"},
		{[]refusal{{404, asRPC}, {400, "No valid session ID"}}, "tool-session-lost", "the session has expired"},
	} {
		for _, refused := range row.refusals {
			p.refusals <- refused
		}
		got := c.ask("forward", call("host", "a"))
		testkit.WantAll(t, got, row.text)
		if _, known := finding.Table[finding.Cause(row.finds)]; known != strings.Contains(got, `"finding":"`+row.finds) {
			t.Errorf("got %s, want the cause %q", got, row.finds)
		}
		testkit.WantAll(t, c.ask("forward", call("host", "a")), `"result"`)
		if kept := p.sessions.Load() == 1 && h.Incidents() == nil; kept != (len(row.refusals) == 1) {
			t.Errorf("after %s there are %d sessions, and %v", row.text, p.sessions.Load(), h.Incidents())
		}
	}
}

func TestAnExpiredSessionIsReplaced(t *testing.T) {
	p := newProxy(t)
	h := p.host(t, patience)
	c := dial(t, h)
	p.refusals <- refusal{404, "session not found"}
	testkit.WantAll(t, c.ask("forward", call("view", "a")), `"result"`)
	title := finding.Table["session-expired"].Title
	testkit.WantAll(t, c.await(title), `"phase":"ready"`, `"startedBy":"session"`, "HTTP 404")
	testkit.WantAll(t, fmt.Sprint(h.Incidents()), title)
}

func TestHTTPErrorsWhileReadingAView(t *testing.T) {
	p := newProxy(t)
	h := p.host(t, patience)
	title := finding.Table["resource-withheld"].Title
	for _, status := range []int{401, 503, 404} {
		p.refusals <- refusal{status: status}
		views, findings, err := h.Declarations(t.Context())
		must(t, err)
		if renewed := status == 404; renewed != (len(views) == 1) || renewed == strings.Contains(fmt.Sprint(findings), title) {
			t.Errorf("HTTP %d gave %d views, and %v", status, len(views), findings)
		}
	}
}

func TestAListingThatFailsAfterAChange(t *testing.T) {
	m := newMock(t)
	h := m.host(t, patience)
	c := dial(t, h)
	c.await(`"phase":"ready"`)
	m.answers.Store("tools/list", `"error":{"code":1,"message":"not today"}`)
	m.answers.Store("tools/call", `"method":"notifications/tools/list_changed"`+"\n"+`"result":{}`)
	c.ask("forward", call("view", "a"))
	title := finding.Table["list-outdated"].Title
	testkit.WantAll(t, c.await(title), `"phase":"ready"`, "not today")
	testkit.WantAll(t, c.ask("forward", call("view", "new")), "not today")

	m.result("tools/call", "{}")
	m.tools(`{"name":"a"},{"name":"new"}`)
	c.ask("forward", call("view", "a"))
	if state := c.await(`"name":"new"`); strings.Contains(state, title) {
		t.Errorf("the finding outlasts its cause: %s", state)
	}
	testkit.WantAll(t, fmt.Sprint(h.Incidents()), title)
}

func TestResultsThatAreNotFinal(t *testing.T) {
	m := newMock(t)
	c := dial(t, m.host(t, patience))
	for result, want := range map[string]string{
		`{"resultType":"input_required","inputRequests":{"a":{"method":"elicitation/create"}}}`: "asks for elicitation/create",
		`{"resultType":"input_required"}`:    "neither",
		`{"resultType":"task","taskId":"1"}`: "a task",
		`{"task":{"taskId":"1"}}`:            "a task",
	} {
		m.result("tools/call", result)
		testkit.WantAll(t, c.ask("forward", call("host", "a")), want, `"tool-unfinished"`)
	}
	const final = `{"resultType":"complete","content":[],"task":{"taskId":"1"}}`
	m.result("tools/call", final)
	testkit.WantAll(t, c.ask("forward", call("host", "a")), `"result":`+final)
}
