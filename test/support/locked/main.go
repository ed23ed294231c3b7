// Command locked is an MCP server behind OAuth. Its tool shows the page in the given file, and returns the
// caller's X-Name, or else its token. A POST to /expire or /revoke ends the tokens, and one to /fail?status=N fails the tool's next call.
package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/testkit/mockauth"
)

func main() {
	page, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	const uri, mime = "ui://locked/view.html", "text/html;profile=mcp-app"
	server := mcp.NewServer(&mcp.Implementation{Name: "locked", Version: "1"}, nil)
	server.AddResource(&mcp.Resource{URI: uri, Name: "view", MIMEType: mime}, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: uri, MIMEType: mime, Text: string(page)}}}, nil
	})
	tool := &mcp.Tool{Name: "whoami", InputSchema: json.RawMessage(`{"type":"object"}`), Meta: mcp.Meta{"ui": map[string]any{"resourceUri": uri}}}
	server.AddTool(tool, func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		name := cmp.Or(req.Extra.Header.Get("X-Name"), req.Extra.Header.Get("Authorization"))
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: name}}, StructuredContent: map[string]string{"name": name}}, nil
	})

	var status atomic.Int64
	auth, mux := mockauth.New(), http.NewServeMux()
	guarded := auth.Guard(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	mux.HandleFunc("POST /expire", func(http.ResponseWriter, *http.Request) { auth.Expire() })
	mux.HandleFunc("POST /revoke", func(http.ResponseWriter, *http.Request) { auth.Revoke() })
	mux.HandleFunc("POST /fail", func(_ http.ResponseWriter, r *http.Request) {
		n, _ := strconv.ParseInt(r.FormValue("status"), 10, 0)
		status.Store(n)
	})
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if bytes.Contains(body, []byte("tools/call")) && status.Load() != 0 {
			http.Error(w, "not now", int(status.Swap(0)))
			return
		}
		guarded.ServeHTTP(w, r)
	})
	fmt.Println(httptest.NewServer(mux).URL)
	select {}
}
