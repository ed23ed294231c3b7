package generator

import (
	"errors"

	"github.com/synapsegen/synapsegen/internal/generator/diff"
	"github.com/synapsegen/synapsegen/internal/generator/validate"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Diff compares two specs.
func Diff(oldSpec, newSpec string) (*diff.Diff, error) {
	old, oldErr := open(oldSpec)
	next, newErr := open(newSpec)
	if err := errors.Join(oldErr, newErr); err != nil {
		return nil, err
	}
	return diff.Compare(old, next), nil
}

// NewValidator compiles a spec for checking frames. renames are as in [Options].
func NewValidator(ref string, renames ...string) (*validate.Validator, error) {
	m, _, err := openRenamed(ref, renames)
	if err != nil {
		return nil, err
	}
	if len(m.Guesses) > 0 {
		return nil, problem.Findings(m.Guesses)
	}
	return validate.New(m), nil
}
