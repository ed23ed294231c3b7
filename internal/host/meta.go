package host

import (
	"maps"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
	"github.com/synapsegen/synapsegen/templates/go/render"
)

// An owner is what carries metadata.
type owner struct{ name, metaType string }

func (d *declaration) toolOwner() owner     { return owner{"tool", d.spec.Policy.ToolMetaType} }
func (d *declaration) resourceOwner() owner { return owner{"resource", d.spec.Policy.ResourceMetaType} }

// checkResourceMeta settles on the metadata of the contents, or else that of the entry in the list.
func (d *declaration) checkResourceMeta(result, item map[string]any, entry any) {
	key, names := d.spec.Names.Meta, d.spec.Policy
	all, _ := item["_meta"].(map[string]any)
	d.allMeta = all
	listed := wire.Member(entry, "_meta", key)
	if all[key] == nil && listed != nil {
		all = map[string]any{key: listed}
	}
	d.meta = all[key]
	d.checkMeta(all, d.resourceOwner(), d.toolOwner())
	if d.meta == nil && wire.Member(result, "_meta", key) != nil {
		d.raise(finding.MetaMisplaced, values{"path": d.path(), "owner": "result of resources/read", "right": "the item in contents"})
	}
	modes, limited := wire.Member(d.meta, names.Modes).([]any)
	if mode, ok := wire.Member(d.meta, names.PreferredMode).(string); ok && limited && !slices.Contains(modes, any(mode)) {
		d.raise(finding.ModeNotOffered, values{"path": d.path(names.PreferredMode), "mode": quote(mode), "modes": d.path(names.Modes)})
	}
	d.checkCSP(listed)
	if _, ok := d.meta.(map[string]any); !ok {
		d.meta = nil
	}
}

// checkCSP checks what the schema cannot. listed is the metadata in the list of resources.
func (d *declaration) checkCSP(listed any) {
	names := d.spec.Policy
	if csp := wire.Member(listed, names.CSP); csp != nil && quote(csp) != quote(wire.Member(d.meta, names.CSP)) {
		d.raise(finding.CSPDiffers, values{"path": d.path(names.CSP)})
	}
	for _, list := range []string{names.ConnectDomains, names.ResourceDomains, names.FrameDomains, names.BaseURIDomains} {
		for _, entry := range cspEntries(names, d.meta, list) {
			if fault, warning := render.CSPFault(entry); warning {
				d.raise(finding.CSPEntryIgnored, values{"entry": quote(entry), "key": list, "fault": fault})
			} else if fault != "" {
				d.raise(finding.CSPEntry, values{"entry": quote(entry), "key": list, "fault": fault})
			} else if !strings.Contains(entry, "://") && !strings.HasSuffix(entry, ":") {
				d.raise(finding.CSPNoScheme, values{"entry": quote(entry), "key": list})
			}
		}
	}
}

// checkMeta checks a whole _meta against the schema, and for keys that are in the wrong place.
func (d *declaration) checkMeta(all map[string]any, own, other owner) {
	validator, metaKey := d.spec.Validator, d.spec.Names.Meta
	meta := all[metaKey]
	ownKeys, otherKeys := validator.Keys(own.metaType), validator.Keys(other.metaType)
	for _, outer := range slices.Sorted(maps.Keys(all)) {
		key := strings.TrimPrefix(strings.TrimPrefix(outer, metaKey+"/"), metaKey+".")
		// Other keys of _meta are anybody's, so a bare one is suspect only if ours is absent altogether.
		suspect := key != outer || meta == nil
		if suspect && outer != d.spec.Names.FlatResourceURI && slices.Contains(ownKeys, key) && wire.Member(meta, key) == nil {
			d.raise(finding.MetaMisplaced, values{"path": "_meta[" + quote(outer) + "]", "owner": own.name, "right": d.path(key)})
		}
	}
	if meta == nil {
		return
	}

	faults := validator.Value(own.metaType, d.path(), meta)
	told := map[string]bool{}
	for _, stray := range validator.Strays(own.metaType, d.path(), meta) {
		told[stray.Path] = true
		v := values{
			"path":  stray.Path,
			"owner": own.name,
			"meant": stray.Meant,
			"known": strings.Join(stray.Known, ", "),
			"right": "the " + other.name + "'s " + d.path(),
		}
		switch {
		case stray.Forbidden:
			d.raise(finding.MetaForbidden, v)
		case stray.Path == d.path(stray.Key) && slices.Contains(otherKeys, stray.Key):
			d.raise(finding.MetaMisplaced, v)
		case stray.Meant != "":
			d.raise(d.causeAt(stray.Path, finding.MetaMisspelled, finding.CSPMisspelled), v)
		default:
			d.raise(d.causeAt(stray.Path, finding.MetaUnknown, finding.CSPUnknown), v)
		}
	}
	for _, fault := range faults {
		if !told[fault.Path] {
			cause := d.causeAt(fault.Path, finding.MetaInvalid, finding.CSPInvalid)
			d.raise(cause, values{"path": fault.Path, "owner": own.name, "fault": fault.Text})
		}
	}
}

// causeAt chooses by whether path is within the CSP.
func (d *declaration) causeAt(path string, inMeta, inCSP finding.Cause) finding.Cause {
	if strings.HasPrefix(path+".", d.path(d.spec.Policy.CSP)+".") {
		return inCSP
	}
	return inMeta
}
