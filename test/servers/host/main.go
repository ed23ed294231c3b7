// Host shows a view of the MCP server that it starts, at the address that it prints:
//
//	host URI COMMAND [ARGUMENT...]
package main

//go:generate go tool synapsegen generate --out mcpapps --targets go

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/test/servers/host/mcpapps"
)

//go:embed page.html
var page []byte

func handlers(session *mcp.ClientSession) mcpapps.HostHandlers {
	return mcpapps.HostHandlers{
		Initialize: func(context.Context, mcpapps.InitializeParams) (mcpapps.InitializeResult, error) {
			return mcpapps.InitializeResult{
				ProtocolVersion:  mcpapps.ProtocolVersion,
				HostInfo:         mcpapps.Implementation{Name: "go-host", Version: "1"},
				HostCapabilities: mcpapps.HostCapabilities{ServerTools: &mcpapps.ListCapability{}},
			}, nil
		},
		ToolsCall: func(ctx context.Context, p mcpapps.CallToolParams) (result mcpapps.CallToolResult, err error) {
			for tool, err := range session.Tools(ctx, nil) {
				if err != nil {
					return result, err
				}
				if meta, _ := mcpapps.ToolMetaOf(tool.Meta); tool.Name != p.Name || !meta.VisibleTo(mcpapps.ToolVisibilityApp) {
					continue
				}
				answer, err := session.CallTool(ctx, &mcp.CallToolParams{Name: p.Name, Arguments: p.Arguments})
				if err != nil {
					return result, err
				}
				data, _ := json.Marshal(answer) // it came as JSON
				err = json.Unmarshal(data, &result)
				return result, err
			}
			return result, mcpapps.ResponseError{Code: mcpapps.CodeInvalidParams, Message: "a view may not call " + p.Name}
		},
	}
}

func main() {
	capabilities := &mcp.ClientCapabilities{}
	capabilities.AddExtension(mcpapps.ExtensionID, map[string]any{"mimeTypes": []string{mcpapps.MIMEType}})
	client := mcp.NewClient(&mcp.Implementation{Name: "go-host"}, &mcp.ClientOptions{Capabilities: capabilities})
	session, err := client.Connect(context.Background(), &mcp.CommandTransport{Command: exec.Command(os.Args[2], os.Args[3:]...)}, nil)
	if err != nil {
		log.Fatal(err)
	}
	view, err := session.ReadResource(context.Background(), &mcp.ReadResourceParams{URI: os.Args[1]})
	if err != nil {
		log.Fatal(err)
	}
	host, mux := handlers(session), http.NewServeMux()
	mux.HandleFunc("GET /", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) })
	mux.HandleFunc("GET /view", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(view.Contents[0].Text) })
	mux.HandleFunc("POST /frame", func(w http.ResponseWriter, r *http.Request) {
		frame, _ := io.ReadAll(r.Body) // a frame that is cut off gets a parse error
		reply, err := host.Handle(r.Context(), frame)
		if err != nil {
			log.Print(err)
		}
		_, _ = w.Write(reply)
	})
	// The view has an origin of its own, so it can reach /frame only through the page.
	fmt.Println(httptest.NewServer(http.NewCrossOriginProtection().Handler(mux)).URL)
	log.Fatal(session.Wait())
}
