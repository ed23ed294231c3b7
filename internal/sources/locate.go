package sources

import (
	"path/filepath"
	"strings"
	"time"
	"unicode/utf16"
)

// freshFor lets a burst of errors share one build.
const freshFor = 2 * time.Second

// Locate maps a position in a page, from which any inserted client has been removed, to the author's
// file. It answers only if the sources still give that page, since their lines may have moved otherwise.
func (s *Set) Locate(html string, line, column int) (file string, fileLine int, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	html = plain(html)
	for _, p := range s.namedBy(html) {
		if time.Since(p.builtAt) > freshFor && s.build(p) != nil {
			continue
		}
		f := formOf(p.built.HTML)
		data, same := f.dataIn(html)
		if !same {
			continue
		}
		offset := offsetOf(html, line, column)
		for _, marker := range f.markers {
			if offset > marker {
				offset = max(offset-len(data)+len(dataMarker), marker)
			}
		}
		if offset < 0 {
			break
		}
		at, ok := p.built.Locate(positionAfter(p.built.HTML[:offset]))
		return filepath.ToSlash(at.File), at.Line, ok
	}
	return "", 0, false
}

// offsetOf returns the byte offset of a position, or -1 if there is no such line. Columns count UTF-16 units.
func offsetOf(text string, line, column int) (offset int) {
	for current := range strings.Lines(text) {
		if line--; line != 0 {
			offset += len(current)
			continue
		}
		for i, r := range current {
			if column -= utf16.RuneLen(r); column < 1 {
				return offset + i
			}
		}
		return offset + len(current) - 1
	}
	return -1
}

func positionAfter(text string) (line, column int) {
	last := text[strings.LastIndexByte(text, '\n')+1:]
	return strings.Count(text, "\n") + 1, len(utf16.Encode([]rune(last))) + 1
}
