// Package load finds a spec in any of its forms, and vendors one into a folder.
package load

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/supplement"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/spec"
)

// The files of a spec folder. Only the schema must be there.
const (
	schemaFile     = "schema.json"
	licenseFile    = "LICENSE"
	provenanceFile = "provenance.json"
	supplementFile = "supplement.json"
	coreFile       = "core.schema.json"
	overridesFile  = "overrides.json"
)

// A Document is a parsed JSON file.
type Document struct {
	File string
	Root any
}

// A Spec is a schema with what it leaves unsaid.
type Spec struct {
	Schema     Document
	Core       Document // the core MCP messages that cross the bridge
	Supplement supplement.Supplement
	Overrides  supplement.Overrides
	Provenance Provenance // as much of it as is known
	Hash       string     // of the schema's content
	Warnings   problem.List
}

// Edited reports whether the schema differs from the one that was vendored.
func (s *Spec) Edited() bool {
	recorded := s.Provenance.ContentHashes[schemaFile]
	return recorded != "" && recorded != s.Hash
}

// Notes returns the supplement, with each constant that the release itself declares.
func (s *Spec) Notes() *supplement.Supplement {
	notes := s.Supplement
	notes.ProtocolVersion.Value = cmp.Or(s.Provenance.ProtocolVersion, notes.ProtocolVersion.Value)
	values := constantsOf(&notes)
	for key, value := range s.Provenance.Constants {
		*values[key] = value
	}
	return &notes
}

// Origin says in a few words which schema this is.
func (s *Spec) Origin() string {
	var parts []string
	if from := s.Provenance; from.PackageVersion != "" {
		parts = append(parts, from.Package[strings.LastIndex(from.Package, "/")+1:]+" "+from.PackageVersion)
	}
	if s.Edited() {
		parts = append(parts, "edited")
	}
	return strings.Join(append(parts, "schema "+s.Hash[:12]), ", ")
}

// A folder reads the files of a spec, wherever they are. name is the file's name in messages.
type folder func(file string) (name string, data []byte, err error)

func builtIn(version string) folder {
	return func(file string) (string, []byte, error) {
		data, err := spec.FS.ReadFile(path.Join(version, file))
		return "built-in " + path.Join(version, file), data, err
	}
}

func onDisk(dir string) folder {
	return func(file string) (string, []byte, error) {
		name := filepath.Join(dir, filepath.FromSlash(file))
		data, err := jsonfile.Read(name)
		return name, data, err
	}
}

// schemaOnly is a folder with nothing but a schema.
func schemaOnly(name string, schema []byte) folder {
	return func(file string) (string, []byte, error) {
		if file != schemaFile {
			return file, nil, fs.ErrNotExist
		}
		return name, schema, nil
	}
}

// BuiltIn lists the built-in versions, oldest first.
func BuiltIn() []string {
	entries, _ := spec.FS.ReadDir(".")
	var versions []string
	for _, entry := range entries {
		versions = append(versions, entry.Name())
	}
	return versions
}

func newest() string { return slices.Max(BuiltIn()) }

// Open loads a built-in version (the newest for ""), a spec folder, a schema file, or the npm
// package as a tarball or a folder.
func Open(ref string) (*Spec, error) {
	if ref = cmp.Or(ref, newest()); slices.Contains(BuiltIn(), ref) {
		return openBuiltIn(ref)
	}
	info, err := os.Stat(ref)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, problem.Problem{
			File: ref,
			Text: "no such spec",
			Remedy: fmt.Sprintf("Give a built-in version (%s), a spec folder, a schema file, or the npm package as a tarball or a folder.",
				strings.Join(BuiltIn(), ", ")),
		}
	case err != nil:
		return nil, err
	case info.IsDir() && disk.Exists(filepath.Join(ref, schemaFile)):
		return read(onDisk(ref))
	case info.IsDir() || strings.HasSuffix(ref, ".tgz") || strings.HasSuffix(ref, ".gz"):
		r, err := OpenRelease(ref)
		if err != nil {
			return nil, err
		}
		return r.Spec, nil
	}
	data, err := jsonfile.Read(ref)
	if err != nil {
		return nil, err
	}
	return FromSchema(ref, data)
}

// FromSchema loads a bare schema.
func FromSchema(name string, data []byte) (*Spec, error) { return read(schemaOnly(name, data)) }

func read(f folder) (*Spec, error) {
	s := &Spec{}
	document := func(into *Document) func(string, []byte) error {
		return func(name string, data []byte) (err error) {
			into.File = name
			into.Root, err = jsonfile.Parse(name, data)
			return err
		}
	}
	var errs []error
	for _, part := range []struct {
		file    string
		builtIn bool // whether the built-in file stands in for a missing one
		parse   func(name string, data []byte) error
	}{
		{schemaFile, false, document(&s.Schema)},
		{provenanceFile, false, s.Provenance.parse},
		{supplementFile, true, s.Supplement.Parse},
		{coreFile, true, document(&s.Core)},
		{overridesFile, false, s.Overrides.Parse},
	} {
		name, data, err := f(part.file)
		if errors.Is(err, fs.ErrNotExist) {
			if !part.builtIn {
				continue
			}
			name, data, err = builtIn(newest())(part.file)
		}
		if err == nil {
			err = part.parse(name, data)
		}
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	s.Hash = jsonfile.ContentHash(s.Schema.Root)
	if s.Edited() {
		s.Warnings = append(s.Warnings, problem.Problem{
			File:   s.Schema.File,
			Text:   "the schema was edited: it no longer matches the hash recorded in " + provenanceFile,
			Remedy: "To get the published one back, run: synapsegen spec add " + s.Provenance.PackageVersion,
		})
	}
	return s, nil
}
