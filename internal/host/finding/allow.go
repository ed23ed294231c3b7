package finding

import (
	"maps"
	"slices"
	"strconv"
)

// AllowUnmatched is the cause of an entry that has outlived its finding, or is misspelt.
var AllowUnmatched = kind{"unused-allow", "Nothing to allow"}.warning("allow-unmatched",
	"{entry} is allowed, and no finding of this run matches it.",
	"Remove the entry, or write it as a finding's heading does: ID, or ID:TOOL.")

// An Allowlist has the findings that a user expects, as ID or ID:TOOL, and whether each has been met.
type Allowlist map[string]bool

// NewAllowlist returns a list of entries that have not been met.
func NewAllowlist(entries []string) Allowlist {
	list := Allowlist{}
	for _, entry := range entries {
		list[entry] = false
	}
	return list
}

// Apply gives the expected findings the severity [Allowed], in place, and returns them all.
func (list Allowlist) Apply(findings []Finding) []Finding {
	for i, f := range findings {
		for _, entry := range []string{f.ID, f.ID + ":" + f.Tool} {
			if _, listed := list[entry]; listed {
				list[entry], findings[i].Severity = true, Allowed
			}
		}
	}
	return findings
}

// Unmatched returns a warning for each entry that has not been met.
func (list Allowlist) Unmatched() (warnings []Finding) {
	for _, entry := range slices.Sorted(maps.Keys(list)) {
		if !list[entry] {
			warnings = append(warnings, AllowUnmatched.With(Values{"entry": strconv.Quote(entry)}))
		}
	}
	return warnings
}
