package host

import (
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// A serverState is ServerState of browser/common/api.ts. The last tools stay in it while the server is away.
type serverState struct {
	Phase         string              `json:"phase"`
	Error         string              `json:"error"`
	Run           int                 `json:"run"`
	StartedBy     Starter             `json:"startedBy"`
	Server        *mcp.Implementation `json:"server"`
	Tools         list[listedTool]    `json:"tools"`
	Findings      list[Finding]       `json:"findings"`
	BuildError    string              `json:"buildError"`
	BuildFindings list[Finding]       `json:"buildFindings"`
	SignIn        bool                `json:"signIn"`
	SignInError   string              `json:"signInError"`
}

type listedTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	SchemaText  string          `json:"schemaText"`
	View        string          `json:"view"`
	AddCommand  string          `json:"addCommand"`
	ForModel    bool            `json:"forModel"`
	ForView     bool            `json:"forView"`
	ForUser     bool            `json:"forUser"`
	ReadOnly    bool            `json:"readOnly"`
	Definition  json.RawMessage `json:"definition"`
}

func (s *serverState) starting(by Starter) {
	s.Phase, s.Error, s.Run, s.StartedBy, s.Findings = "starting", "", s.Run+1, by, nil
}

func (s *serverState) ready(server *mcp.Implementation, tools []wire.Tool, findings []Finding, standIn *StandIn) {
	s.Phase, s.Server, s.Tools, s.Findings = "ready", server, nil, findings
	for _, tool := range tools {
		schema := "{}"
		if tool.InputSchema != nil {
			schema = string(members(tool.Raw)["inputSchema"])
		}
		addCommand := ""
		if standIn != nil && !hasView(tool) {
			addCommand = standIn.Command(tool.Name)
		}
		s.Tools = append(s.Tools, listedTool{
			Name: tool.Name, Description: tool.Description, SchemaText: schema, View: tool.ResourceURI, AddCommand: addCommand,
			ForModel: tool.ForModel, ForView: tool.ForView, ForUser: tool.ForUser,
			ReadOnly:   wire.Member(tool.Definition, "annotations", "readOnlyHint") == true,
			Definition: tool.Raw,
		})
	}
}

// A list is never null in JSON.
type list[T any] []T

func (l list[T]) MarshalJSON() ([]byte, error) { return json.Marshal(append([]T{}, l...)) }

// members splits a JSON object, and gives nil for anything else.
func members(data json.RawMessage) (object map[string]json.RawMessage) {
	_ = json.Unmarshal(data, &object)
	return object
}
