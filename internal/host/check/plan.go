package check

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// A subject is a view with one opening: a call, or none.
type subject struct {
	tool   wire.Tool
	args   json.RawMessage // nil if the tool is not called
	mounts []*mount        // for each host, in light and then in dark
}

// plan gives a subject for each call, in order, and then one for each view that no call opens.
// The findings are about calls of tools that have no view.
func plan(tools []wire.Tool, calls []Call, names wire.Names) (subjects []*subject, findings []finding.Finding, err error) {
	opened := map[string]bool{}
	for _, call := range calls {
		i := slices.IndexFunc(tools, func(t wire.Tool) bool { return t.Name == call.Tool })
		if i < 0 {
			return nil, nil, unknownTool(call.Tool, tools)
		}
		switch tool := tools[i]; {
		case tool.ResourceURI == "":
			link := "_meta." + names.Meta + "." + names.ResourceURI
			findings = append(findings, finding.ToolWithoutView.With(finding.Values{"tool": tool.Name, "link": link}))
		case !canOpen(tool):
			return nil, nil, problem.Problem{
				Text:   fmt.Sprintf("--call: the %s of %q lacks %q, so no host opens a view by calling it", names.Visibility, tool.Name, names.Model),
				Remedy: "Name a tool that the model can call.",
			}
		default:
			opened[tool.ResourceURI] = true
			subjects = append(subjects, &subject{tool: tool, args: call.Args})
		}
	}
	for _, tool := range tools {
		if tool.ResourceURI == "" || opened[tool.ResourceURI] {
			continue
		}
		opened[tool.ResourceURI] = true
		// The view is told which tool it is for, so take one that a host would open it for.
		if i := slices.IndexFunc(tools, func(t wire.Tool) bool { return t.ResourceURI == tool.ResourceURI && canOpen(t) }); i >= 0 {
			tool = tools[i]
		}
		subjects = append(subjects, &subject{tool: tool})
	}
	return subjects, findings, nil
}

func canOpen(tool wire.Tool) bool { return tool.ForModel || tool.ForUser }

func unknownTool(name string, tools []wire.Tool) error {
	p := problem.Problem{Text: fmt.Sprintf("--call: the server has no tool %q", name)}
	var names []string
	for _, tool := range tools {
		if tool.ResourceURI != "" && canOpen(tool) {
			names = append(names, fmt.Sprintf("%q", tool.Name))
		}
	}
	if names != nil {
		p.Remedy = "These open a view: " + strings.Join(names, ", ") + "."
	}
	return p
}

func countViews(subjects []*subject) int {
	views := map[string]bool{}
	for _, s := range subjects {
		views[s.tool.ResourceURI] = true
	}
	return len(views)
}
