package probe

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

type object = map[string]any

// serve starts a probe on a free port, and returns its URL and its file.
func serve(t *testing.T) (url, out string) {
	t.Helper()
	out = filepath.Join(t.TempDir(), "host.json")
	p, err := New(Options{Out: out, Log: func(string) {}})
	if err != nil {
		t.Fatal(err)
	}
	listener, err := Listen(":0")
	if err != nil {
		t.Fatal(err)
	}
	// Not t.Context, which ends before a view's last look for findings.
	ctx, stop := context.WithCancel(context.Background())
	t.Cleanup(stop)
	ready := make(chan string)
	go func() { _ = p.Serve(ctx, listener, func(url string) { ready <- url }) }()
	return <-ready, out
}

func connect(t *testing.T, url, name string) *mcp.ClientSession {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: name}, nil).Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: url}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session
}

// send records an entry, of the host "Desk" and the mount "a" unless it says otherwise. It returns any refusal.
func send(t *testing.T, session *mcp.ClientSession, entry object) string {
	t.Helper()
	view := object{"step": "record", "mount": "a", "host": "Desk", "version": "1"}
	for key, value := range entry {
		view[key] = value
	}
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: toolName, Arguments: object{"view": view}})
	if err != nil {
		return err.Error()
	}
	var r report
	if err := json.Unmarshal([]byte(result.Content[0].(*mcp.TextContent).Text), &r); err != nil {
		t.Fatal(err)
	}
	return r.Refusal
}

