package bundle

import (
	"strings"
	"unicode/utf16"
)

// A sourceMap is the part of esbuild's source map that locating needs.
type sourceMap struct {
	Sources  []string // empty for code of our own
	Mappings string
}

// locate returns the origin of the code that follows before.
func (m *sourceMap) locate(before string) (Position, bool) {
	line, column := strings.Count(before, "\n"), 0
	for _, r := range before[strings.LastIndexByte(before, '\n')+1:] {
		column += utf16.RuneLen(r)
	}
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

// addSegment adds the differences in a segment, which are in base64 VLQ, to state.
func addSegment(state *[5]int, segment string) {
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
}
