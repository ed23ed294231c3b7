package viewtest

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

const unusable = `<p id="text">Hello</p><button id="hidden" hidden>H</button><button class="twin">1</button><button class="twin">2</button>
<fieldset disabled><button id="off">Off</button></fieldset>
<p style="position:relative"><button id="under">U</button><span id="veil" style="position:absolute;inset:0"></span></p>
<style>@keyframes slide { to { margin-left: 400px } }</style><p><button id="moving" style="animation:slide 100s linear infinite">M</button></p>
<input id="fixed" readonly><input id="short" title="Short" maxlength="2"><input id="number" type="number"><input id="box" type="checkbox">
<select id="choice"><option>a<option disabled>b</select>`

func TestAnActionSaysWhatItSaw(t *testing.T) {
	t.Parallel()
	f := faked(t, func(f *fakeTB) {
		v := Open(f, serverOf(t, unusable), "show", nil)
		v.Sent("ui/initialize")
		v.patience = time.Nanosecond
		for want, action := range map[string]func(){
			`Click("#nope"): after 1ns, no element matches; the page has #text, #hidden`: func() { v.Click("#nope") },

			`Press("H"): after 1ns, no control has this name; the page shows "1", "2", "Off", "U", "M"`: func() { v.Press("H") },
			`Enter("M", "x"): after 1ns, no field has this name; the page shows "", "Short"`:            func() { v.Enter("M", "x") },

			"it is hidden": func() { v.Text("#hidden") },
			"2 elements match: button.twin, button.twin": func() { v.Click(".twin") },
			"it is disabled":                       func() { v.Click("#off") },
			"it is covered by span#veil":           func() { v.Click("#under") },
			"it is still moving":                   func() { v.Click("#moving") },
			"is not a valid selector":              func() { v.Click("#[") },
			"it is read-only":                      func() { v.Fill("#fixed", "x") },
			"its maxlength is 2":                   func() { v.Fill("#short", "xyz") },
			"type number does not take this text":  func() { v.Fill("#number", "x") },
			"type checkbox takes no text":          func() { v.Fill("#box", "x") },
			"p#text is not an input":               func() { v.Fill("#text", "x") },
			`its options are "a"`:                  func() { v.Fill("#choice", "b") },
			`its text is "Hello"`:                  func() { v.WaitText("#text", "Bye") },
			"has sent only ui/":                    func() { v.Sent("ui/notifications/tool-result") },
			"the 1 that Sent has already returned": func() { v.Sent("ui/initialize") },
			"a Method constant, not int":           func() { v.Sent(1) },
		} {
			testkit.WantAll(t, f.step(action), want)
		}
	})
	testkit.WantAll(t, f.failures, "Frames 1 to ", `view  {`, `"ui/initialize"`)
}

func TestAnErrorFindingFailsOnce(t *testing.T) {
	const page = `<button onclick="ui.callTool('plain', { last: 1 }).then(() => { throw Error('late\x1b[2J') })">Go</button>`
	for name, c := range map[string]struct {
		page  string
		steps func(*View)
		want  []string
	}{
		"at the start":        {"<p>Hi</p><script>missing()</script>", func(*View) { t.Error("Open returned") }, []string{"missing is not defined"}},
		"during a wait":       {page, func(v *View) { v.Click("button"); v.WaitText("button", "never") }, []string{"late", `{"last":1}`}},
		"after the last line": {page, func(v *View) { v.Click("button") }, []string{"late", `{"last":1}`}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := faked(t, func(f *fakeTB) { c.steps(Open(f, serverOf(t, c.page), "show", nil)) })
			testkit.WantAll(t, f.failures, append(c.want, "error script-error: ", "Frames ")...)
			if len(f.failures) != 1 || strings.Contains(f.failures[0], "\x1b") {
				t.Errorf("want one failure, with no escape character: %q", f.failures)
			}
		})
	}
}

func TestADrawingsFaultsAreBounded(t *testing.T) {
	t.Parallel()
	const page = `<p>Hi</p><script>
const offers = Array.from({ length: 1e5 }, (_, n) => ({ name: "Go", tool: "missing_" + n }));
dispatchEvent(new CustomEvent("synapsegen-report", { detail: () => ({ faults: [], offers }) }))</script>`
	f := faked(t, func(f *fakeTB) { Open(f, serverOf(t, page), "show", nil) })
	if got := strings.Count(strings.Join(f.failures, "\n"), "error bad-action: "); got != 10 {
		t.Errorf("got %d findings, want 10: %.2000q", got, f.failures)
	}
}

func TestAWarningIsOnlyLogged(t *testing.T) {
	t.Parallel()
	f := faked(t, func(f *fakeTB) {
		Open(f, serverOf(t, `<button onclick="ui.sendPrompt('hi')">Go</button>`), "show", nil, Host("cursor")).Click("button")
	})
	testkit.WantAll(t, f.logs, "warning unsupported: ")
	if f.Failed() {
		t.Error(f.failures)
	}
}

func TestAnAllowedFindingIsOnlyLogged(t *testing.T) {
	t.Parallel()
	f := faked(t, func(f *fakeTB) {
		Open(f, serverOf(t, "<p>Hi</p><script>missing()</script>"), "show", nil, Allow("script-error:show", "script-error:plain")).Text("p")
	})
	testkit.WantAll(t, f.logs, "allowed script-error: ", `warning unused-allow: "script-error:plain"`)
	if f.Failed() || len(f.logs) != 2 {
		t.Error(f.failures, f.logs)
	}
}

func TestOpenSaysWhyItCannot(t *testing.T) {
	t.Parallel()
	server := serverOf(t, "")
	locked := Handler(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }))
	for want, open := range map[string]func(testing.TB){
		`no such tool; the tools with a view are ["show"]`: func(t testing.TB) { Open(t, server, "shwo", nil) },

		"the tool has no view":       func(t testing.TB) { Open(t, server, "plain", nil) },
		"are not a JSON object":      func(t testing.TB) { Open(t, server, "show", `{"id":3}`) },
		"harsh":                      func(t testing.TB) { Open(t, server, "show", nil, Host("nope")) },
		"nowhere.json":               func(t testing.TB) { Open(t, server, "show", nil, Spec("nowhere.json")) },
		"no command, handler or URL": func(t testing.TB) { Open(t, Handler(nil), "show", nil) },
		"adds the credentials":       func(t testing.TB) { Open(t, locked, "show", nil) },
		"go nope: unknown command":   func(t testing.TB) { Open(t, Command("go", "nope"), "show", nil) },
	} {
		testkit.WantAll(t, faked(t, func(f *fakeTB) { open(f) }).failures, "viewtest: cannot open", want)
	}
}

func TestWithNoBrowser(t *testing.T) {
	t.Setenv("CHROMIUM", "no-such-browser")
	shared := browser
	browser = sync.OnceValues(launch)
	defer func() { browser = shared }()
	f := faked(t, func(f *fakeTB) { Open(f, serverOf(t, ""), "show", nil) })
	testkit.WantAll(t, f.failures, "Chrome, Chromium or Edge")
}
