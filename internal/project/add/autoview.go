package add

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// withAutoViews adds the tools that a file does not name yet to its first call of AutoView. It keeps every byte of the user's.
func withAutoViews(path string, text []byte, tools []string) ([]byte, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, text, 0)
	if err != nil {
		return nil, err
	}
	var call *ast.CallExpr
	named := map[string]bool{}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.ImportSpec:
			node.Path.Value = "" // "time" may be a tool too
		case *ast.BasicLit:
			name, _ := strconv.Unquote(node.Value) // a number names no tool
			named[name] = true
		case *ast.CallExpr:
			if callee, ok := node.Fun.(*ast.SelectorExpr); ok && call == nil && callee.Sel.Name == "AutoView" && !node.Ellipsis.IsValid() {
				call = node
			}
		}
	}
	if call == nil {
		return nil, problem.Problem{
			File: path, Text: "this has no call of ui.AutoView to add names to, and add overwrites nothing",
			Remedy: "Give the tools their views there yourself. If the file is not about views, rename it.",
		}
	}

	// Names go last: on lines of their own if the closing parenthesis has one, and else on the line of the others.
	at := files.Position(call.Rparen).Offset
	lineStart := bytes.LastIndexByte(text[:at], '\n') + 1
	before, after := ", ", ""
	if indent := text[lineStart:at]; len(bytes.TrimSpace(indent)) == 0 {
		at, before, after = lineStart, string(indent)+"\t", ",\n"
		if bytes.HasSuffix(text[:at], []byte("\r\n")) {
			after = ",\r\n"
		}
	} else if len(call.Args) > 0 {
		at = files.Position(call.Args[len(call.Args)-1].End()).Offset
	}
	var added []byte
	for _, tool := range tools {
		if !named[tool] {
			added = append(added, before+strconv.Quote(tool)+after...)
		}
	}
	if len(call.Args) == 0 {
		added = bytes.TrimPrefix(added, []byte(", "))
	}
	return slices.Concat(text[:at], added, text[at:]), nil
}
