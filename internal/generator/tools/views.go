package tools

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/typescript"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// index declares the types that users pass to the clients. input and output name the types of list[i].
func index(list []wire.Tool, input, output func(i int) string) string {
	// The host pushes the result of a tool that the model called and that has a view. A listing
	// with no such tool says nothing about which are pushed.
	pushed := func(tool wire.Tool) bool { return tool.ResourceURI != "" && tool.ForModel }
	somePushed := slices.ContainsFunc(list, pushed)
	var b strings.Builder
	b.WriteString("/** The server's tools, for `connectUI<Tools>()` and `connect<Tools>()`. */\nexport interface Tools {\n")
	for i, tool := range list {
		b.WriteString(typescript.Comment("  ", false, tool.Description))
		fmt.Fprintf(&b, "  %s: {\n    input: %s;\n    output: %s;\n    callable: %t;\n    pushed: %t;\n  };\n",
			typescript.Key(tool.Name), input(i), output(i), tool.ForView, !somePushed || pushed(tool))
	}
	b.WriteString("}\n")
	return b.String() + views(list)
}

const viewType = `
/**
 * The tools as one view sees them, for ` + "`connectUI<View<\"name\">>()`" + `. Name any tool that has that
 * view. The pushed data and input are those of the tools that open it.
 */
export type View<Name extends keyof Openers> = {
  [N in keyof Tools]: Omit<Tools[N], "pushed"> & { pushed: N extends Openers[Name] ? true : false; perView: true };
};
`

// views declares View. It names tools and no URI, since a versioned URI changes with every edit of its page.
func views(list []wire.Tool) string {
	sharing, opening := map[string][]string{}, map[string][]string{}
	for _, tool := range list {
		name := typescript.Quote(tool.Name)
		sharing[tool.ResourceURI] = append(sharing[tool.ResourceURI], name)
		if tool.ForModel || tool.ForUser {
			opening[tool.ResourceURI] = append(opening[tool.ResourceURI], name)
		}
	}
	var members strings.Builder
	first := map[string]string{}
	for _, tool := range list {
		uri := tool.ResourceURI
		var openers string
		switch {
		case uri == "":
			continue
		case first[uri] != "":
			// Repeating the list would make the file quadratic in the tools of one view.
			openers = "Openers[" + first[uri] + "]"
		case opening[uri] != nil:
			openers = strings.Join(opening[uri], " | ")
		default:
			openers = strings.Join(sharing[uri], " | ")
		}
		first[uri] = cmp.Or(first[uri], typescript.Quote(tool.Name))
		fmt.Fprintf(&members, "  %s: %s;\n", typescript.Key(tool.Name), openers)
	}
	if members.Len() == 0 {
		return ""
	}
	const doc = "/** For each tool that has a view, the tools that open that view. */"
	return viewType + "\n" + doc + "\ninterface Openers {\n" + members.String() + "}\n"
}
