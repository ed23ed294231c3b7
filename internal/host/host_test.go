package host

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/project/watch"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestFramesPassUnchanged(t *testing.T) {
	m := newMock(t)
	const schema = `{"properties":{"z":{"maximum":1234567890123456789},"a":{}}}`
	m.tools(`{"name":"a","inputSchema":` + schema + `,"annotations":{"readOnlyHint":true}}`)
	c := dial(t, m.host(t, patience))
	testkit.WantAll(t, c.await(`"phase":"ready"`), fmt.Sprintf(`"schemaText":%q`, schema), `"readOnly":true`, `"id":"no-view"`)

	q := query{From: "view", Method: "tools/call", Params: `{"name":"a","arguments":{"n":1234567890123456789},"_meta":{"k":1},"odd":null}`}
	for _, answer := range []string{`"result":{"z":1234567890123456789,"odd":null}`, `"error":{"code":7,"message":"no","data":{"z":1,"a":2}}`} {
		m.answers.Store("tools/call", answer)
		testkit.WantAll(t, c.ask("forward", q), answer)
	}
	if got, _ := m.heard.Load("tools/call"); got != q.Params {
		t.Errorf("the server got %s", got)
	}
	m.result("tools/call", "{\"text\":\"a\xffb\"}")
	testkit.WantAll(t, c.ask("forward", q), "a\ufffdb")
	m.result("logging/setLevel", "{}")
	testkit.WantAll(t, c.ask("forward", query{From: "view", Method: "logging/setLevel"}), "-32601")
}

func TestVisibility(t *testing.T) {
	m := newMock(t)
	m.tools(`{"name":"model","_meta":{"ui":{"visibility":["model"]}}},{"name":"app","_meta":{"ui":{"visibility":["app"]}}},` +
		`{"name":"opened","_meta":{"ui":{"visibility":["app"],"entrypoints":[{"type":"global"}]}}}`)
	c := dial(t, m.host(t, patience))
	for q, want := range map[query]string{
		call("host", "model"): `"result"`, call("view", "model"): `does not include \"app\"`,
		call("view", "app"): `"result"`, call("host", "app"): `does not include \"model\"`,
		call("host", "opened"): `"result"`, call("view", "other"): "has no tool",
	} {
		testkit.WantAll(t, c.ask("forward", q), want)
	}
	if got := c.ask("forward", query{From: "view", Method: "tools/list"}); strings.Contains(got, "model") || !strings.Contains(got, "opened") {
		t.Errorf("a view lists %s", got)
	}
}

func TestFollowsTheListOfTools(t *testing.T) {
	m := newMock(t)
	c := dial(t, m.host(t, patience))
	c.await(`"phase":"ready"`)
	m.tools(`{"name":"a"},{"name":"unannounced"}`)
	testkit.WantAll(t, c.ask("forward", call("view", "unannounced")), `"result"`)
	m.answers.Store("tools/call", `"method":"notifications/tools/list_changed"`+"\n"+`"result":{}`)
	c.ask("forward", call("view", "a"))
	c.await(`"method":"notifications/tools/list_changed"`)
	testkit.WantAll(t, c.await(`"name":"unannounced"`), `"run":1`)
}

func TestRestartSupersedesAHungStart(t *testing.T) {
	m := newMock(t)
	m.answers.Store("tools/list", hang)
	c := dial(t, m.host(t, time.Hour))
	<-m.hung
	waiting := c.send("forward", call("host", "b"))
	m.tools(`{"name":"b"}`)
	c.ask("restart", query{})
	testkit.WantAll(t, c.await(`"phase":"ready"`), `"run":2`, `"startedBy":"user"`)
	testkit.WantAll(t, c.await(waiting), `"result"`)
}

func TestHungRequestsBlockNothing(t *testing.T) {
	m := newMock(t)
	m.answers.Store("tools/call", hang)
	m.answers.Store("resources/read", hang)
	h := m.host(t, time.Hour)
	c := dial(t, h)
	hung := []string{c.send("prepare", query{Tool: "a", Profile: "spec"})}
	for range 7 {
		hung = append(hung, c.send("forward", call("host", "a")))
	}
	for range hung {
		<-m.hung
	}
	must(t, websocket.JSON.Send(c.socket, request{Cancel: c.lastID}))
	testkit.WantAll(t, c.await(hung[7]), "canceled")
	if _, ok := m.heard.Load("notifications/cancelled"); !ok {
		t.Error("the server did not hear of the cancellation")
	}
	other := dial(t, h)
	other.ask("restart", query{})
	testkit.WantAll(t, other.await(`"run":2`), `"phase":"starting"`)
	for _, id := range hung[:7] {
		testkit.WantAll(t, c.await(id), `"gone":true`)
	}
}

func TestAHungReadBecomesAFinding(t *testing.T) {
	m := newMock(t)
	m.answers.Store("resources/read", hang)
	h := m.host(t, patience)
	_, err := h.Ready(t.Context())
	must(t, err)
	h.options.Source.Timeout = time.Millisecond // only now, so that starting has time enough
	testkit.WantAll(t, dial(t, h).ask("prepare", query{Tool: "a", Profile: "spec"}), `"view":null`, "no-resource", "within 1ms")
}

