// Package suite tests Views from a client, so that each SDK's server passes the same tests.
package suite

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// OddTools are added after Register. Those that Views show share one result: the summary "Odd.", the structured content
// {"n":1} and the _meta {"own":1}. Views at OddURI name all but hidden, and absent too. The function of panics
// panics, and that of buttons has a button for each of Buttons. A filter takes filtered out of the listing.
var OddTools = []string{
	`{"name":"panics","inputSchema":{"type":"object"},"annotations":{"readOnlyHint":true}}`,
	`{"name":"buttons","inputSchema":{"type":"object"},"_meta":{"own":1,"ui":{"visibility":["model"]}}}`,
	`{"name":"hidden","inputSchema":{"type":"object"},"_meta":{"ui":{"visibility":["model"]}}}`,
	`{"name":"filtered","inputSchema":{"type":"object"}}`,
	`{"name":"custom","inputSchema":{"type":"object"},"_meta":{"ui":{"resourceUri":"ui://test/custom.html"}}}`,
}

// OddURI has a query and a fragment of its own.
const OddURI = "ui://test/odd.html?v=1#top"

// Buttons are labelled with their tools' names.
var Buttons = []string{"panics", "hidden", "filtered", "absent"}

// Run takes a server that has the notes and the odd tools, and lists two tools to a page.
func Run(t *testing.T, handler http.Handler) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	session := connect(t, server.URL)
	t.Log("protocol", session.InitializeResult().ProtocolVersion)
	tools := map[string]*mcp.Tool{}
	for tool, err := range session.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		tools[tool.Name] = tool
	}
	for name, test := range map[string]func(client){
		"listing": listing, "pages": pages, "both ways": bothWays, "size": size, "content": content,
		"panic": panics, "buttons": buttons, "refusals": refusals, "at once": atOnce,
	} {
		t.Run(name, func(t *testing.T) { test(client{t, server.URL, session, tools}) })
	}
}

func connect(t *testing.T, url string) *mcp.ClientSession {
	transport := &mcp.StreamableClientTransport{Endpoint: url, DisableStandaloneSSE: true}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session
}

type client struct {
	*testing.T
	url     string
	session *mcp.ClientSession
	tools   map[string]*mcp.Tool
}

type (
	opener struct {
		Name, Title               string
		ReadOnly, Hidden, HasData bool
		At                        time.Time
	}
	drawing struct {
		ID     string
		Tool   opener
		Root   any
		Failed bool
		Faults []struct{ Finding, Text string }
	}
	layout struct {
		Tool, DrawTool string
		Drawn          []string
	}
	object = map[string]any
)

