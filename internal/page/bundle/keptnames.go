package bundle

import (
	"regexp"
	"slices"
	"strings"
)

// Bundling renames functions and classes even without minifying: a class that refers to itself, for one.
// esbuild keeps such a name by passing it to a helper at the top of the bundle.
const namer = "__name"

// standaloneNamer does what that helper does, and needs nothing from the scope around it.
const standaloneNamer = `((f,value)=>({}).constructor.defineProperty(f,"name",{value}))`

var identifier = regexp.MustCompile(`^[\w$]+$`)

// detachNaming replaces the calls of the helper in the author's own code, so that a function still
// runs when a script sends its text elsewhere.
func (b *build) detachNaming(code *piece) {
	m := code.script
	isOwn := make([]bool, len(m.Sources))
	for i, source := range m.Sources {
		isOwn[i] = source != "" && !isInstalled(source)
	}
	for _, f := range b.generated {
		if i := slices.Index(m.Sources, f.name); i >= 0 {
			isOwn[i] = false
		}
	}
	var out strings.Builder
	copied := 0
	for offset, source := range m.uses(namer, code.text) {
		helper, _, _ := strings.Cut(code.text[offset:], "(")
		if isOwn[source] && offset >= copied && identifier.MatchString(helper) && (m.helper == "" || m.helper == helper) {
			out.WriteString(code.text[copied:offset] + standaloneNamer)
			copied, m.helper = offset+len(helper), helper
		}
	}
	code.text = out.String() + code.text[copied:]
}
