package bundle

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// A Position is a place in one of the author's files. Lines and columns count from 1.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) place() string {
	if p.Line == 0 {
		return ""
	}
	return fmt.Sprintf("%d:%d", p.Line, p.Column)
}

func (p Position) String() string { return strings.TrimSuffix(p.File+":"+p.place(), ":") }

// A piece is a stretch of the output.
type piece struct {
	text string
	// start and end hold the part of the source page that the piece stands for, if there is one.
	start, end int
	// script is set for compiled code.
	script *sourceMap
}

// Locate maps an offset in the built HTML to the author's file. It reports false for what the author did not write.
// A browser counts from the start of a deferred classic script, so its errors are no positions in the HTML.
func (p *Page) Locate(offset int) (Position, bool) {
	for _, piece := range p.pieces {
		switch {
		case offset >= len(piece.text):
			offset -= len(piece.text)
		case piece.script != nil:
			return piece.script.locate(piece.text[:offset])
		case piece.end == 0:
			return Position{}, false
		case piece.text == p.source.text[piece.start:piece.end]:
			return p.source.at(piece.start + offset), true
		default:
			return p.source.at(piece.start), true
		}
	}
	return Position{}, false
}

// OffsetOf returns the byte offset of a position, or of the line's last character if it lies beyond.
// Columns count UTF-16 units.
func OffsetOf(text string, line, column int) (offset int, ok bool) {
	for current := range strings.Lines(text) {
		if line--; line != 0 {
			offset += len(current)
			continue
		}
		last := 0
		for i, r := range current {
			last = i
			if column -= utf16.RuneLen(r); column < 1 {
				break
			}
		}
		return offset + last, true
	}
	return 0, false
}

// PositionAfter returns the line and the column that follow text, as a browser counts them.
func PositionAfter(text string) (line, column int) {
	last := text[strings.LastIndexByte(text, '\n')+1:]
	return strings.Count(text, "\n") + 1, len(utf16.Encode([]rune(last))) + 1
}
