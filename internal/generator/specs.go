package generator

import (
	"path/filepath"
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/diff"
	"github.com/synapsegen/synapsegen/internal/generator/load"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// A SpecEntry is a spec that --spec can name.
type SpecEntry struct {
	Ref      string
	BuiltIn  bool
	Identity string
	Err      error // why it cannot be read
}

// Specs lists the built-in specs, and those vendored in dir.
func Specs(dir string) []SpecEntry {
	var entries []SpecEntry
	builtIn := load.BuiltIn()
	for i, ref := range append(builtIn, load.Vendored(dir)...) {
		entry := SpecEntry{Ref: ref, BuiltIn: i < len(builtIn)}
		if m, err := open(ref); err == nil {
			entry.Identity = m.Identity
		} else {
			entry.Err = err
		}
		entries = append(entries, entry)
	}
	return entries
}

// A Vendoring is a release that is ready to be written to its spec folder.
type Vendoring struct {
	Folder   string
	Files    map[string][]byte // those that change, by path
	Diff     *diff.Diff
	First    bool // there is no earlier spec to compare with, so Diff is empty
	Warnings problem.List
}

// Vendor prepares a release, given as a version or a tarball, for dir/<protocol version>. It fails
// unless the result can be generated from. The diff starts from what that folder holds, or else
// from the newest spec in dir.
func Vendor(dir, source string) (*Vendoring, error) {
	release, err := load.FetchRelease(source)
	if err != nil {
		return nil, err
	}
	v := &Vendoring{Folder: filepath.Join(dir, release.Provenance.ProtocolVersion)}
	var spec *load.Spec
	if v.Files, spec, err = release.Vendor(v.Folder); err != nil {
		return nil, err
	}
	next, err := build(spec, nil)
	if err != nil {
		return nil, err
	}
	v.Warnings = slices.Concat(next.Warnings, next.Guesses)
	previous := ""
	for _, folder := range load.Vendored(dir) {
		if previous != v.Folder {
			previous = folder
		}
	}
	old := next
	if previous != "" {
		if old, err = open(previous); err != nil {
			old = next
			v.Warnings = append(v.Warnings, problem.Problem{File: previous, Text: "cannot be read, so there is no diff"})
		}
	}
	v.Diff, v.First = diff.Compare(old, next), old == next
	return v, nil
}
