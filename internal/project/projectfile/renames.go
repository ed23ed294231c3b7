package projectfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/rename"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Explain puts what an error says of renames in the file's terms, and ends it with the line that the file
// should have. With no file, it returns err.
func (f *File) Explain(err error) error {
	reworded, advice := f.rewordError(err)
	renames := follow(f.Rename, advice)
	if slices.Equal(renames, f.Rename) {
		return reworded
	}
	action := "add this line to " + f.Path
	if line, ok := f.lines["rename"]; ok {
		action = fmt.Sprintf("put this in place of the key at %s:%d", f.Path, line)
	}
	return fmt.Errorf("%w\nIf you agree, %s:\n%s", reworded, action, renameLine(renames))
}

// Reword puts what warnings say of renames in the file's terms.
func (f *File) Reword(warnings problem.List) problem.List {
	reworded, _ := f.reword(warnings)
	return reworded
}

func (f *File) reword(list problem.List) (reworded problem.List, all []problem.Advice) {
	for _, p := range list {
		if advice, ok := problem.AdviceOf(p); ok && f.Path != "" {
			all = append(all, advice)
			if p.File == "" { // the fault is in a rename itself
				p = f.Problem("rename", advice.Text, advice.Remedy)
			} else {
				p = problem.Problem{File: p.File, Place: p.Place, Text: advice.Text, Remedy: advice.Remedy}
			}
		}
		reworded = append(reworded, p)
	}
	return reworded, all
}

// rewordError takes the generator's errors as it returns them. One that is wrapped has its text already.
func (f *File) rewordError(err error) (error, []problem.Advice) { //nolint:revive,staticcheck // the error is the result
	switch err := err.(type) { //nolint:errorlint // see above
	case problem.Findings:
		list, advice := f.reword(problem.List(err))
		return problem.Findings(list), advice
	case problem.List:
		return f.reword(err)
	case interface{ Unwrap() []error }:
		var parts []error
		var all []problem.Advice
		for _, part := range err.Unwrap() {
			part, advice := f.rewordError(part)
			parts, all = append(parts, part), append(all, advice...)
		}
		if all != nil {
			return errors.Join(parts...), all
		}
	}
	return err, nil
}

// follow returns renames after the changes that the advice asks for.
func follow(renames []string, advice []problem.Advice) []string {
	// Going without a type is the last resort, since another rename may lead to it.
	others := slices.ContainsFunc(advice, func(a problem.Advice) bool { return a.Old != "" && a.New != rename.Gone })
	renames = slices.Clone(renames)
	for _, a := range advice {
		if a.Old == "" || a.New == rename.Gone && others {
			continue
		}
		renames = slices.DeleteFunc(renames, func(value string) bool { return strings.HasPrefix(value, a.Old+"=") })
		if a.New != "" {
			renames = append(renames, a.Old+"="+a.New)
		}
	}
	return renames
}

var needsNoQuotes = regexp.MustCompile(`^\w[\w./-]*=[\w./-]+$`)

// renameLine writes the key on one line. YAML reads Go's escapes, and in ASCII they reach the terminal unchanged.
func renameLine(renames []string) string {
	values := slices.Clone(renames)
	for i, value := range values {
		if !needsNoQuotes.MatchString(value) {
			values[i] = strconv.QuoteToASCII(value)
		}
	}
	return "rename: [" + strings.Join(values, ", ") + "]"
}