func TestLargeFramesAndATabThatDoesNotRead(t *testing.T) {
	m := newMock(t)
	large := strings.Repeat("x", 5<<20)
	m.answers.Store("tools/call", `"method":"notifications/message","params":{"data":"`+large+`"}`+"\n"+`"result":{"text":"`+large+`"}`)
	h := m.host(t, patience)
	dial(t, h)
	c := dial(t, h)
	for range 3 {
		if got := c.ask("forward", call("host", "a")); len(got) < len(large) {
			t.Fatalf("got %.200s", got)
		}
	}
	view, _ := c.prepare("spec")
	first := c.send("validate", query{View: view.ID, From: "view", Frame: `{"jsonrpc":"2.0","id":1,"method":"ping","params":{"a":"` + large + `"}}`})
	testkit.WantAll(t, c.ask("validate", query{View: view.ID, From: "host", Frame: `{"jsonrpc":"2.0","id":1,"result":{}}`}), `"result":[]`)
	c.await(first)
}

func TestAServerThatIsDown(t *testing.T) {
	m := newMock(t)
	m.answers.Store("tools/list", `"error":{"code":1,"message":"not today"}`)
	h := m.host(t, patience)
	c := dial(t, h)
	testkit.WantAll(t, c.await(`"phase":"down"`), "not today")
	_, err := h.Ready(t.Context())
	testkit.WantAll(t, err, "not today")

	m.tools(`{"name":"a","_meta":` + linked + `}`)
	h.Restart(ByWatch)
	c.await(`"phase":"ready"`)
	m.Close()
	testkit.WantAll(t, c.ask("prepare", query{Tool: "a", Profile: "spec"}), `"gone":true`)
	c.await(`"phase":"down"`)
}

func TestAServerThatDiesDuringACall(t *testing.T) {
	m := newMock(t)
	m.answers.Store("tools/call", hang)
	c := dial(t, m.host(t, patience))
	id := c.send("forward", call("host", "a"))
	<-m.hung
	must(t, m.Config.Close())
	testkit.WantAll(t, c.await(id), `"gone":true`)
}

func get(t *testing.T, url string, header ...string) string {
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	must(t, err)
	for i := 0; i < len(header); i += 2 {
		req.Header.Set(header[i], header[i+1])
	}
	req.Host = req.Header.Get("Host")
	response, err := http.DefaultClient.Do(req)
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	var body []byte
	if response.StatusCode != http.StatusSwitchingProtocols {
		body, _ = io.ReadAll(response.Body)
	}
	return fmt.Sprintf("%s %s %.200s", response.Status, response.Header.Get("Content-Security-Policy"), body)
}

func TestGuard(t *testing.T) {
	h := newMock(t).host(t, patience)
	own := strings.TrimSuffix(h.URL(), "/")
	socket := func(header ...string) string {
		return get(t, own+"/socket", append(header, "Upgrade", "websocket", "Connection", "Upgrade", "Sec-WebSocket-Version", "13", "Sec-WebSocket-Key", "a2V5")...)
	}
	testkit.WantAll(t, socket("Origin", own), "101 ")
	for _, origin := range []string{"", "null", h.sandboxOrigin(own)} {
		testkit.WantAll(t, socket("Origin", origin), "403 ")
	}
	testkit.WantAll(t, socket("Origin", "http://other.example", "Host", "other.example"), "foreign Host")
	testkit.WantAll(t, get(t, h.URL()), "200 ", "frame-src http://localhost:")
	testkit.WantAll(t, get(t, own+"/main.ts"), "404 ")
	testkit.WantAll(t, get(t, h.sandboxOrigin(own)+"/app.js"), "404 ")
}

func TestEachProfileHasItsOwnSandbox(t *testing.T) {
	m := newMock(t)
	m.result("resources/read", `{"contents":[{`+wholePage+`,"_meta":{"ui":{"permissions":{"camera":{},"clipboardWrite":{}},`+
		`"csp":{"frameDomains":["https://f.example"],"baseUriDomains":["https://b.example"]}}}}]}`)
	c := dial(t, m.host(t, patience))
	for profile, wants := range map[string][]string{
		"spec":   {"script-src 'self' 'unsafe-inline';", "frame-src https://f.example;", "base-uri https://b.example;", `data-allow="camera; clipboard-write"`, " []"},
		"claude": {"'unsafe-eval'", "worker-src 'self' blob:", "frame-src 'none'", "base-uri 'self'", `data-allow="clipboard-write"`, "camera, which claude"},
		"harsh":  {`data-sandbox="allow-scripts"`},
	} {
		view, findings := c.prepare(profile)
		testkit.WantAll(t, fmt.Sprint(get(t, view.URL), " ", findings), wants...)
	}
	for _, profile := range profile.BuiltIn() {
		if _, err := time.Parse(time.DateOnly, profile.Date); err != nil || profile.Source == "" {
			t.Errorf("%s lacks a source or a date", profile.Name)
		}
	}
	_, err := profile.Named("Claude")
	testkit.WantAll(t, err, "spec, harsh, claude")
}

func TestAWatchersFaultsBecomeFindings(t *testing.T) {
	h := newMock(t).host(t, patience)
	c := dial(t, h)
	for step, cause := range map[watch.Step]string{
		watch.ProjectFault: "build-project-file", watch.GenerateFailed: "build-generate", watch.BeforeFailed: "build-before",
		watch.ToolsFailed: "build-tools", watch.TypeError: "build-types",
	} {
		h.SetBuildFaults([]watch.Fault{{Step: step, Text: "it broke"}})
		testkit.WantAll(t, c.await(cause), `"id":"`+string(step)+`"`, `"text":"it broke"`)
	}
}
