package host

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

const (
	// maxResultFaults is how many faults of one result are named.
	maxResultFaults = 5
	// lastObjectsOnly is the last protocol version in which structured content must be an object.
	lastObjectsOnly = "2025-11-25"
	zeroTime        = "0001-01-01T00:00:00Z"
)

// A detected is a cause, with the values of its placeholders.
type detected struct {
	Cause  finding.Cause `json:"cause"`
	Values values        `json:"values"`
}

type judgeQuery struct {
	Tool   string `json:"tool"`
	Result string `json:"result"` // as JSON text
}

// judgeResult finds what the official TypeScript clients refuse in a result of the named tool.
func (t *tab) judgeResult(ctx context.Context, q judgeQuery) (list[detected], error) {
	h := t.host
	r, err := h.connected(ctx)
	if err != nil {
		return nil, err
	}
	tool, err := h.tool(ctx, r, q.Tool)
	if err != nil {
		return nil, err
	}
	result, err := jsonfile.Parse("the result", []byte(q.Result))
	if err != nil {
		return nil, err
	}
	faults := resultFaults(h.options.Spec, tool, result, r.server.InitializeResult().ProtocolVersion)
	faults = faults[:min(len(faults), maxResultFaults)]
	for _, fault := range faults {
		fault.Values["name"] = q.Tool
	}
	return faults, nil
}

func resultFaults(spec *generator.HostSpec, tool wire.Tool, result any, version string) (faults []detected) {
	for _, fault := range spec.Validator.Value(spec.Policy.ResultType, "result", result) {
		faults = append(faults, detected{finding.ResultInvalid, values{"path": fault.Path, "fault": fault.Text}})
	}
	faults = append(faults, base64Faults(result)...)

	key := spec.Policy.Structured
	object, _ := result.(map[string]any)
	structured, present := object[key]
	if _, isObject := structured.(map[string]any); present && !isObject {
		v := values{"path": key, "got": show(structured)}
		if version <= lastObjectsOnly {
			return append(faults, detected{finding.StructuredNotObject, v})
		}
		faults = append(faults, detected{finding.StructuredTooNew, v})
	}
	switch {
	case tool.OutputSchema == nil:
	case present:
		faults = append(faults, mismatches(compileToolSchema(tool.OutputSchema).compiled, key, structured)...)
	case object[spec.Policy.ToolFailed] != true:
		faults = append(faults, detected{finding.StructuredMissing, values{"path": key}})
	}
	return faults
}

// base64Faults checks what the core schema only describes.
func base64Faults(result any) (faults []detected) {
	blocks, _ := wire.Member(result, "content").([]any)
	for i, block := range blocks {
		var keys []string
		switch wire.Member(block, "type") {
		case "image", "audio":
			keys = []string{"data"}
		case "resource":
			keys = []string{"resource", "blob"}
		}
		text, _ := wire.Member(block, keys...).(string)
		if _, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(text), ""), "=")); err != nil {
			at := fmt.Sprintf("result.content[%d].%s", i, strings.Join(keys, "."))
			faults = append(faults, detected{finding.ResultInvalid, values{"path": at, "fault": "It must be standard base64."}})
		}
	}
	return faults
}

// mismatches gives one fault for each rule of the schema that value breaks, however many rows break it.
func mismatches(schema *jsonschema.Schema, root string, value any) (faults []detected) {
	rounded, invalid := asJavaScript(value), new(jsonschema.ValidationError)
	if schema == nil || rounded == nil && value != nil || !errors.As(schema.Validate(rounded), &invalid) {
		return nil
	}
	told := map[string]bool{}
	for _, e := range firstCauses(invalid) {
		if told[e.AbsoluteKeywordLocation] {
			continue
		}
		told[e.AbsoluteKeywordLocation] = true
		at, got := follow(root, rounded, e.InstanceLocation)
		cause := finding.StructuredMismatch
		switch keyword := path.Base(e.KeywordLocation); {
		case keyword == "required":
			cause = finding.StructuredOmitted
		case got == nil:
			cause = finding.StructuredNull
		case keyword != "type" && (got == "" || got == 0.0 || got == zeroTime):
			cause = finding.StructuredZero
		}
		faults = append(faults, detected{cause, values{"path": at, "got": show(got), "fault": e.Message}})
	}
	return faults
}

// firstCauses returns the errors at the bottom of e, in a fixed order. Of a union, it takes the branch that got furthest.
func firstCauses(e *jsonschema.ValidationError) (leaves []*jsonschema.ValidationError) {
	if len(e.Causes) == 0 {
		return []*jsonschema.ValidationError{e}
	}
	var branches [][]*jsonschema.ValidationError
	for _, cause := range e.Causes {
		branches = append(branches, firstCauses(cause))
	}
	if keyword := path.Base(e.KeywordLocation); keyword == "anyOf" || keyword == "oneOf" {
		return slices.MaxFunc(branches, func(a, b []*jsonschema.ValidationError) int { return cmp.Compare(progress(a[0]), progress(b[0])) })
	}
	return slices.SortedFunc(slices.Values(slices.Concat(branches...)), func(a, b *jsonschema.ValidationError) int {
		return cmp.Or(cmp.Compare(a.InstanceLocation, b.InstanceLocation), cmp.Compare(a.KeywordLocation, b.KeywordLocation))
	})
}

// progress is greater for an error deeper in the value, and least there for a wrong type.
func progress(e *jsonschema.ValidationError) int {
	depth := 2 * strings.Count(e.InstanceLocation, "/")
	if path.Base(e.KeywordLocation) == "type" {
		return depth
	}
	return depth + 1
}

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~").Replace

// stepsOf splits a JSON Pointer of the library.
func stepsOf(pointer string) []string {
	steps := strings.Split(pointer, "/")[1:]
	for i, step := range steps {
		step, _ = url.PathUnescape(step) // the library escaped it
		steps[i] = unescapePointer(step)
	}
	return steps
}

// follow spells a JSON Pointer of the library as root.rows[1].name, and returns the value there.
func follow(root string, value any, pointer string) (string, any) {
	for _, step := range stepsOf(pointer) {
		items, _ := value.([]any)
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(items) {
			root, value = root+"["+step+"]", items[i]
		} else {
			root, value = root+"."+step, wire.Member(value, step)
		}
	}
	return root, value
}

// show is the start of a value, as JSON.
func show(value any) string {
	const most = 60
	text := []rune(string(jsonfile.Encode(value)))
	if len(text) > most {
		return string(text[:most]) + "…"
	}
	return string(text)
}