func text(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func as[T any](value any) (read T) {
	_ = json.Unmarshal([]byte(text(value)), &read) // what is missing stays zero
	return read
}

func (c client) want(got, want any) {
	c.Helper()
	if text(got) != text(want) {
		c.Errorf("got %.500s, want %.500s", text(got), text(want))
	}
}

func (c client) call(tool string, arguments any) (*mcp.CallToolResult, drawing) {
	c.Helper()
	result, err := c.session.CallTool(c.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		c.Fatal(err)
	}
	return result, as[drawing](result.Meta["synapsegen/drawing"])
}

func texts(result *mcp.CallToolResult) (all []string) {
	for _, block := range result.Content {
		all = append(all, block.(*mcp.TextContent).Text)
	}
	return all
}

func (c client) uriOf(tool string) string {
	return as[struct{ ResourceURI string }](c.tools[tool].Meta["ui"]).ResourceURI
}

func (c client) layoutAt(uri string) layout {
	c.Helper()
	result, err := c.session.ReadResource(c.Context(), &mcp.ReadResourceParams{URI: uri})
	if err != nil {
		c.Fatal(uri, err)
	}
	c.want(result.Contents[0].URI, uri)
	c.want(result.Contents[0].Meta["ui"], object{"availableDisplayModes": []string{"inline", "fullscreen"}})
	_, rest, _ := strings.Cut(result.Contents[0].Text, `id="synapse-ui-data">`)
	baked, _, _ := strings.Cut(rest, "</script>")
	return as[layout](json.RawMessage(baked))
}

// draw asks the draw tool that the page of a tool names.
func (c client) draw(page string, request object) (*mcp.CallToolResult, drawing) {
	c.Helper()
	result, _ := c.call(c.layoutAt(c.uriOf(page)).DrawTool, request)
	c.want(len(result.Content), 1)
	return result, as[drawing](json.RawMessage(texts(result)[0]))
}

var hash = regexp.MustCompile(`[0-9a-f]{12}`)

func listing(c client) {
	const odd = "ui://test/odd.HASH.html?v=1&tool=buttons#top"
	c.want(hash.ReplaceAllString(text(c.tools["buttons"].Meta), "HASH"),
		text(object{"own": 1, "ui/resourceUri": odd, "ui": object{"resourceUri": odd, "visibility": []string{"model"}}}))
	c.want(hash.ReplaceAllString(c.uriOf("list_notes"), "HASH"), "ui://test/notes.HASH.html?tool=list_notes")
	c.want([]string{c.uriOf("custom"), c.uriOf("hidden")}, []string{"ui://test/custom.html", ""})

	name := c.layoutAt(c.uriOf("list_notes")).DrawTool
	if name == c.layoutAt(OddURI).DrawTool {
		c.Errorf("two sets of views have the tool %s", name)
	}
	tool := c.tools[name]
	hints := tool.Annotations
	c.want([]any{hints.ReadOnlyHint, hints.DestructiveHint, hints.OpenWorldHint}, []bool{true, false, false})
	c.want([]any{tool.Meta["ui"], tool.Title != "", tool.Description != ""}, []any{object{"visibility": []string{"app"}}, true, true})
}

func pages(c client) {
	current := c.uriOf("close_note")
	want := layout{"close_note", c.layoutAt(current).DrawTool, []string{"get_note", "list_notes"}}
	for _, uri := range []string{current, hash.ReplaceAllString(current, "0123456789ab"), "ui://test/notes.html?tool=close_note"} {
		c.want(c.layoutAt(uri), want)
	}
	want.Tool = ""
	c.want(c.layoutAt("ui://test/notes.0123456789ab.html"), want)
	c.want(c.layoutAt(hash.ReplaceAllString(c.uriOf("buttons"), "0123456789ab")).Tool, "buttons")
	for _, uri := range []string{"ui://test/notes.html?tool=buttons", "ui://test/notes.html?tool=", "ui://test/notes.html?a=get_note"} {
		// The oldest client closes its session after this error.
		if _, err := connect(c.T, c.url).ReadResource(c.Context(), &mcp.ReadResourceParams{URI: uri}); err == nil {
			c.Errorf("%s is served", uri)
		}
	}
	isListed := false
	for resource, err := range c.session.Resources(c.Context(), nil) {
		if err != nil {
			c.Fatal(err)
		}
		isListed = isListed || resource.URI == current && resource.Meta["ui"] != nil
	}
	c.want(isListed, true)
}

func bothWays(c client) {
	result, pushed := c.call("get_note", object{"id": 7})
	if _, again := c.call("get_note", object{"id": 7}); pushed.ID == again.ID || !strings.Contains(text(pushed.Root), "detail of note 7") {
		c.Errorf("got %v and then %v", pushed, again)
	}
	for key, data := range (object{"structured": text(result.StructuredContent), "texts": texts(result)}) {
		_, drawn := c.draw("get_note", object{"tool": "get_note", "arguments": `{"id":7}`, key: data})
		c.want(drawn, drawing{Tool: opener{Name: "get_note", ReadOnly: true}, Root: pushed.Root})
	}
	_, drawn := c.draw("list_notes", object{"tool": "list_notes", "arguments": "{}", "texts": []string{"3 notes."}})
	c.want(drawn, drawing{Tool: opener{Name: "list_notes", Title: "Notes", ReadOnly: true}})

	_, drawn = c.draw("close_note", object{"tool": "close_note", "arguments": `{"id":7}`, "structured": "{}"})
	result, _ = c.call("get_note", object{"id": 7})
	c.want([]any{drawn, as[object](result.StructuredContent)["closed"]}, []any{drawing{Tool: opener{Name: "close_note"}}, false})

	result, pushed = c.call("get_note", object{"id": "seven"})
	c.want([]any{result.IsError, pushed, as[opener](result.Meta["synapsegen/tool"]).HasData}, []any{true, drawing{}, false})
}

func size(c client) {
	for count, hasRoot := range map[int]bool{100: true, 1000: false} {
		result, pushed := c.call("list_notes", object{"count": count})
		c.want([]bool{pushed.Root != nil, pushed.ID != "", pushed.Failed}, []bool{hasRoot, true, false})
		c.want(len(text(result)) < 150_000, true)
		_, drawn := c.draw("list_notes", object{"tool": "list_notes", "arguments": "{}", "structured": text(result.StructuredContent)})
		c.want(len(as[struct{ Rows []any }](drawn.Root).Rows), count)
	}
}

func content(c client) {
	result, _ := c.call("list_notes", nil)
	got := as[opener](result.Meta["synapsegen/tool"])
	c.want([]any{texts(result), got.At.IsZero()}, []any{[]string{"3 notes."}, false})
	c.want(got, opener{Name: "list_notes", Title: "Notes", ReadOnly: true, HasData: true, At: got.At})

	result, pushed := c.call("close_note", object{"id": 9})
	if all := texts(result); len(all) != 2 || all[0] != "Closed." || pushed.ID != "" {
		c.Fatalf("got %q and %v", all, pushed)
	}
	c.want(as[object](json.RawMessage(texts(result)[1])), result.StructuredContent)

	for _, tool := range []string{"custom", "hidden"} {
		result, _ := c.call(tool, nil)
		c.want([]any{texts(result), result.Meta["synapsegen/tool"]}, []any{[]string{"Odd."}, nil})
	}
}

func panics(c client) {
	result, pushed := c.call("panics", nil)
	c.want([]any{result.IsError, texts(result)}, []any{false, []string{"Odd."}})
	c.want([]any{result.StructuredContent, result.Meta["own"]}, []any{object{"n": 1}, 1})
	_, drawn := c.draw("panics", object{"tool": "panics", "arguments": "{}", "structured": `{"n":1}`})
	for _, got := range []drawing{pushed, drawn} {
		if !got.Failed || got.Root != nil || !strings.Contains(text(got.Faults), "panicked") {
			c.Errorf("got %v", got)
		}
	}
}

func buttons(c client) {
	result, pushed := c.call("buttons", nil)
	c.want(as[opener](result.Meta["synapsegen/tool"]).Hidden, true)
	_, drawn := c.draw("buttons", object{"tool": "buttons", "arguments": "{}", "structured": `{"n":1}`})
	for _, got := range []drawing{pushed, drawn} {
		shown := slices.DeleteFunc(slices.Clone(Buttons), func(tool string) bool { return !strings.Contains(text(got.Root), tool) })
		c.want(shown, []string{"panics"})
	}
}

func refusals(c client) {
	for _, tool := range []string{"filtered", "absent", "hidden", "list_notes", ""} {
		result, _ := c.draw("buttons", object{"tool": tool, "arguments": "{}", "structured": "{}"})
		c.want([]any{result.IsError, texts(result)}, []any{true, []string{fmt.Sprintf("this view has no tool %q", tool)}})
	}
	result, _ := c.draw("buttons", object{"tool": 1})
	c.want(result.IsError, true)
}

func atOnce(c client) {
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			result, err := c.session.CallTool(c.Context(), &mcp.CallToolParams{Name: "buttons"})
			if err != nil {
				c.Error(err)
				return
			}
			c.want(texts(result), []string{"Odd.", `{"n":1}`})
		})
	}
	group.Wait()
}
