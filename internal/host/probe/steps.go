package probe

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
)

const (
	mark      = "synapsegen/probe"
	errorCode = 4242

	maxArguments = 16 << 10
	maxMountName = 64
	maxPadding   = 1 << 20

	// holdTime ends a call that is kept open, for a host that makes one call at a time.
	holdTime = 15 * time.Second
	// cancelTime is how long a cancellation may trail the view's later calls.
	cancelTime = 300 * time.Millisecond
	// progressTime is how far a report of progress runs ahead of the answer.
	progressTime = 100 * time.Millisecond
)

// A step is Step of page/api.ts.
type step struct {
	Step   string `json:"step"`
	Mount  string `json:"mount"`
	Length int    `json:"length"`

	Host      string         `json:"host"`
	Version   string         `json:"version"`
	Automatic map[string]any `json:"automatic"`
	Learnt    map[string]any `json:"learnt"`
	Closing   bool           `json:"closing"`
}

func textResult(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}

func invalid(format string, args ...any) error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf(format, args...)}
}

// parseStep gives an empty step for the call that opens the view.
func parseStep(arguments json.RawMessage) (step, error) {
	var parsed struct {
		View step `json:"view"`
	}
	if len(arguments) > maxArguments {
		return step{}, invalid("The arguments are larger than the limit of %d KiB.", maxArguments>>10)
	}
	if len(arguments) > 0 {
		if err := json.Unmarshal(arguments, &parsed); err != nil {
			return step{}, invalid("The arguments are not those of the probe's view. Call the tool with none.")
		}
	}
	switch s := parsed.View; {
	case len(s.Mount) > maxMountName:
		return step{}, invalid("A mount's name has at most %d bytes.", maxMountName)
	case s.Length < 0 || s.Length > maxPadding:
		return step{}, invalid("A length is from 0 to %d.", maxPadding)
	}
	return parsed.View, nil
}

func (p *Probe) call(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	s, err := parseStep(request.Params.Arguments)
	if err != nil {
		return nil, err
	}
	switch s.Step {
	case "":
		return textResult("If this host shows MCP Apps, the probe's view is measuring it now. Its buttons are for the user."), nil
	case "hold":
		p.mounts.named(s.Mount).recorded.wait(ctx, holdTime)
		return textResult("Done."), nil
	case "wait":
		p.mounts.named(s.Mount).awaitCancellation(ctx)
		return textResult("Done."), nil
	case "inspect":
		return p.inspect(ctx, request, s), nil
	case "fail":
		return nil, &jsonrpc.Error{Code: errorCode, Message: "The probe asked for this error.", Data: jsonfile.Encode(mark)}
	case "pad":
		return textResult(strings.Repeat("x", s.Length)), nil
	case "record":
		return p.record(ctx, request, s)
	}
	return nil, invalid("There is no step %.20q.", s.Step)
}

// inspect answers with all that a host may strip. Its text is the mount's name, by which the view knows an echo.
func (p *Probe) inspect(ctx context.Context, request *mcp.CallToolRequest, s step) *mcp.CallToolResult {
	m := p.mounts.named(s.Mount)
	m.note("callMeta", request.Params.Meta[mark] == true)
	if token := request.Params.GetProgressToken(); token != nil {
		// If this fails, the view sees no progress, which is what it then records.
		_ = request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Progress: 1})
	}
	m.waiting.wait(ctx, holdTime)
	// A host forgets a call's token with its answer, and may handle the answer first if the two come together.
	time.Sleep(progressTime)
	result := textResult(s.Mount)
	result.StructuredContent, result.Meta = map[string]any{mark: true}, mcp.Meta{mark: true}
	return result
}

func (p *Probe) record(ctx context.Context, request *mcp.CallToolRequest, s step) (*mcp.CallToolResult, error) {
	m := p.mounts.named(s.Mount)
	defer m.recorded.fire()
	automatic := map[string]any{}
	maps.Copy(automatic, s.Automatic)
	maps.Copy(automatic, m.seen(ctx))
	maps.Copy(automatic, p.clientFacts(request))
	e := entry{client: nameOf(request.ClientInfo()), host: plain(s.Host), version: plain(s.Version), mount: s.Mount, closing: s.Closing}
	var err error
	if e.automatic, err = validated(automatic); err == nil {
		e.learnt, err = validated(s.Learnt)
	}
	if err != nil {
		return nil, invalid("%v", err)
	}
	return textResult(string(jsonfile.Encode(reportOf(p.file.add(e))))), nil
}
