package view

import "encoding/json"

// Header returns the Content-Security-Policy under which a host shows a view that declares v. A nil
// v declares nothing, so its view can reach nothing. An entry that is not a host or a scheme in the
// grammar of CSP is left out, so v may come from a server that the host does not trust.
func (v *ResourceCSP) Header() string {
	var lists map[string][]string
	if data, err := json.Marshal(v); err == nil {
		_ = json.Unmarshal(data, &lists) // it skips an unknown member that is no list
	}
	return cspHeader(
		lists[connectDomainsKey],
		lists[resourceDomainsKey],
		lists[frameDomainsKey],
		lists[baseURIDomainsKey],
	)
}
