package host

import (
	"maps"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// checkDefinition finds what the official TypeScript clients refuse in a tool. It is an error if both
// of their generations do, and a warning if one does.
func (d *declaration) checkDefinition() {
	faults := d.spec.Validator.Value(d.spec.Policy.ToolType, "", d.tool.Definition)
	for _, fault := range faults {
		d.raise(finding.DefinitionInvalid, values{"path": strings.TrimPrefix(fault.Path, "."), "fault": fault.Text})
	}
	if faults != nil {
		return
	}
	for _, key := range []string{"inputSchema", "outputSchema"} {
		properties, _ := wire.Member(d.tool.Definition, key, "properties").(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(properties)) {
			if _, ok := properties[name].(map[string]any); !ok {
				d.raise(finding.PropertyNotObject, values{"path": key + ".properties." + name, "got": show(properties[name])})
			}
		}
	}
	if kind := wire.Member(d.tool.OutputSchema, "type"); d.tool.OutputSchema != nil && kind != "object" {
		d.raise(finding.OutputSchemaNotObject, values{"got": quote(kind)})
	}
	for _, fault := range compileToolSchema(d.tool.OutputSchema).faults {
		d.raise(fault.Cause, fault.Values)
	}
}
