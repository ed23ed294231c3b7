package probe

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/viewtest"
)

// demandingServer has one tool, show, whose view uses much that hosts lack.
func demandingServer(t *testing.T) viewtest.Server {
	meta := mcp.Meta{"ui": object{"csp": object{"baseUriDomains": []string{"https://base.invalid"}}, "permissions": object{"camera": object{}, "clipboardWrite": object{}}}}
	view := &mcp.Resource{URI: "ui://test/view.html", Name: "view", MIMEType: "text/html;profile=mcp-app", Meta: meta}
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	addResource(server, view, testkit.Read(t, "testdata/demanding.html"))
	type input struct {
		Length int `json:"length,omitempty"`
	}
	show := func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		return textResult("Text" + strings.Repeat(".", in.Length)), nil, nil
	}
	mcp.AddTool(server, &mcp.Tool{Name: "show", Meta: mcp.Meta{"ui": object{"resourceUri": view.URI}}}, show)
	return viewtest.Handler(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
}

// A listener keeps the warnings that viewtest logs.
type listener struct {
	testing.TB
	lines []string
}

func (l *listener) Log(args ...any) {
	l.lines = append(l.lines, strings.Split(fmt.Sprint(args...), "\n")...)
}

// warningsUnder returns the lines of the demanding view's warnings, less the profile's name.
func warningsUnder(t *testing.T, host, name string) []string {
	l := &listener{}
	t.Run(name, func(t *testing.T) { // they are logged when it ends
		l.TB = t
		viewtest.Open(l, demandingServer(t), "show", nil, viewtest.Host(host))
	})
	var lines []string
	for _, line := range l.lines {
		lines = append(lines, strings.NewReplacer("viewtest: ", "", name, "HOST").Replace(line))
	}
	slices.Sort(lines)
	return lines
}

func wantSameFindings(t *testing.T, out, builtIn string) {
	t.Helper()
	got, want := warningsUnder(t, out, recorded(t, out).Name), warningsUnder(t, builtIn, builtIn)
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("the recording raises:\n%s\n\nand its profile:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
