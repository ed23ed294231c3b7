package mcpclient

import (
	"encoding/json"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestAnIntegerIsMirroredInDecimal(t *testing.T) {
	for number, want := range map[json.Number]string{
		"42": "42", "42.0": "42", "-1e3": "-1000", "-0": "0", "9007199254740991": "9007199254740991", "9007199254740993": "", "1e999": "",
	} {
		header := http.Header{}
		if mirror(header, map[string]any{"x-mcp-header": "N"}, number); header.Get("Mcp-Param-N") != want {
			t.Errorf("%s gave %v, want %q", number, header, want)
		}
	}
}

func TestAHeaderMismatchListsAgainOnce(t *testing.T) {
	var calls atomic.Int32
	server := sdkServer()
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true})
	s := mustConnect(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Method") == "tools/call" && calls.Add(1) > 2 {
			r.Header.Del("Mcp-Param-City") // as a proxy might
		}
		handler.ServeHTTP(w, r)
	}))
	toolNames(t, s)
	addTool(server, "b")
	params := []byte(`{"name":"b","arguments":{"city":"Oslo"}}`)
	if _, err := s.Call(t.Context(), "tools/call", params); err != nil {
		t.Fatal(err)
	}
	_, err := s.Call(t.Context(), "tools/call", params)
	if testkit.WantAll(t, err, "Mcp-Param-City"); calls.Load() != 4 {
		t.Errorf("%d calls", calls.Load())
	}
}
