package host

import (
	"context"
	"encoding/json"
	"errors"
	"path"
	"slices"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/synapsegen/synapsegen/internal/host/finding"
)

// maxDrawingFaults is how many faults of one mounted view's drawings are named.
const maxDrawingFaults = 10

// A drawingReport is the Report of templates/dataview/common/report.ts.
type drawingReport struct {
	Faults []struct{ Finding, Text string }
	Offers []offer
}

// An offer is a call that a view offers to the user.
type offer struct {
	Name, Tool string
	Args       map[string]any // nil if only the tool is known
	Asked      [][]string     // the paths of the arguments that a form asks for
}

// reportedCauses are by the id that a page gives.
var reportedCauses = map[string]finding.Cause{"bad-action": finding.ActionFaulty, "bad-drawing": finding.DrawingFailed}

// drawingFaults are those of one mounted view. Each is named once, however many rows and reports have it.
type drawingFaults struct {
	mu    sync.Mutex
	told  map[faultKey]bool
	found list[detected]
}

type faultKey struct {
	cause      finding.Cause
	tool, rule string
}

func (d *drawingFaults) full() bool { return len(d.found) >= maxDrawingFaults }

func (d *drawingFaults) add(key faultKey, v values) {
	if !d.told[key] && !d.full() {
		d.told[key] = true
		d.found = append(d.found, detected{key.cause, v})
	}
}

type drawingQuery struct {
	View   string `json:"view"`
	Report string `json:"report"` // as JSON text
}

// judgeDrawing gives the faults in all that a view has reported so far.
func (t *tab) judgeDrawing(ctx context.Context, q drawingQuery) (list[detected], error) {
	v, err := t.host.view(q.View)
	if err != nil {
		return nil, err
	}
	d := &v.drawing
	d.mu.Lock()
	defer d.mu.Unlock()
	var report drawingReport
	if err := json.Unmarshal([]byte(q.Report), &report); err != nil {
		d.add(faultKey{cause: finding.DrawingFailed}, values{"text": "The page's report cannot be read: " + err.Error()})
		return slices.Clone(d.found), nil //nolint:nilerr // the fault is the page's
	}
	for _, fault := range report.Faults {
		if cause, known := reportedCauses[fault.Finding]; known {
			d.add(faultKey{cause: cause, rule: fault.Text}, values{"text": fault.Text})
		}
	}
	// If the server is gone, other findings say so.
	if r, err := t.host.connected(ctx); err == nil {
		t.host.judgeOffers(ctx, r, report.Offers, d)
	}
	return slices.Clone(d.found), nil
}

func (h *Host) judgeOffers(ctx context.Context, r *run, offers []offer, d *drawingFaults) {
	schemas := map[string]*jsonschema.Schema{} // nil for a tool whose arguments cannot be judged
	for _, o := range offers {
		if d.full() || ctx.Err() != nil {
			return
		}
		schema, seen := schemas[o.Tool]
		if !seen {
			schema = h.judgeTool(ctx, r, o, d)
			schemas[o.Tool] = schema
		}
		for _, e := range o.refusals(schema) {
			if key := (faultKey{finding.ActionRefused, o.Tool, e.AbsoluteKeywordLocation}); !d.told[key] {
				at, _ := follow("arguments", o.Args, e.InstanceLocation)
				d.add(key, values{"button": quote(o.Name), "name": o.Tool, "path": at, "fault": e.Message})
			}
		}
	}
}

// judgeTool gives the input schema of an offer's tool, if a view can call that.
func (h *Host) judgeTool(ctx context.Context, r *run, o offer, d *drawingFaults) *jsonschema.Schema {
	names := h.options.Spec.Names
	v := values{"button": quote(o.Name), "name": o.Tool, "key": names.Visibility, "caller": quote(names.App)}
	switch tool, err := h.tool(ctx, r, o.Tool); {
	case errors.As(err, new(noToolError)):
		d.add(faultKey{cause: finding.ActionToolMissing, tool: o.Tool}, v)
	case err != nil: // the listing has failed
	case !tool.ForView:
		d.add(faultKey{cause: finding.ActionToolHidden, tool: o.Tool}, v)
	default:
		return compileToolSchema(tool.InputSchema).compiled
	}
	return nil
}

// refusals are the rules of the schema that the arguments break, whatever the user enters in a form.
func (o offer) refusals(schema *jsonschema.Schema) []*jsonschema.ValidationError {
	if schema == nil || o.Args == nil {
		return nil
	}
	for _, keys := range o.Asked {
		supply(o.Args, keys)
	}
	var invalid *jsonschema.ValidationError
	if !errors.As(schema.Validate(o.Args), &invalid) || o.excuses(invalid) {
		return nil
	}
	return firstCauses(invalid)
}

// supply puts a null at a path, so that nothing is missing there.
func supply(object map[string]any, keys []string) {
	for i, key := range keys {
		if i == len(keys)-1 {
			object[key] = nil
			return
		}
		inner, ok := object[key].(map[string]any)
		if !ok {
			inner = map[string]any{}
			object[key] = inner
		}
		object = inner
	}
}

// wholeValueRules are the keywords whose verdict on an object may change with any value in it.
var wholeValueRules = []string{"anyOf", "oneOf", "not", "then", "else", "const", "enum"}

// excuses takes out of e what depends on an argument that is asked for, and reports whether that was all.
func (o offer) excuses(e *jsonschema.ValidationError) bool {
	at, whole := stepsOf(e.InstanceLocation), slices.Contains(wholeValueRules, path.Base(e.KeywordLocation))
	for _, keys := range o.Asked {
		if startsWith(at, keys) || whole && startsWith(keys, at) {
			return true
		}
	}
	if len(e.Causes) == 0 {
		return false
	}
	e.Causes = slices.DeleteFunc(e.Causes, o.excuses)
	return len(e.Causes) == 0
}

func startsWith(steps, prefix []string) bool {
	return len(steps) >= len(prefix) && slices.Equal(steps[:len(prefix)], prefix)
}
