package load

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/supplement"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Vendor returns the files to write so that dir holds the release, and the spec that dir then
// gives. A supplement that the user has edited is kept, with a warning.
func (r *Release) Vendor(dir string) (map[string][]byte, *Spec, error) {
	if r.license == nil {
		return nil, nil, problem.Problem{File: r.Schema.File, Text: "the package has no " + licenseFile + " to vendor beside its schema"}
	}
	disk := onDisk(dir)
	var old Provenance
	if name, data, err := disk(provenanceFile); err == nil {
		// A damaged record is replaced. One from a later synapsegen is not ours to replace.
		if err := old.parse(name, data); old.Format > format {
			return nil, nil, err
		}
	}
	files := map[string][]byte{schemaFile: r.schema, licenseFile: r.license}
	provenance := r.Provenance
	provenance.ContentHashes = map[string]string{schemaFile: r.Hash}
	var kept problem.List
	for _, file := range []string{supplementFile, coreFile} {
		_, ours, _ := builtIn(newest())(file)
		provenance.ContentHashes[file] = contentHash(ours)
		name, theirs, err := disk(file)
		if err == nil && edited(file, theirs, old) {
			kept = append(kept, problem.Problem{
				File:   name,
				Text:   "kept, because it was edited",
				Remedy: "To get the current one, move your entries to " + overridesFile + ", delete the file and add the spec again.",
			})
			continue
		}
		files[file] = ours
	}
	var notes supplement.Supplement
	name, data, _ := disk(supplementFile)
	if ours, ok := files[supplementFile]; ok {
		data = ours
	}
	if err := notes.Parse(name, data); err != nil {
		return nil, nil, err
	}
	provenance.Constants = changedConstants(r.constants, &notes)
	record, err := json.MarshalIndent(provenance, "", "  ")
	if err != nil {
		return nil, nil, err
	}
	files[provenanceFile] = append(record, '\n')

	s, err := read(func(file string) (string, []byte, error) {
		if data, ok := files[file]; ok {
			return filepath.Join(dir, file), data, nil
		}
		return disk(file)
	})
	if err != nil {
		return nil, nil, err
	}
	s.Schema.File = r.Schema.File
	s.Warnings = slices.Concat(r.Warnings, s.Warnings, kept)
	changed := map[string][]byte{}
	for file, data := range files {
		if name, current, _ := disk(file); !bytes.Equal(current, data) {
			changed[name] = data
		}
	}
	return changed, s, nil
}

// edited reports whether a folder's copy of one of our files is neither ours nor as it was vendored.
func edited(file string, data []byte, vendored Provenance) bool {
	_, ours, _ := builtIn(newest())(file)
	hash := contentHash(data)
	return hash != contentHash(ours) && hash != vendored.ContentHashes[file]
}

// contentHash gives all damaged files one hash, which no whole file of ours has.
func contentHash(data []byte) string {
	root, _ := jsonfile.Parse("", data)
	return jsonfile.ContentHash(root)
}

// Vendored lists the spec folders in dir.
func Vendored(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var folders []string
	for _, entry := range entries {
		if folder := filepath.Join(dir, entry.Name()); disk.Exists(filepath.Join(folder, schemaFile)) {
			folders = append(folders, folder)
		}
	}
	return folders
}
