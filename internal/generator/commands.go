package generator

import (
	"errors"

	"github.com/synapsegen/synapsegen/internal/generator/diff"
	"github.com/synapsegen/synapsegen/internal/generator/validate"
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

// NewValidator compiles a spec for checking frames.
func NewValidator(spec string) (*validate.Validator, error) {
	m, err := open(spec)
	if err != nil {
		return nil, err
	}
	return validate.New(m)
}
