package samples

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A fragment may use these packages without importing them, besides mcpapps and its server's mcp.
var packages = strings.Fields(`bytes context embed encoding/json errors fmt io log log/slog maps net/http
	net/http/httptest os os/exec slices strings sync testing time
	github.com/synapsegen/synapsegen/gen github.com/synapsegen/synapsegen/viewtest`)

// givens are the variables that a fragment may use without declaring them, with their types.
var givens = map[string]string{
	"ctx":         "context.Context",
	"frame":       "[]byte",
	"meta":        "mcpapps.ResourceMeta",
	"open":        "func(url string) error",
	"tool":        "*mcp.Tool",
	"listTool":    "*mcp.Tool",
	"restockTool": "*mcp.Tool",
	"remove":      "mcpapps.DataAction",
	"w":           "http.ResponseWriter",
	"t":           "*testing.T",
	"view":        "*mcpapps.SynapseUI",
	"viewHTML":    "string",

	"service":       "Service",
	"services":      "[]Service",
	"samples":       "[]Sample",
	"events":        "[]Event",
	"tones":         "map[string]ui.Tone",
	"listServices":  "ui.Tool[struct{}, ServiceList]",
	"getService":    "ui.Tool[ServiceRef, Service]",
	"restart":       "ui.Tool[ServiceRef, Service]",
	"draftRollback": "ui.Tool[Release, any]",
	"listIssues":    "mcp.ToolHandlerFor[ListInput, IssueList]",
	"picture":       "[]byte",
}

// givenTypes are the types that a fragment may use without declaring them.
var givenTypes = map[string]string{
	"Item": "struct{ SKU string }", "ItemList": "struct{}", "RestockInput": "struct{ SKU string }",

	"Service":     "struct{ Name, State, Version string; ErrorRate, CPU float64; Memory int64; Started time.Time }",
	"ServiceList": "struct{ Services []Service }",
	"ServiceRef":  "struct{ Name string }",
	"Release":     "struct{ Service, Version string }",
	"Sample":      "struct{ At time.Time; Median, P99 float64 }",
	"Event":       "struct{ At time.Time; Level, Message string }",

	"Issue":     "struct{ Number int; Title, State string; Updated time.Time }",
	"IssueList": "struct{ Issues []Issue }",
	"IssueRef":  "struct{ Repo string; Number int }",
	"ListInput": "struct{ Repo string }",
	"NewIssue":  "struct{ Title, Body string }",
}

type library struct {
	packages []string
	givens   map[string]string
}

const goSDKHandler = "mcp.ToolHandlerFor[struct{}, any]"

// libraries adds what depends on the server.
var libraries = map[string]library{
	"go-sdk": {
		[]string{"github.com/modelcontextprotocol/go-sdk/mcp"},
		map[string]string{"server": "*mcp.Server", "session": "*mcp.ClientSession", "getForecast": goSDKHandler, "getHours": goSDKHandler, "getIssue": goSDKHandler, "listItems": goSDKHandler},
	},
	"mcp-go": {
		[]string{"github.com/mark3labs/mcp-go/mcp", "github.com/mark3labs/mcp-go/server"},
		map[string]string{"server": "*mcpserver.MCPServer", "getForecast": "mcpserver.ToolHandlerFunc"},
	},
}

// declaration matches a type or a named function at the margin: one line, or up to its closing brace.
var declaration = regexp.MustCompile(`(?m)^(?:type|func(?: \([^)]*\))?) (\w+)(?:.*\{\n(?s:.*?)^\}|.*)$`)

// completed returns a fragment as a file. Its statements become the body of a function that
// returns an error.
func (s sample) completed() string {
	var declarations, statements strings.Builder
	variables := maps.Clone(givens)
	maps.Copy(variables, libraries[s.server].givens)
	copyTo := func(b *strings.Builder, from, to int) {
		b.WriteString(s.at(strings.Count(s.code[:from], "\n")) + s.code[from:to] + "\n")
	}
	end := 0
	for _, at := range declaration.FindAllStringSubmatchIndex(s.code, -1) {
		copyTo(&statements, end, at[0])
		copyTo(&declarations, at[0], at[1])
		delete(variables, s.code[at[2]:at[3]])
		end = at[1]
	}
	copyTo(&statements, end, len(s.code))

	body := ""
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		if mentions(s.code, name+`\b`) {
			body += fmt.Sprintf("var %s %s\n", name, variables[name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(givenTypes)) {
		if !mentions(s.code, `type `+name+`\b`) {
			body += fmt.Sprintf("type %s %s\n", name, givenTypes[name])
		}
	}
	body += declarations.String() + "func _() error {\n" + statements.String() + "return nil\n}\n"

	head := "package sample\n"
	for _, importPath := range slices.Concat(packages, libraries[s.server].packages, []string{s.generatedPackage(), s.generatedPackage() + "/ui", s.generatedPackage() + "/markdown"}) {
		name := path.Base(importPath)
		if name == "server" { // the docs' variable has that name
			name = "mcpserver"
		}
		if mentions(body, name+`\.[A-Z]`) {
			head += fmt.Sprintf("import %s %q\n", name, importPath)
		}
	}
	return head + body
}

func mentions(code, pattern string) bool { return regexp.MustCompile(`\b` + pattern).MatchString(code) }

// readersHandlers declares the tool handlers that a whole file uses and leaves to the reader's other files.
func (s sample) readersHandlers() (declarations string) {
	for name, kind := range libraries[s.server].givens {
		if kind == goSDKHandler && mentions(s.code, name+`\b`) && !mentions(s.code, `func `+name+`\b`) {
			declarations += fmt.Sprintf("var %s %s\n", name, kind)
		}
	}
	return declarations
}
