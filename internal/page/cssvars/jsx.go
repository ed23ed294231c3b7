package cssvars

import (
	"regexp"
	"strings"
)

var (
	jsxOpening = regexp.MustCompile(`^<([\pL_$][\pL\w$.:-]*|)(?:<[^<>]*>)?`)
	jsxClosing = regexp.MustCompile(`^<\s*/\s*([\pL\w$.:-]*)\s*>`)
	// jsxInTag matches the end of a tag, or an attribute up to any expression in it.
	jsxInTag = regexp.MustCompile(`^(?:\s|//.*\n|/\*(?s:.*?)\*/)*(?:(/?>|[{<])|([\pL\w$:-]+)(?:\s*=\s*("[^"]*"|'[^']*'|))?)`)
	// proseAttribute matches those that are shown to a person. A component may take a style by any other name.
	proseAttribute = regexp.MustCompile(`^(?:title|alt|label|placeholder|aria-.*)$`)
)

// tryElement reads an element of JSX, unless the "<" turns out to belong to a type.
func (r *scriptReader) tryElement(at int) (end int, ok bool) {
	if r.noJSX[at] {
		return 0, false
	}
	count := len(r.literals)
	if end, ok = r.element(at); !ok {
		r.noJSX[at], r.literals = true, r.literals[:count]
	}
	return end, ok
}

func (r *scriptReader) element(at int) (end int, ok bool) {
	opening := jsxOpening.FindStringSubmatch(r.text[at:])
	for at += len(opening[0]); ; {
		m := jsxInTag.FindStringSubmatch(r.text[at:])
		if m == nil || m[1] == "<" {
			return 0, false
		}
		switch at += len(m[0]); m[1] {
		case "/>":
			return at, true
		case ">":
			return r.children(at, opening[1])
		case "{":
			at = r.code(at, true)
		default:
			if m[3] != "" && !proseAttribute.MatchString(m[2]) {
				r.literals = append(r.literals, r.slice(at-len(m[3])+1, at-1))
			}
		}
	}
}

// children reads up to the end of an element. Its text is prose, in which JSX allows no ">" or "}".
func (r *scriptReader) children(at int, name string) (end int, ok bool) {
	for {
		next := strings.IndexAny(r.text[at:], "<>{}")
		if next < 0 {
			return 0, false
		}
		switch at += next; r.text[at] {
		case '{':
			count := len(r.literals)
			if at = r.code(at+1, true); name == "code" || name == "pre" { // a sample
				r.literals = r.literals[:count]
			}
		case '<':
			if closing := jsxClosing.FindStringSubmatch(r.text[at:]); closing != nil {
				return at + len(closing[0]), closing[1] == name
			}
			if at, ok = r.tryElement(at); !ok {
				return 0, false
			}
		default:
			return 0, false
		}
	}
}
