package golang

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"slices"
)

// Join makes one file of the package pkg from formatted sources of any package, which import only
// the standard library. It keeps their order and the package comment, and skips a source that is empty.
func Join(pkg string, sources ...[]byte) ([]byte, error) {
	var head, body bytes.Buffer
	imports := map[string][]byte{} // each line, by its path
	for _, source := range sources {
		if len(source) == 0 {
			continue
		}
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
	fmt.Fprintf(&head, "package %s\n", pkg)
	if len(imports) > 0 {
		head.WriteString("\nimport (\n")
		for _, path := range slices.Sorted(maps.Keys(imports)) {
			fmt.Fprintf(&head, "\t%s\n", imports[path])
		}
		head.WriteString(")\n")
	}
	return append(head.Bytes(), body.Bytes()...), nil
}
