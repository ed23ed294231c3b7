package released

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// mustExitAsListed runs the command lines in a release's exits.txt.
func mustExitAsListed(t *testing.T, program, release string) {
	dir := inputFiles(t)
	variables := map[string]string{
		"PACKAGE":       testkit.Release("2.2.0"),
		"SERVER":        serve(t, viewURI),
		"BROKEN_SERVER": serve(t, "ui://test/missing"),
	}
	for _, line := range lines(t, filepath.Join(release, "exits.txt")) {
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		words := strings.Fields(line)
		want, args := words[0], words[1:]
		if testing.Short() && want == "0" && isSlow(args) {
			continue
		}
		for i, arg := range args {
			args[i] = os.Expand(arg, func(name string) string { return variables[name] })
		}
		if got, text := exitCode(t, dir, program, args); strconv.Itoa(got) != want {
			t.Errorf("exits.txt: %s: it exited with %d:\n%.2000s", line, got, text)
		}
	}
}

// isSlow reports whether a command builds a project or starts a browser, when it succeeds.
func isSlow(args []string) bool {
	return args[0] == "init" || args[0] == "check" && !slices.Contains(args, "--static")
}

// exitCode runs the program to its end, and presses Ctrl-C if it asks for that.
func exitCode(t *testing.T, dir, program string, args []string) (code int, printed string) {
	cmd := exec.CommandContext(t.Context(), program, args...)
	output, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	cmd.Dir, cmd.Stderr = dir, cmd.Stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for scanner := bufio.NewScanner(output); scanner.Scan(); {
		printed += scanner.Text() + "\n"
		if strings.Contains(scanner.Text(), "Ctrl-C") {
			if err := cmd.Process.Signal(os.Interrupt); err != nil {
				t.Fatal(err)
			}
		}
	}
	_ = cmd.Wait() // the exit code says how it ended
	return cmd.ProcessState.ExitCode(), printed
}

// inputFiles returns a folder with the files that the command lines name.
func inputFiles(t *testing.T) string {
	dir := t.TempDir()
	schema := testkit.Read(t, testkit.Root("spec", "2026-01-26", "schema.json"))
	const openLink = `{"jsonrpc": "2.0", "id": 1, "method": "ui/open-link", "params": {"url": %s}}`
	for name, text := range map[string]string{
		"renamed.json": strings.ReplaceAll(schema, `"ui/open-link"`, `"ui/open-url"`),
		"valid.json":   fmt.Sprintf(openLink, `"https://example.com"`),
		"invalid.json": fmt.Sprintf(openLink, "7"),
		"page.html":    "<!doctype html><p>Hello</p>",
		"broken.html":  `<!doctype html><script type="module" src="missing.ts"></script>`,
	} {
		testkit.Write(t, filepath.Join(dir, name), text)
	}
	return dir
}

const viewURI = "ui://test/view"

// serve starts a server with one view and a tool that points to toolURI, and returns its URL.
func serve(t *testing.T, toolURI string) string {
	const mimeType = "text/html;profile=mcp-app"
	script := testkit.Read(t, testkit.Root("out", "mcpapps", "synapse-ui.iife.js"))
	page := "<!doctype html><p>Hello</p><script>" + script + "\nSynapseUI.connectUI()</script>"

	server := mcp.NewServer(&mcp.Implementation{Name: "test", Version: "1"}, nil)
	server.AddResource(&mcp.Resource{Name: "view", URI: viewURI, MIMEType: mimeType},
		func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: viewURI, MIMEType: mimeType, Text: page}}}, nil
		})
	mcp.AddTool(server, &mcp.Tool{Name: "show", Meta: mcp.Meta{"ui": map[string]any{"resourceUri": toolURI}}},
		func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, struct{}, error) {
			return nil, struct{}{}, nil
		})
	listener := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	t.Cleanup(listener.Close)
	return listener.URL
}
