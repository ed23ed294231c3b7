package golang

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// Join makes one file of the package pkg from formatted sources of any package. It keeps their order
// and the package comment. It returns nil if they declare nothing.
func Join(pkg string, sources ...[]byte) ([]byte, error) {
	var head, body bytes.Buffer
	imports := map[string][]byte{} // each line, by its path
	for _, source := range sources {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "", source, parser.ImportsOnly|parser.ParseComments)
		if err != nil {
			return nil, fmt.Errorf("synapsegen has a bug: a part of a file that it made is not Go: %w", err)
		}
		offset := fset.File(file.Package).Offset
		if file.Doc != nil {
			head.Write(source[offset(file.Doc.Pos()):offset(file.Package)])
		}
		for _, spec := range file.Imports {
			imports[spec.Path.Value], _, _ = bytes.Cut(source[offset(spec.Pos()):], []byte("\n"))
		}
		_, rest, _ := bytes.Cut(source[offset(file.End()):], []byte("\n")) // the parser stopped after the imports
		if rest = bytes.TrimSpace(rest); len(rest) > 0 {
			fmt.Fprintf(&body, "\n%s\n", rest)
		}
	}
	if body.Len() == 0 {
		return nil, nil
	}
	fmt.Fprintf(&head, "package %s\n%s", pkg, importBlock(imports))
	return append(head.Bytes(), body.Bytes()...), nil
}

// importBlock declares the imports, with the standard library in a group of its own.
func importBlock(lines map[string][]byte) string {
	if len(lines) == 0 {
		return ""
	}
	var standard, others string
	for _, path := range slices.Sorted(maps.Keys(lines)) {
		if line := fmt.Sprintf("\t%s\n", lines[path]); strings.Contains(path, ".") {
			others += line
		} else {
			standard += line
		}
	}
	return "\nimport (\n" + strings.Trim(standard+"\n"+others, "\n") + "\n)\n"
}

// RenameTypes gives a source's types the names that they have in another spec. Methods and selectors keep theirs.
func RenameTypes(source []byte, names map[string]string) ([]byte, error) {
	if len(names) == 0 {
		return source, nil
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	members := map[*ast.Ident]bool{}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			members[node.Name] = true
		case *ast.SelectorExpr:
			members[node.Sel] = true
		case *ast.Ident:
			if !members[node] {
				node.Name = cmp.Or(names[node.Name], node.Name)
			}
		}
	}
	var renamed bytes.Buffer
	err = format.Node(&renamed, fset, file)
	return renamed.Bytes(), err
}
