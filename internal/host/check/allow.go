package check

import "github.com/synapsegen/synapsegen/internal/host/finding"

// allow marks the findings that the user expects, here and beside each picture. It comes last, so that
// what is allowed has no say in how the views are mounted.
func (r *Report) allow(entries []string, subjects []*subject) {
	list := finding.NewAllowlist(entries)
	list.Apply(r.Findings)
	for _, s := range subjects {
		for _, m := range s.mounts {
			list.Apply(m.findings)
		}
	}
	r.add(list.Unmatched()...)
}