func recorded(t *testing.T, out string) profile.Recording {
	t.Helper()
	r, err := profile.Parse(out, []byte(testkit.Read(t, out)))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func wantFacts(t *testing.T, out string, want object) {
	t.Helper()
	measured := recorded(t, out).Measured
	for name, value := range want {
		if !reflect.DeepEqual(measured[name], value) {
			t.Errorf("%s is %v, want %v", name, measured[name], value)
		}
	}
}

func TestBadEntriesWriteNothing(t *testing.T) {
	url, out := serve(t)
	session := connect(t, url, "client")
	for want, entry := range map[string]object{
		`unknown key "locale"`:   {"automatic": object{"locale": "nb-NO"}},
		"true or false":          {"learnt": object{"popups": "yes"}},
		"from 0 to 100,000":      {"automatic": object{"width": 1e6}},
		`unknown value "cinema"`: {"automatic": object{"modes": []string{"cinema"}}},
		"cannot be null":         {"learnt": object{"eval": nil}},
		"not those of":           {"automatic": []int{1}},
		"limit of 16 KiB":        {"host": strings.Repeat("a", maxArguments)},
		"at most 64 bytes":       {"mount": strings.Repeat("a", 65)},
		"A length is from 0":     {"step": "pad", "length": maxPadding + 1},
		`no step "write"`:        {"step": "write"},
	} {
		testkit.WantAll(t, send(t, session, entry), want)
	}
	if files, _ := os.ReadDir(filepath.Dir(out)); len(files) > 0 {
		t.Errorf("wrote %v", files)
	}
}

func TestHostsNameIsShortPlainText(t *testing.T) {
	url, out := serve(t)
	send(t, connect(t, url, "client"), object{"host": "../My\x1b\u202e\n Desk", "version": strings.Repeat("é", 500)})
	if r := recorded(t, out); r.Name != "my-desk" || r.Host != "../My Desk" || r.Version != strings.Repeat("é", profile.MaxName) {
		t.Errorf("got %q, %q and %q", r.Name, r.Host, r.Version)
	}
	if files, _ := os.ReadDir(filepath.Dir(out)); len(files) != 1 {
		t.Errorf("wrote %v", files)
	}
}

func TestOnlyAProfileIsReplaced(t *testing.T) {
	url, out := serve(t)
	session := connect(t, url, "client")
	send(t, session, nil)
	for _, path := range []string{out, testkit.Write(t, filepath.Join(t.TempDir(), "empty"), "")} {
		if _, err := New(Options{Out: path}); err != nil {
			t.Error(err)
		}
	}

	const other = `{"name": "my-package"}`
	testkit.Write(t, out, other)
	if refusal := send(t, session, nil); !strings.Contains(refusal, "no longer a profile") || strings.Contains(refusal, out) {
		t.Errorf("the refusal is %q", refusal)
	}
	for _, path := range []string{out, t.TempDir()} {
		_, err := New(Options{Out: path})
		testkit.WantAll(t, err, path, "will not replace it")
	}
	if got := testkit.Read(t, out); got != other {
		t.Errorf("the file now holds %s", got)
	}
}

func TestWhatTheUserAddedIsKept(t *testing.T) {
	const edited = `{"format": 1, "name": "ours", "host": "Desk", "date": "2026-11-01",
		"reported": [{"source": "The manual", "date": "2026-11-01", "facts": {"pageLimit": 1000000, "eval": true}}]}`
	url, out := serve(t)
	testkit.Write(t, out, edited)
	send(t, connect(t, url, "client"), object{"host": "Desk", "automatic": object{"eval": false, "forms": true}})
	wantFacts(t, out, object{"forms": true, "eval": nil})
	if r := recorded(t, out); r.Name != "ours" || len(r.Reported) != 1 || len(r.Reported[0].Facts) != 2 {
		t.Errorf("got %+v", r)
	}

	url, out = serve(t)
	testkit.Write(t, out, edited)
	testkit.WantAll(t, send(t, connect(t, url, "client"), object{"host": "Web"}), "profile of this host")
	if got := testkit.Read(t, out); got != edited {
		t.Errorf("another host left %s", got)
	}
}

func TestHostsAreNotMerged(t *testing.T) {
	url, out := serve(t)
	session := connect(t, url, "client")
	send(t, session, object{"automatic": object{"eval": true, "width": 300}})
	before := testkit.Read(t, out)
	for _, entry := range []object{{"host": "Other"}, {"version": "2"}, {"automatic": object{"eval": false}}} {
		entry["learnt"] = object{"popups": true}
		testkit.WantAll(t, send(t, session, entry), "another host")
	}
	testkit.WantAll(t, send(t, connect(t, url, "another client"), nil), "another host")
	if after := testkit.Read(t, out); after != before {
		t.Errorf("the file changed to %s", after)
	}
	send(t, connect(t, url, "client"), object{"automatic": object{"eval": true, "width": 400}})
	wantFacts(t, out, object{"width": 400})
}

func TestRemounts(t *testing.T) {
	url, out := serve(t)
	session := connect(t, url, "client")
	send(t, session, object{"learnt": object{"popups": true, "contextChanges": true, "modes": []string{"inline"}}})
	send(t, session, object{"mount": "b", "automatic": object{"modes": []string{"inline", "pip"}}, "learnt": object{"contextChanges": false}})
	send(t, session, object{"mount": "b", "closing": true})
	wantFacts(t, out, object{"popups": true, "contextChanges": true, "modes": []string{"inline"}, "teardown": nil})
	send(t, session, object{"mount": "c"})
	wantFacts(t, out, object{"teardown": false})
	send(t, session, object{"mount": "c", "closing": true, "learnt": object{"teardown": true}})
	send(t, session, object{"mount": "d"})
	wantFacts(t, out, object{"teardown": true})
}

func TestWhatTheServerSeesOfAClient(t *testing.T) {
	url, out := serve(t)
	session := connect(t, url, "client")
	send(t, session, nil)
	wantFacts(t, out, object{"declaresExtension": false, "allPages": nil, "cancelsCalls": nil})
	cursor := ""
	for _, all := range []bool{false, true} {
		page, err := session.ListTools(t.Context(), &mcp.ListToolsParams{Cursor: cursor})
		if err != nil {
			t.Fatal(err)
		}
		cursor = page.NextCursor
		send(t, session, nil)
		wantFacts(t, out, object{"allPages": all})
	}
}

func TestHTTPGuards(t *testing.T) {
	url, _ := serve(t)
	other, _ := serve(t)
	address, path, _ := strings.Cut(strings.TrimPrefix(url, "http://"), "/")
	if !strings.HasPrefix(address, "127.0.0.1:") || len(path) < 26 || strings.HasSuffix(other, path) {
		t.Errorf("two probes are at %s and %s", url, other)
	}
	const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":%q,"version":"1"}}}`
	for name, c := range map[string]struct {
		path, host, origin, client string
		want                       int
	}{
		"plain":        {path: path, want: http.StatusOK},
		"tunnel":       {path: path, host: "tunnel.example", want: http.StatusOK},
		"no path":      {want: http.StatusNotFound},
		"usual path":   {path: "mcp", host: "tunnel.example", want: http.StatusNotFound},
		"another site": {path: path, origin: "https://site.example", want: http.StatusForbidden},
		"large body":   {path: path, client: strings.Repeat("a", maxBody), want: http.StatusRequestEntityTooLarge},
	} {
		request, _ := http.NewRequest(http.MethodPost, "http://"+address+"/"+c.path, strings.NewReader(fmt.Sprintf(initialize, c.client)))
		request.Host = c.host
		request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Origin": {c.origin}}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
		if response.StatusCode != c.want {
			t.Errorf("%s: got %d, want %d", name, response.StatusCode, c.want)
		}
	}
}
