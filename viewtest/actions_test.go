package viewtest

import (
	"bytes"
	"image/png"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/out/mcpapps"
)

// Each of these elements is awkward in its own way. The log lists the clicks and edits that the page heard.
const awkward = `<p id="data"></p><p id="log"></p>
<button id="start">Start</button>
<button id="enabled" disabled>Later</button>
<p style="position:relative"><button id="uncovered">Under</button><span id="veil" style="position:absolute;inset:0"></span></p>
<button id="slides" style="transition:margin .6s linear">Slides</button>
<div style="height:60px;overflow:auto"><div style="height:500px"></div><button id="scrolled">Deep</button></div>
<div id="host"></div>
<label style="position:relative"><input id="box" type="checkbox"><span style="position:absolute;inset:-5px"></span></label>
<p><button id="shy">Shy</button></p>
<input id="line" value="old"><textarea id="area"></textarea>
<select id="choice"><option value="a">Apple<option value="b">Banana</select>
<ul><li>one<li hidden>two<li>three   four</ul>
<div style="height:2000px"></div><button id="far">Far</button>
<script>
const $ = (id) => document.getElementById(id);
const note = (text) => $("log").append(text + ";");
$("host").attachShadow({ mode: "open" }).innerHTML = '<button id="shadowed"><b>In</b></button>';
addEventListener("click", (event) => event.isTrusted && note(event.composedPath().find((it) => it.matches?.("button,input"))?.id ?? ""));
for (const type of ["input", "change"]) addEventListener(type, ({ target }) => target.id === "box" || note(type + "=" + target.value));
ui.onData((data) => $("data").append(JSON.stringify(data), " ", ui.theme().mode));
$("start").onclick = () => setTimeout(() => ($("enabled").disabled = false), 300);
$("enabled").onclick = () => setTimeout(() => $("veil").remove(), 300);
$("uncovered").onclick = () => ($("slides").style.marginLeft = "150px");
$("slides").onclick = () => note(getComputedStyle($("slides")).marginLeft);
$("shy").onmouseover = () => ($("shy").style.marginLeft = "150px");
$("far").onclick = () => { ui.sendPrompt("first"); setTimeout(() => ui.sendPrompt("second"), 300); };
</script>`

func TestActions(t *testing.T) {
	// The second has an opaque origin, and the third scrolls inside a low frame.
	for _, name := range []string{"spec", "harsh", "chatgpt"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			view := Open(t, serverOf(t, awkward), "show", nil, Host(name))
			view.WaitText("#data", "{} light")
			for id := range strings.FieldsSeq("start enabled uncovered slides scrolled shadowed box shy far") {
				view.Click("#" + id)
			}
			view.Fill("#line", "new")
			view.Fill("#line", "")
			view.Fill("#area", "x\ny")
			view.Fill("#choice", "Banana")
			view.Fill("#choice", "a")
			view.WaitText("ul", "one three\tfour")
			for selector, want := range map[string]string{
				"#log": "start;enabled;uncovered;150px;slides;scrolled;shadowed;;box;shy;far;input=new;change=new;input=;change=;" +
					"input=x y;change=x y;input=b;change=b;input=a;change=a;",
				"#area": "x\ny", "#choice": "a", "li": "one\nthree four",
			} {
				if got := view.Text(selector); got != want {
					t.Errorf("%s has\n%q, want\n%q", selector, got, want)
				}
			}
			testkit.WantAll(t, string(view.Sent(mcpapps.MethodMessage)), `"text":"first"`)
			testkit.WantAll(t, string(view.Sent("ui/message")), `"text":"second"`)
		})
	}
}

// The log lists what the page heard, with each click's count.
const named = `<p id="log"></p>
<button id="content"><span aria-hidden="true">×</span> Close<span hidden>d</span>:
  <b>a</b>b<div>c</div><img alt="d"></button><button>Close</button><button hidden>Close: ab c d</button>
<button id="labelled" aria-labelledby="labelled row" aria-label="Open">No</button><span id="row" hidden>the <b>row</b></span>
<a id="link" href="#" aria-label="Away" title="No">No</a><span aria-hidden="true"><button>Away</button></span>
<details><summary id="summary">Rest</summary><div id="item" role="menuitemradio" title="Item">&nbsp;</div></details>
<input id="value" type="submit" value="Send"><label><input id="box" type="checkbox"> Title</label>
<div id="host">Slot</div><button id="held" aria-disabled="true">Held</button>
<button id="opens" onclick="dialog.showModal()">Ask</button>
<dialog id="dialog"><button id="modal" onclick="dialog.close()">Close</button></dialog>
<label for="line">Title</label><input id="line" value="old"><label>Body <textarea id="area">old</textarea></label>
<label>Fruit <select id="choice"><option>a<option>b</select></label><input id="filter" placeholder="Filter">
<script>
host.attachShadow({ mode: "open" }).innerHTML = '<button id="shadowed" aria-labelledby="row"><i id="row">In <slot></slot></i></button>';
addEventListener("click", (event) => {
  const { id, ariaDisabled } = event.composedPath().find((it) => it.id && it.id !== "row");
  if (id === "link") event.preventDefault();
  if (!ariaDisabled) log.append(id + event.detail + ";");
});
addEventListener("change", ({ target }) => target === box || log.append(target.id + "=" + target.value + ";"));
const release = () => setTimeout(() => (held.ariaDisabled = null), 300);
host.onclick = release;
// It is held again between the aim and the press.
held.addEventListener("mouseover", () => { held.ariaDisabled = "true"; release() }, { once: true });
</script>`

