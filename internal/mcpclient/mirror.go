package mcpclient

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
)

type mirroredKey struct{}

// mirrorArguments has a tools/call repeat, as headers, the arguments that the tool's schema marks
// with x-mcp-header. A server refuses the call without them.
func (t *httpTransport) mirrorArguments(ctx context.Context, params json.RawMessage) context.Context {
	var call struct {
		Name      string `json:"name"`
		Arguments any    `json:"arguments"`
	}
	_ = jsonfile.NewDecoder(params).Decode(&call) // the server judges bad params
	schema, _ := t.schemas.Load(call.Name)
	header := http.Header{}
	mirror(header, schema, call.Arguments)
	return context.WithValue(ctx, mirroredKey{}, header)
}

// relistedAfter lists the tools again if err says that a call's headers were wrong, as they are once a schema has changed.
func (s *Server) relistedAfter(ctx context.Context, err error) bool {
	if refusal := new(jsonrpc.Error); s.http == nil || !s.stateless() || !errors.As(err, &refusal) || refusal.Code != mcp.CodeHeaderMismatch {
		return false
	}
	_, err = s.Tools(ctx)
	return err == nil
}

func mirror(header http.Header, schema, value any) {
	node, _ := schema.(map[string]any)
	name, marked := node["x-mcp-header"].(string)
	switch value := value.(type) {
	case map[string]any:
		properties, _ := node["properties"].(map[string]any)
		for key, property := range properties {
			mirror(header, property, value[key])
		}
	case string, bool:
		if marked {
			header.Set("Mcp-Param-"+name, headerValue(fmt.Sprint(value)))
		}
	case json.Number: // 1e3 is 1000, -0 is 0, and what a float cannot hold exactly has no header
		if n, _ := value.Float64(); marked && math.Abs(n) < 1<<53 {
			header.Set("Mcp-Param-"+name, strconv.FormatFloat(cmp.Or(n, 0), 'f', -1, 64))
		}
	}
}

func headerValue(text string) string {
	const prefix = "=?base64?"
	unprintable := func(r rune) bool { return r < ' ' || r > '~' }
	if text == strings.TrimSpace(text) && !strings.ContainsFunc(text, unprintable) && !strings.HasPrefix(text, prefix) {
		return text
	}
	return prefix + base64.StdEncoding.EncodeToString([]byte(text)) + "?="
}
