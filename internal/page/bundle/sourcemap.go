package bundle

import (
	"iter"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A sourceMap is the part of esbuild's source map that locating needs.
type sourceMap struct {
	Sources  []string // empty for code of our own
	Names    []string // what was renamed, as the sources spell it
	Mappings string

	asWritten *file  // set instead of the rest for a file that was not compiled
	helper    string // the name that standaloneNamer has replaced, if any
}

// locate returns the origin of the code that follows before.
func (m *sourceMap) locate(before string) (Position, bool) {
	if f := m.asWritten; f != nil {
		line, column := PositionAfter(before)
		offset, ok := OffsetOf(f.text, line, column)
		return f.at(offset), ok
	}
	if m.helper != "" {
		before = strings.ReplaceAll(before, standaloneNamer, m.helper)
	}
	line, column := PositionAfter(before)
	line, column = line-1, column-1 // a source map counts from 0
	var found Position
	var state [5]int // the column in the output; the source, its line and its column; a name
	for segments := range strings.SplitSeq(m.Mappings, ";") {
		state[0] = 0
		for segment := range strings.SplitSeq(segments, ",") {
			addSegment(&state, segment)
			if line == 0 && state[0] > column {
				break
			}
			if line == 0 && segment != "" {
				found = Position{m.Sources[state[1]], state[2] + 1, state[3] + 1}
			}
		}
		if line--; line < 0 {
			break
		}
	}
	return found, found.File != ""
}

// addSegment adds the differences in a segment, which are in base64 VLQ, to state. It returns their number.
func addSegment(state *[5]int, segment string) int {
	const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	field, value, shift := 0, 0, 0
	for _, c := range []byte(segment) {
		digit := strings.IndexByte(digits, c)
		value |= (digit & 31) << shift
		if digit&32 != 0 {
			shift += 5
			continue
		}
		if value&1 == 0 {
			state[field] += value >> 1
		} else {
			state[field] -= value >> 1
		}
		field, value, shift = field+1, 0, 0
	}
	return field
}

// uses yields each offset in code at which one of Names stands, with the index of its source.
func (m *sourceMap) uses(name, code string) iter.Seq2[int, int] {
	return func(yield func(offset, source int) bool) {
		var state [5]int
		offset := 0
		for segments := range strings.SplitSeq(m.Mappings, ";") {
			state[0] = 0
			column := 0
			for segment := range strings.SplitSeq(segments, ",") {
				if fields := addSegment(&state, segment); fields < len(state) || m.Names[state[4]] != name {
					continue
				}
				for column < state[0] && offset < len(code) {
					r, size := utf8.DecodeRuneInString(code[offset:])
					offset, column = offset+size, column+utf16.RuneLen(r)
				}
				if !yield(offset, state[1]) {
					return
				}
			}
			offset += strings.IndexByte(code[offset:], '\n') + 1
		}
	}
}