func TestActionsByName(t *testing.T) {
	t.Parallel()
	view := Open(t, serverOf(t, named), "show", nil)
	for name := range strings.SplitSeq("Close:  ab c d|Open the row|Away|Rest|Item|Send|Send|Title|In Slot|Held|Ask|Close", "|") {
		view.Press(name)
	}
	for _, label := range []string{"Title", "Body", "Fruit", "Filter"} {
		view.Enter(label, "b")
	}
	const want = "content1;labelled1;link1;summary1;item1;value1;value1;box1;shadowed1;held1;opens1;modal1;line=b;area=b;choice=b;filter=b;"
	if got := view.Text("#log"); got != want {
		t.Errorf("the page heard\n%q, want\n%q", got, want)
	}
}

func TestClickFollowsAGrowingFrame(t *testing.T) {
	const page = `<p id="log"></p><button id="near" onclick="log.innerHTML += 'near<br><br>'">Near</button>
<div style="height:2000px"></div><button id="far" onclick="this.textContent++">0</button>`
	// A press went astray only at an opaque origin, and mostly while other views kept the browser busy.
	for range 3 {
		t.Run("harsh", func(t *testing.T) {
			t.Parallel()
			view := Open(t, serverOf(t, page), "show", nil, Host("harsh"))
			for range 10 {
				view.Click("#near")
				view.Click("#far")
			}
			view.WaitText("#far", "10")
		})
	}
}

func TestReactsControlledFields(t *testing.T) {
	t.Parallel()
	built := api.Build(api.BuildOptions{Bundle: true, MinifyWhitespace: true, Stdin: &api.StdinOptions{
		ResolveDir: testkit.Root(), Loader: api.LoaderJSX, Contents: `
import React from "react";
import { createRoot } from "react-dom/client";
const Form = () => {
  const [state, set] = React.useState({ line: "", area: "", choice: "a" });
  const bind = (id) => ({ id, value: state[id], onChange: ({ target }) => set({ ...state, [id]: target.value }) });
  return <><input {...bind("line")} /><textarea {...bind("area")} />
    <select {...bind("choice")}><option>a</option><option>b</option></select><p>{Object.values(state).join()}</p></>;
};
createRoot(document.getElementById("root")).render(<Form />);`,
	}})
	if len(built.Errors) > 0 {
		t.Fatal(built.Errors)
	}
	view := Open(t, serverOf(t, `<div id="root"></div><script>`+string(built.OutputFiles[0].Contents)+"</script>"), "show", nil)
	view.Fill("#line", "one")
	view.Fill("#area", "two")
	view.Fill("#choice", "b")
	view.WaitText("p", "one,two,b")
}

func TestAHostFileIsNotTheBuiltInOfItsName(t *testing.T) {
	t.Parallel()
	file := testkit.Write(t, filepath.Join(t.TempDir(), "own.json"), `{"format": 1, "name": "claude", "date": "2026-12-29", "measured": {"width": 333}}`)
	view := Open(t, serverOf(t, `<button onclick="this.textContent = innerWidth">Measure</button>`), "show", nil, Host(file))
	view.Click("button")
	view.WaitText("button", "333")
}

func TestURLArgumentsThemeAndScreenshot(t *testing.T) {
	t.Parallel()
	web := httptest.NewServer(handlerOf(t, awkward))
	t.Cleanup(web.Close)
	view := Open(t, URL(web.URL), "show", struct{ N int }{7}, Dark(), Host("vscode"), Spec(testkit.Root("spec", "2026-01-26")))
	view.WaitText("#data", `{"N":7} dark`)

	path := filepath.Join(t.TempDir(), "new", "view.png")
	view.Screenshot(path)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if picture, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || picture.Width != 268 {
		t.Errorf("the picture is %d wide (%v), want the host's 268", picture.Width, err)
	}
}
