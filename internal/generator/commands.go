package generator

import (
	"errors"

	"github.com/synapsegen/synapsegen/internal/generator/diff"
	"github.com/synapsegen/synapsegen/internal/generator/load"
	"github.com/synapsegen/synapsegen/internal/generator/rename"
	"github.com/synapsegen/synapsegen/internal/generator/validate"
	"github.com/synapsegen/synapsegen/internal/problem"
	"github.com/synapsegen/synapsegen/internal/report"
)

// Diff compares two specs.
func Diff(oldSpec, newSpec string) (*report.Diff, error) {
	old, oldErr := open(oldSpec)
	next, newErr := open(newSpec)
	if err := errors.Join(oldErr, newErr); err != nil {
		return nil, err
	}
	return diff.Compare(old, next), nil
}

// NewValidator compiles a spec for checking frames. renames are as in [Options].
func NewValidator(ref string, renames ...string) (*validate.Validator, error) {
	flags, problems := rename.Parse(renames)
	spec, err := load.Open(ref)
	if err := errors.Join(problems.Err(), err); err != nil {
		return nil, err
	}
	m, err := build(spec, flags)
	if err != nil {
		return nil, err
	}
	if len(m.Doubts) > 0 {
		return nil, problem.Findings(m.Doubts)
	}
	return validate.New(m), nil
}
