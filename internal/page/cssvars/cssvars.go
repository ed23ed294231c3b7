// Package cssvars finds the CSS variables that a page uses and that nothing defines.
package cssvars

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// A Kind is the language of a source.
type Kind int

// The kinds.
const (
	CSS    Kind = iota // a stylesheet, or the value of a style attribute
	Script             // JavaScript, TypeScript, JSX or JSON
	Markup             // HTML or SVG, with the styles and scripts that it holds
)

// A Source is a file of a page, or a part of one.
type Source struct {
	File, Text string
	// Line and Column say where Text starts in File. They count from 1, the column in bytes, and
	// zero also means the start.
	Line, Column int
	Kind         Kind
}

// Check reports the uses of variables that are neither known from the spec nor defined by a source,
// nor match one of external. A use is an error if its chain of fallbacks can give no value. Otherwise
// it is a warning, if it looks like a mistake.
func Check(known, external []string, sources []Source) (errors, warnings problem.List) {
	page := newNames(known, external)
	uses := make([][]use, len(sources))
	for i, source := range sources {
		if !source.inNodeModules() {
			uses[i] = page.read(source)
		}
	}
	// Packages are large, so they are read only if there is something left to find in them.
	if slices.ContainsFunc(slices.Concat(uses...), func(u use) bool { return !page.defined[u.name] }) {
		for _, source := range sources {
			if source.inNodeModules() {
				page.read(source)
			}
		}
	}
	for i, source := range sources {
		library := source.isLibrary()
		for _, u := range uses[i] {
			// A page's own default for one of the spec's variables must not hide its rename.
			if page.defined[u.name] && !page.goneFromSpec(u.name) {
				continue
			}
			g := page.guess(u.name)
			// Libraries leave variables of their own undefined on purpose, but a tool's output may
			// hold the user's rules too. An external prefix may cover the spec's names likewise.
			if (library || page.hasExternalPrefix(u.name)) && !g.aboutSpec {
				continue
			}
			p := problem.Problem{File: source.File, Place: source.place(u.offset), Text: g.text, Remedy: g.remedy}
			switch {
			case !page.mayResolve(u):
				errors = append(errors, p)
			case g.near:
				warnings = append(warnings, p)
			}
		}
	}
	return errors.Sorted(), warnings.Sorted()
}

// externalName matches a name, or a prefix and a star.
var externalName = regexp.MustCompile(`^--(?:[^\s*,()]+\*?|\*)$`)

// CheckExternal refuses a value of the key css-variables that can match no variable.
func CheckExternal(external []string) error {
	for _, name := range external {
		if !externalName.MatchString(name) {
			return problem.Problem{Text: fmt.Sprintf("css-variables: %q is not the name of a CSS variable", name), Remedy: "Give one name, such as --brand, or a prefix and a star, such as --vscode-*."}
		}
	}
	return nil
}

// licenseComment matches the comment that minifiers keep, with which libraries and Tailwind sign their output.
var licenseComment = regexp.MustCompile(`/\*\s*!`)

// isLibrary reports whether the source holds someone else's code, even if it was copied into the project.
func (s Source) isLibrary() bool {
	return s.inNodeModules() || s.Kind != Markup && licenseComment.MatchString(s.Text)
}

// inNodeModules reports whether the source belongs to an npm package, which the user cannot correct.
func (s Source) inNodeModules() bool {
	return slices.Contains(strings.FieldsFunc(s.File, func(r rune) bool { return r == '/' || r == '\\' }), "node_modules")
}

// place returns the line and column in the file of an offset in the text.
func (s Source) place(offset int) string {
	before := strings.TrimPrefix(s.Text[:offset], "\uFEFF")
	column := max(s.Column, 1) + len(before)
	if i := strings.LastIndexByte(before, '\n'); i >= 0 {
		column = len(before) - i
	}
	return fmt.Sprintf("%d:%d", max(s.Line, 1)+strings.Count(before, "\n"), column)
}
