package tools

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/typescript"
	"github.com/synapsegen/synapsegen/internal/listing"
)

// index declares the types that users pass to the clients. input and output name the types of list[i].
func index(list []listing.Tool, input, output func(i int) string) string {
	// The host pushes the result of a tool that the model called and that has a view. A listing
	// with no such tool says nothing about which are pushed.
	pushed := func(tool listing.Tool) bool { return tool.ResourceURI != "" && tool.ForModel }
	somePushed := slices.ContainsFunc(list, pushed)
	var b strings.Builder
	b.WriteString("/** The server's tools, for `connectUI<Tools>()` and `connect<Tools>()`. */\nexport interface Tools {\n")
	for i, tool := range list {
		b.WriteString(typescript.Comment("  ", false, tool.Description))
		fmt.Fprintf(&b, "  %s: {\n    input: %s;\n    output: %s;\n    callable: %t;\n    pushed: %t;\n  };\n",
			typescript.Key(tool.Name), input(i), output(i), tool.ForView, !somePushed || pushed(tool))
	}
	b.WriteString("}\n")
	return b.String()
}
