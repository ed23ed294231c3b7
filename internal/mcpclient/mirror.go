package mcpclient

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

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

func mirror(header http.Header, schema, value any) {
	node, _ := schema.(map[string]any)
	switch value := value.(type) {
	case map[string]any:
		properties, _ := node["properties"].(map[string]any)
		for key, property := range properties {
			mirror(header, property, value[key])
		}
	case string, bool, json.Number:
		if name, ok := node["x-mcp-header"].(string); ok {
			header.Set("Mcp-Param-"+name, headerValue(fmt.Sprint(value)))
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
