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
	"regexp"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/jsonfile"
	"github.com/synapsegen/synapsegen/internal/problem"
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
	Supplement Supplement
	Overrides  Overrides
	Provenance Provenance // as much of it as is known
	Hash       string     // of the schema's content
	Warnings   problem.List
}

// Edited reports whether the schema differs from the one that was vendored.
func (s *Spec) Edited() bool {
	recorded := s.Provenance.ContentHashes[schemaFile]
	return recorded != "" && recorded != s.Hash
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

// only is a folder with nothing but a schema.
func only(name string, schema []byte) folder {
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
		return read(builtIn(ref))
	}
	info, err := os.Stat(ref)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, problem.Problem{
			File:   ref,
			Text:   "no such spec",
			Remedy: fmt.Sprintf("Give a built-in version (%s), a spec folder, a schema file, or the npm package as a tarball or a folder.", strings.Join(BuiltIn(), ", ")),
		}
	case err != nil:
		return nil, err
	case info.IsDir() && exists(filepath.Join(ref, schemaFile)):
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
func FromSchema(name string, data []byte) (*Spec, error) { return read(only(name, data)) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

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
		{supplementFile, true, s.Supplement.parse},
		{coreFile, true, document(&s.Core)},
		{overridesFile, false, s.Overrides.parse},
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

// format is the version of the spec folder's layout that we write, and the newest that we read.
const format = 1

// Provenance records where a schema came from.
type Provenance struct {
	Format          int    `json:"format"`
	ProtocolVersion string `json:"protocolVersion"`
	Package         string `json:"package"`
	PackageVersion  string `json:"packageVersion"`
	Path            string `json:"path"`   // of the schema in the package
	SHA256          string `json:"sha256"` // of the schema as published
	// ContentHashes tell an edit from a change of line endings or layout.
	ContentHashes map[string]string `json:"contentHashes"`
}

// These end up in comments and in a folder's name.
var (
	versionPattern = regexp.MustCompile(`^([0-9A-Za-z][0-9A-Za-z.+_-]{0,63})?$`)
	packagePattern = regexp.MustCompile(`^[@0-9A-Za-z./_-]{0,214}$`)
)

func (p *Provenance) parse(name string, data []byte) error {
	err := jsonfile.Strict(name, data, p)
	if p.Format > format {
		return problem.Problem{File: name, Text: fmt.Sprintf("this folder has format %d, and this synapsegen reads up to %d", p.Format, format), Remedy: "Upgrade synapsegen."}
	}
	if err != nil {
		return err
	}
	return p.check(name)
}

func (p *Provenance) check(name string) error {
	for _, version := range []string{p.ProtocolVersion, p.PackageVersion} {
		if !versionPattern.MatchString(version) {
			return problem.Problem{File: name, Text: fmt.Sprintf("%q is not a version", version)}
		}
	}
	if !packagePattern.MatchString(p.Package) {
		return problem.Problem{File: name, Text: fmt.Sprintf("%q is not a package name", p.Package)}
	}
	return nil
}
