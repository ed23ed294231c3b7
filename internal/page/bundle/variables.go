package bundle

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// A source is a file that may use or define CSS variables.
type source struct {
	*file
	language language
}

// addSource keeps a file for the check of CSS variables.
func (b *build) addSource(f *file, in language) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.sources[f.path] = source{f, in}
}

// licenseComment matches the comment that minifiers keep, with which libraries and Tailwind sign their output.
var licenseComment = regexp.MustCompile(`/\*\s*!`)

// isLibrary reports whether the source holds someone else's code, even if it was copied into the project.
func (s source) isLibrary() bool {
	return isInstalled(s.name) || s.language != inHTML && licenseComment.MatchString(s.text)
}

// checkVariables reports the uses of CSS variables that nothing defines. A use is an error if its chain
// of fallbacks can give no value. Otherwise it is a warning, if it looks like a mistake.
func (b *build) checkVariables() {
	names := newVariableNames(b.spec.Variables, b.spec.External)
	uses := map[source][]use{}
	var installed []source
	for _, s := range b.sources {
		if isInstalled(s.name) {
			installed = append(installed, s)
		} else {
			uses[s] = names.read(s)
		}
	}
	// Packages are large, so they are read only if there is something left to find in them.
	if all := slices.Concat(slices.Collect(maps.Values(uses))...); slices.ContainsFunc(all, names.isUndefined) {
		for _, s := range installed {
			names.read(s)
		}
	}
	for s, found := range uses {
		isLibrary := s.isLibrary()
		for _, u := range found {
			// A page's own default for one of the spec's variables must not hide its rename.
			if !names.isUndefined(u) && !names.goneFromSpec(u.name) {
				continue
			}
			// A script's text may be no style at all, and libraries leave variables of their own undefined
			// on purpose. But these, like an external prefix, must not hide a slip in one of the spec's names.
			switch g := names.guess(u.name); {
			case !g.aboutSpec && (u.inScript || isLibrary || names.hasExternalPrefix(u.name)):
			case !names.mayResolve(u):
				b.fail(s.at(u.offset), g.text, g.remedy)
			case g.near:
				b.warn(s.at(u.offset), g.text, g.remedy)
			}
		}
	}
}

// externalName matches a name, or a prefix and a star.
var externalName = regexp.MustCompile(`^--(?:[^\s*,()]+\*?|\*)$`)

// CheckCSSVariables refuses a value of the key css-variables that can match no variable.
func CheckCSSVariables(external []string) error {
	for _, name := range external {
		if !externalName.MatchString(name) {
			return problem.Problem{
				Text:   fmt.Sprintf("css-variables: %q is not the name of a CSS variable", name),
				Remedy: "Give one name, such as --brand, or a prefix and a star, such as --vscode-*.",
			}
		}
	}
	return nil
}
