package add

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// An sdk is a library that the server half has a binding for.
type sdk struct {
	name   string // the value of the key server
	module string
	server string // the package that a server imports, which imports all else that the binding does
	oldest string
	// The pasted Go calls the server by this name, which has this type, and adds a tool in this way.
	variable, serverType, addTool string
}

var sdks = []sdk{
	{
		name:       "go-sdk",
		module:     "github.com/modelcontextprotocol/go-sdk",
		server:     "/mcp",
		oldest:     "v1.7.0",
		variable:   "server",
		serverType: "*mcp.Server",
		addTool:    "mcp.AddTool(server, %s, handler)",
	},
	{
		name:       "mcp-go",
		module:     "github.com/mark3labs/mcp-go",
		server:     "/server",
		oldest:     "v1.1.1", // v1.0.0 can hang on stdio
		variable:   "s",
		serverType: "*server.MCPServer",
		addTool:    "s.AddTool(%s, handler)",
	},
}

// findSDK returns the SDK among a server's packages. stated is the project file's, if it names one.
func findSDK(m *module, packages []goPackage, stated string) (sdk, error) {
	var used, direct []sdk
	versions := map[string]*dependency{}
	for _, s := range sdks {
		at := slices.IndexFunc(packages, func(p goPackage) bool { return p.ImportPath == s.module+s.server })
		if at < 0 || stated != "" && stated != s.name {
			continue
		}
		used, versions[s.name] = append(used, s), packages[at].Module
		if slices.ContainsFunc(packages, func(p goPackage) bool {
			return (!p.DepOnly || p.Module != nil && p.Module.Main) && slices.Contains(p.Imports, s.module+s.server)
		}) {
			direct = append(direct, s)
		}
	}
	if direct != nil { // the other is only some dependency's
		used = direct
	}
	switch {
	case used == nil && stated != "":
		return sdk{}, problem.Problem{
			Text:   fmt.Sprintf("%s says server: %s, which the server does not import", projectfile.Name, stated),
			Remedy: "Correct that key, or remove it.",
		}
	case used == nil:
		return sdk{}, problem.Problem{
			Text:   "the server imports neither go-sdk nor mcp-go",
			Remedy: "To bind a view with another SDK, see docs/server.md#another-sdk.",
		}
	case len(used) > 1:
		return sdk{}, problem.Problem{
			Text:   "the server imports both go-sdk and mcp-go",
			Remedy: fmt.Sprintf("Say which serves its tools in %s: server: go-sdk, or server: mcp-go", filepath.Join(m.dir, projectfile.Name)),
		}
	}
	return used[0], used[0].check(m, versions[used[0].name])
}

// check refuses a release that is too old. A fork or a folder has no version to go by, and is left to the compiler.
func (s sdk) check(m *module, d *dependency) error {
	if d != nil && d.Replace != nil {
		d = d.Replace
	}
	if d == nil || d.Path != s.module || d.Version == "" || slices.Compare(release(d.Version), release(s.oldest)) >= 0 {
		return nil
	}
	upgrade := fmt.Sprintf("go get %s@%s && go mod tidy", s.module, s.oldest)
	if disk.Exists(filepath.Join(m.dir, "vendor")) {
		upgrade += " && go mod vendor"
	}
	return problem.Problem{
		File:   filepath.Join(m.dir, "go.mod"),
		Text:   fmt.Sprintf("the server uses %s %s, and a view needs %s or later", s.name, d.Version, s.oldest),
		Remedy: "Upgrade, and then run add again: " + upgrade + "\nTo stay on this release, see docs/existing-server.md#an-older-sdk.",
	}
}

func release(version string) []int {
	numbers := make([]int, 3)
	_, _ = fmt.Sscanf(version, "v%d.%d.%d", &numbers[0], &numbers[1], &numbers[2]) // go list gives no other form
	return numbers
}
