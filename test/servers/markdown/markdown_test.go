package markdown

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/test/servers/markdown/mcpapps"
	"github.com/synapsegen/synapsegen/test/servers/markdown/mcpapps/markdown"
	"github.com/synapsegen/synapsegen/test/servers/markdown/mcpapps/ui"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// drawn returns the root that a client gets for some Markdown.
func drawn(t *testing.T, source string) any {
	t.Helper()
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	read := mcpapps.AddTool(server, &mcp.Tool{Name: "read"},
		func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, struct{}, error) {
			return nil, struct{}{}, nil
		})
	view := read.View(func(_, _ struct{}) ui.Node { return markdown.Text(&source) })
	if err := mcpapps.Views("ui://test/views.html", view).Register(server); err != nil {
		t.Fatal(err)
	}
	near, far := mcp.NewInMemoryTransports()
	must(server.Connect(t.Context(), far, nil))
	session := must(mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil))
	defer func() { _ = session.Close() }()
	result := must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: "read"}))
	drawing, _ := result.Meta["synapsegen/drawing"].(map[string]any)
	root, found := drawing["root"]
	if !found {
		t.Fatalf("no drawing of %.40q: %s", source, must(json.Marshal(result)))
	}
	return root
}

// outline writes an element as its members, and then its children in braces.
func outline(node any) string {
	element, isElement := node.(map[string]any)
	if !isElement {
		return fmt.Sprint(cmp.Or(node, ""))
	}
	var members []string
	for _, key := range []string{"tag", "rank", "url", "start", "look"} {
		if element[key] != nil {
			members = append(members, fmt.Sprint(element[key]))
		}
	}
	var inside strings.Builder
	children, _ := element["children"].([]any)
	for _, child := range children {
		inside.WriteString(outline(child))
	}
	return strings.Join(members, ":") + "{" + inside.String() + "}"
}

func TestText(t *testing.T) {
	for source, want := range map[string]string{
		"*a* **b** ~~c~~ `d &amp; \\*`":                "p{em{a} strong{b} del{c} code{d &amp; \\*}}",
		`&lt; &#65; &copy; \&amp; \* &amp;lt; &no; \a`: `p{< A © &amp; * &lt; &no; \a}`,
		"a\nb  \nc":                            "p{a\nb\nbr{}c}",
		"### a\n##### b\n# c\n## d":            "1{a} 2{b} 1{c} 2{d}",
		"0. a\n   - b\n1. [x] c\n2. [ ] d":     "ol:0{li{a ul{li{b}}} li:task{☑ c} li:task{☐ d}}",
		"> a\n\n---\n```go\n\tb <\n```":        "blockquote{p{a}} hr{} pre{\tb <\n}",
		"a|b\n-|-:\n`c\\|`|d":                  "table{tr{th{a} th:right{b}} tr{td{code{c|}} td:right{d}}}",
		"a <b x='&lt;'>c</b>":                  "p{a <b x='&lt;'>c</b>}",
		"<script>\n*a*\n</script>":             "pre{<script>\n*a*\n</script>}",
		"[a](javascript:b) [c](/d) e@f.com":    "p{a c e@f.com}",
		"[a](<http://b/?c d&amp;e>) www.f.org": "p{http://b/?c%20d&e{a} http://www.f.org{www.f.org}}",
		"![a](http://b) ![](http://c)":         "p{http://b{a} http://c{http://c}}",
		"[![a](http://b)](http://c)":           "p{http://c{a}}",
		"[a]\n\n[a]: http://b":                 "p{http://b{a}} ",
		strings.Repeat(">", 300) + "a":         strings.Repeat("blockquote{", 23) + "a" + strings.Repeat("}", 23),
	} {
		if got := outline(drawn(t, source)); got != "{"+want+"}" {
			t.Errorf("%.60q: got %q, want %q in braces", source, got, want)
		}
	}
	if root := drawn(t, " \n"); root != nil {
		t.Errorf("blank text drew %v", root)
	}
}

func TestWhatWouldBeSlowToParseShowsAsCode(t *testing.T) {
	for _, source := range []string{
		strings.Repeat("- ", 20_000) + "a",
		strings.Repeat("1. ", 20_000) + "a",
		strings.Repeat("[a](", 10_000),
		strings.Repeat("*a_ ", 10_000),
		strings.Repeat("|a", 1000) + "\n" + strings.Repeat("|-", 1000) + strings.Repeat("\na", 1000),
		strings.Repeat("- ", 1000) + "a" + strings.Repeat("\n", 20_000),
	} {
		if root, _ := drawn(t, source).(map[string]any); root["kind"] != "code" || root["text"] != source {
			t.Errorf("%.20q is drawn as %v", source, root["kind"])
		}
	}
}
