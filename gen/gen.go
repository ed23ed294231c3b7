// Package gen is the generator as a library. Its functions do what the commands of the same names
// do, and write no file until you call [FileSet.Write].
package gen

import (
	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/generator/diff"
	"github.com/synapsegen/synapsegen/internal/generator/validate"
	"github.com/synapsegen/synapsegen/internal/shared/output"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

type (
	// Options are the flags of the generate command.
	Options = generator.Options
	// A FileSet holds generated files by path, to Write or to Check against the disk.
	FileSet = output.Set
	// A FileChange is a file on disk that differs from a FileSet.
	FileChange = output.Change

	// A Problem is one fault in one place, with its remedy.
	Problem = problem.Problem
	// Problems are warnings or, as an error, the reasons why an input is unusable.
	Problems = problem.List
	// Findings are compile errors against a spec.
	Findings = problem.Findings

	// A DiffReport lists the differences between two specs.
	DiffReport = diff.Diff
	// A Change is one difference between two specs.
	Change = diff.Change

	// A Validator checks frames against a spec.
	Validator = validate.Validator
	// A Session checks the frames of one conversation, in order.
	Session = validate.Session
	// A Fault is one thing wrong with a frame.
	Fault = validate.Fault

	// A Tool is one tool of a server. Its schemas are parsed JSON.
	Tool = wire.Tool
	// A SpecEntry is a spec that Options.Spec can name.
	SpecEntry = generator.SpecEntry
	// A Vendoring is a release that is ready to be written to its spec folder.
	Vendoring = generator.Vendoring
)

// Generate returns every file for the options, and warnings. The same input gives the same bytes.
// Compile errors against the spec come back as [Findings].
func Generate(o Options) (*FileSet, Problems, error) { return generator.Generate(o) }

// Diff compares two specs.
func Diff(oldSpec, newSpec string) (*DiffReport, error) { return generator.Diff(oldSpec, newSpec) }

// NewValidator compiles a spec for checking frames.
func NewValidator(spec string) (*Validator, error) { return generator.NewValidator(spec) }

// Tools returns out/ts/tools.ts, and warnings.
func Tools(out string, list []Tool) (*FileSet, Problems) { return generator.Tools(out, list) }

// Specs lists the built-in specs, and those vendored in dir.
func Specs(dir string) []SpecEntry { return generator.Specs(dir) }

// Vendor prepares a release, given as a version or a tarball, for its folder in dir.
func Vendor(dir, source string) (*Vendoring, error) { return generator.Vendor(dir, source) }
