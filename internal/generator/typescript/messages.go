package typescript

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/prose"
	"github.com/synapsegen/synapsegen/internal/generator/protocol"
)

// Constants declares the protocol's constants and each method.
func Constants(m *model.Model) string {
	var declarations []string
	declare := func(name, value, doc string) {
		declarations = append(declarations, fmt.Sprintf("%sexport const %s = %s;\n", Comment("", false, doc), name, Quote(value)))
	}
	for _, c := range m.Constants {
		declare(c.TSName, c.Value, c.Doc)
	}
	for _, msg := range m.Messages {
		declare(msg.TSConst, msg.Method, fmt.Sprintf("A %s, sent %s. %s", msg.Kind(), prose.Sender(msg.Direction), msg.Type.Doc))
	}
	return strings.Join(declarations, "\n")
}

// Directions declares, for each side and kind, the methods with their params and results.
func Directions(m *model.Model) string {
	var b strings.Builder
	b.WriteString("import type * as spec from \"./types.js\";\n")
	p := Printer{Namespace: "spec."}
	for _, table := range []struct {
		name, doc string
		way       protocol.Direction
		request   bool
	}{
		{"ViewRequests", "The requests that a view may send.", protocol.ViewToHost, true},
		{"ViewNotifications", "The notifications that a view may send.", protocol.ViewToHost, false},
		{"HostRequests", "The requests that a host may send to a view.", protocol.HostToView, true},
		{"HostNotifications", "The notifications that a host may send to a view.", protocol.HostToView, false},
	} {
		fmt.Fprintf(&b, "\n%sexport interface %s {\n", Comment("", false, table.doc), table.name)
		for _, msg := range m.Messages {
			if msg.Request != table.request || !msg.Direction.Allows(table.way) {
				continue
			}
			fmt.Fprintf(&b, "  %s: { params: %s", Quote(msg.Method), p.Type(msg.Params))
			if msg.Request {
				b.WriteString("; result: " + p.Type(msg.Result))
			}
			b.WriteString(" };\n")
		}
		b.WriteString("}\n")
	}
	return b.String()
}

var (
	importLine = regexp.MustCompile(`(?m)^import type [^;]*;\n+`)
	lineStart  = regexp.MustCompile(`(?m)^(.)`)
)

// Declarations joins the modules that hold only types into one file, so that the scripts' .d.ts
// files work without the TypeScript folder. A namespace stands in for each `import type * as`.
func Declarations(api, directions, wire, types string) string {
	namespace := func(name, body string) string {
		return "export namespace " + name + " {\n" + lineStart.ReplaceAllString(body, "  $1") + "}\n"
	}
	return strings.Join([]string{
		importLine.ReplaceAllString(api, ""),
		importLine.ReplaceAllString(directions, ""),
		namespace("wire", wire),
		namespace("spec", types),
	}, "\n")
}
