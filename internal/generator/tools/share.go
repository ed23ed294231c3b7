package tools

import (
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/naming"
)

// lineWidth is about how long a type may be and still be repeated, or stay on one line.
const lineWidth = 80

// A file holds the declarations of all tools, with each large shape written in just one.
type file struct {
	*digester
	declarations []*declaration          // sorted by name
	owners       map[digest]*declaration // where each large shape with a name is written
	unnamed      map[digest]bool         // the large shapes that some schema has inline
	widths       map[*shape]int
}

// share names each declaration that needs it, and each large shape that would be written twice.
func share(all []*declaration) *file {
	f := &file{digester: newDigester(all), owners: map[digest]*declaration{}, unnamed: map[digest]bool{}, widths: map[*shape]int{}}
	taken := newScope(all)
	for _, d := range all {
		if d.name == "" && (d.shape.form != keyword || d.pointer == "#" && !d.shape.is("unknown")) {
			d.name = taken.claim(d.hint, []byte(d.file+d.pointer))
		}
		if d.name != "" {
			f.declarations = append(f.declarations, d)
		}
	}
	f.sort()
	var written []*declaration
	for _, d := range f.declarations {
		if !f.large(d.shape) {
			written = append(written, d)
		} else if sum := f.of(d.shape); f.owners[sum] == nil {
			f.owners[sum], written = d, append(written, d)
		}
	}

	first := map[digest]*declaration{}
	var visit func(name string, s *shape)
	visit = func(name string, s *shape) {
		f.distinct(s).each(func(step string, part *shape) {
			sum, hint := f.of(part), name
			if step != "" {
				hint += naming.Suffix(step)
			} else if len(part.fields) > 0 && part.fields[0].rank() == 0 {
				hint += naming.Suffix(strings.Trim(part.fields[0].shape.text, `"`))
			}
			if !f.large(part) {
				visit(hint, part)
				return
			}
			switch f.unnamed[sum] = true; {
			case f.owners[sum] != nil:
			case first[sum] == nil:
				first[sum] = &declaration{hint: hint, shape: part}
				visit(hint, part)
			default:
				d := first[sum]
				d.name = taken.claim(d.hint, sum[:])
				f.owners[sum], f.declarations = d, append(f.declarations, d)
			}
		})
	}
	for _, d := range written {
		visit(d.name, d.shape)
	}
	f.sort()
	return f
}

func (f *file) sort() {
	slices.SortStableFunc(f.declarations, func(a, b *declaration) int { return strings.Compare(a.name, b.name) })
}

// distinct returns s without the members of a union or an intersection that repeat another.
func (f *file) distinct(s *shape) *shape {
	if s.form != union && s.form != intersection {
		return s
	}
	seen := map[digest]bool{}
	return &shape{form: s.form, parts: slices.DeleteFunc(slices.Clone(s.parts), func(part *shape) bool {
		repeated := seen[f.of(part)]
		seen[f.of(part)] = true
		return repeated
	})}
}

// large reports whether a shape deserves a name once it is used twice.
func (f *file) large(s *shape) bool { return len(s.fields) > 0 || f.width(s) > lineWidth }

// width estimates the length of a shape, given that its large parts have names.
func (f *file) width(s *shape) int {
	const name, punctuation = 16, 3
	if s.form == reference {
		return name
	}
	if f.widths[s] == 0 {
		width := len(s.text) + punctuation
		s.each(func(_ string, part *shape) {
			if f.large(part) {
				width += name
			} else {
				width += f.width(part)
			}
		})
		f.widths[s] = width
	}
	return f.widths[s]
}
