package host

import (
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// A phase is how far a start of the server has come.
type phase string

const (
	starting phase = "starting"
	ready    phase = "ready"
	down     phase = "down"
)

// A serverState is what a page knows of the server. The last tools stay in it while the server is away.
type serverState struct {
	Phase         phase                 `json:"phase"`
	Error         string                `json:"error"`  // why it is down
	Silent        bool                  `json:"silent"` // it is ready, and does not answer a ping
	Run           int                   `json:"run"`    // counts the starts
	StartedBy     Starter               `json:"startedBy"`
	Server        *mcp.Implementation   `json:"server"`
	Tools         list[listedTool]      `json:"tools"`
	Findings      list[finding.Finding] `json:"findings"`      // about the list of tools
	BuildError    string                `json:"buildError"`    // why a watched page does not bundle
	BuildFindings list[finding.Finding] `json:"buildFindings"` // faults that leave the pages usable
	SignIn        bool                  `json:"signIn"`        // signing in can give the token that it asks for
	SignInError   string                `json:"signInError"`
}

type listedTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	SchemaText  string          `json:"schemaText"` // the input schema, with every number exact
	View        string          `json:"view"`       // its URI, if it has one
	AddCommand  string          `json:"addCommand"` // gives it the view that stands in
	ForModel    bool            `json:"forModel"`
	ForView     bool            `json:"forView"`
	ForUser     bool            `json:"forUser"` // it has an entrypoint
	ReadOnly    bool            `json:"readOnly"`
	Definition  json.RawMessage `json:"definition"`
}

func (s *serverState) starting(by Starter) {
	s.Phase, s.Error, s.Silent, s.Run, s.StartedBy, s.Findings = starting, "", false, s.Run+1, by, nil
}

func (s *serverState) ready(server *mcp.Implementation, tools []wire.Tool, findings []finding.Finding, standIn *StandIn) {
	s.Phase, s.Server, s.Tools, s.Findings = ready, server, nil, findings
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
