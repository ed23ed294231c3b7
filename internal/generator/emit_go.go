package generator

import (
	"github.com/synapsegen/synapsegen/internal/generator/bind"
	"github.com/synapsegen/synapsegen/internal/generator/golang"
	"github.com/synapsegen/synapsegen/internal/generator/rename"
)

var (
	protocolParts = []string{"overview.go", "protocol.go", "go/jsonrpc/method.go", "methods.go"}
	codecParts    = []string{
		"go/jsonrpc/json_plan.go", "go/jsonrpc/json_decode.go", "go/jsonrpc/json_union.go", "go/jsonrpc/json_user.go",
		"go/jsonrpc/json_encode.go", "go/jsonrpc/json_scan.go", "go/jsonrpc/json_memo.go",
	}
	cspParts = []string{cspNamesTemplate, "go/view/csp_header.go", "go/render/csp.go"}
)

func emitGo(j *job) (files, error) {
	made, err := golang.Emit(j.model, j.Package)
	if err != nil {
		return nil, err
	}
	if made["overview.go"], err = j.overview(); err != nil {
		return nil, err
	}
	spec, output := newSpecParts(made), goFiles{
		"protocol.go":      protocolParts,
		"jsonrpc.go":       {"go/jsonrpc/jsonrpc.go"},
		"requests.go":      {"requests.go"},
		"notifications.go": {"notifications.go"},
		"types.go":         {"types.go", "unions.go", "go/jsonrpc/values.go"},
		"enums.go":         {"enums.go"},
		"json_codec.go":    codecParts,
	}
	// A package with no server half, such as a host's, still gets ResourceCSP.Header.
	if !j.hasServerHalf() && j.addOptionalNames(spec, cspNamesTemplate, nil) {
		output["csp.go"] = cspParts
	}
	return output.join(j.Package, spec)
}

// overview returns the package comment.
func (j *job) overview() ([]byte, error) {
	return golang.Overview(j.model, j.Package, golang.Contents{Messages: j.has("go"), ServerHalf: j.hasServerHalf(), Server: j.Server})
}

// addOptionalNames adds a template of names, unless the spec lacks one of them. That is no error,
// since the Go types alone must come out of any schema: only the callers of what is left out fail to compile.
func (j *job) addOptionalNames(spec specParts, template string, renames rename.Flags) (added bool) {
	binder := bind.New(j.model, renames, nil)
	binder.Lenient()
	texts, err := binder.Render(template)
	if err != nil || binder.Err() != nil {
		return false
	}
	spec.addNames(template, texts)
	return true
}
