package cssvars

import (
	"regexp"
	"strings"
)

// A scan holds what one source says about variables.
type scan struct {
	uses        []use
	definitions []string
	prefixes    []string // of names that a script puts together
}

// A use is a var() with a whole name.
type use struct {
	name     string
	offset   int
	fallback bool
	behind   *use // the var() in whose fallback it stands, if any
}

func scanSource(source Source) (s scan) {
	whole := span{source.Text, func(i int) int { return i }}
	switch source.Kind {
	case CSS:
		s.css(whole)
	case Script:
		s.script(whole)
	case Markup:
		s.markup(whole)
	}
	return s
}

// A span is a text in one language, such as the value of an attribute or of a script's string.
type span struct {
	text   string
	offset func(int) int // gives the place in the source of each byte
}

func (s span) slice(start, end int) span {
	return span{s.text[start:end], func(i int) int { return s.offset(start + i) }}
}

// mayHaveNames reports whether a span is worth reading.
func (s span) mayHaveNames() bool { return strings.Contains(s.text, "--") }

// A spanBuilder joins parts of a span with other text.
type spanBuilder struct {
	from   span
	text   []byte
	places []int // in from
}

func (b *spanBuilder) insert(text string, place int) {
	b.text = append(b.text, text...)
	for range len(text) {
		b.places = append(b.places, place)
	}
}

// decode adds a part of the span, with what each escape stands for in its place.
func (b *spanBuilder) decode(start, end int, escape *regexp.Regexp, meaning func(string) string) {
	at := start
	copyTo := func(end int) {
		for ; at < end; at++ {
			b.text, b.places = append(b.text, b.from.text[at]), append(b.places, at)
		}
	}
	for _, m := range escape.FindAllStringIndex(b.from.text[start:end], -1) {
		copyTo(start + m[0])
		b.insert(meaning(b.from.text[at:start+m[1]]), at)
		at = start + m[1]
	}
	copyTo(end)
}

func (b *spanBuilder) span() span {
	return span{string(b.text), func(i int) int { return b.from.offset(b.places[i]) }}
}
