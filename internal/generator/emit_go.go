package generator

import (
	"errors"
	"maps"

	"github.com/synapsegen/synapsegen/internal/generator/bind"
	"github.com/synapsegen/synapsegen/internal/generator/golang"
	"github.com/synapsegen/synapsegen/internal/generator/goruntime"
	"github.com/synapsegen/synapsegen/internal/generator/rename"
)

const cspHeaderTemplate = "go/component/csp_header.go.tmpl"

// A layout lists the parts of each Go file. A part is a file of goruntime, of golang or of the
// templates, which are small so that they are easy to edit. Users get one file for each subject.
type layout map[string][]string

var (
	protocolParts = []string{"overview.go", "protocol.go", "method.go", "methods.go"}
	codecParts    = []string{"json_plan.go", "json_decode.go", "json_union.go", "json_user.go", "json_encode.go", "json_scan.go", "json_memo.go"}
)

var goLayout = layout{
	"protocol.go":      protocolParts,
	"jsonrpc.go":       {"jsonrpc.go"},
	"requests.go":      {"requests.go"},
	"notifications.go": {"notifications.go"},
	"types.go":         {"types.go", "unions.go", "values.go"},
	"enums.go":         {"enums.go"},
	"json_codec.go":    codecParts,
	"csp.go":           {"csp_header.go", "csp.go"},
}

// join returns the files. It leaves out one that has none of its parts.
func (l layout) join(pkg string, parts files) (files, error) {
	group := files{}
	for name, names := range l {
		var sources [][]byte
		for _, part := range names {
			if parts[part] != nil {
				sources = append(sources, parts[part])
			}
		}
		if sources == nil {
			continue
		}
		var err error
		if group[name], err = golang.Join(pkg, sources...); err != nil {
			return nil, err
		}
	}
	return group, nil
}

func emitGo(j *job) (files, error) {
	parts, err := j.commonParts()
	generated, emitErr := golang.Emit(j.model, j.Package)
	if err := errors.Join(err, emitErr); err != nil {
		return nil, err
	}
	maps.Copy(parts, generated)
	// A package with no server half, such as a host's, still gets ResourceCSP.Header.
	if j.hasServerHalf() || !addOptional(j, parts, cspHeaderTemplate, nil) {
		delete(parts, "csp.go") // the server half has it, or nothing would use it
	}
	return goLayout.join(j.Package, parts)
}

// commonParts returns the fixed code and the package comment.
func (j *job) commonParts() (files, error) {
	parts := goruntime.Files()
	overview, err := golang.Overview(j.model, j.Package, golang.Contents{Messages: j.has("go"), Component: j.hasServerHalf(), Server: j.Server})
	maps.Copy(parts, overview)
	return parts, err
}

// addOptional adds a template's Go to parts, unless the spec lacks a name that it uses. That is
// no error, since the Go types alone must come out of any schema: only its callers fail to compile.
func addOptional(j *job, parts files, template string, renames rename.Flags) (added bool) {
	binder := bind.New(j.model, renames, nil)
	binder.Lenient()
	texts, err := binder.Render(template)
	if err != nil || binder.Err() != nil {
		return false
	}
	parts[outputName(template)] = []byte(texts[""])
	return true
}
