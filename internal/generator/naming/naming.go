// Package naming turns wire names into identifiers, and judges how alike two names are.
package naming

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Adding to this list renames generated identifiers.
var initialisms = strings.Fields("API CSP CSS HTML HTTP HTTPS ID JSON MCP MIME RPC SDK TTL UI URI URL UUID XML")

var symbols = map[rune]string{
	'<': "Less", '>': "Greater", '=': "Equal", '!': "Not", '+': "Plus", '-': "Minus", '*': "Star",
	'/': "Slash", '%': "Percent", '&': "And", '|': "Or", '.': "Dot", ',': "Comma", ':': "Colon",
	'?': "Question", '#': "Hash", '@': "At", '$': "Dollar", '_': "Underscore", '~': "Tilde",
	'^': "Caret", ' ': "Space",
}

// Words splits a name at punctuation and at changes of case.
func Words(s string) []string {
	var words []string
	for _, part := range strings.FieldsFunc(s, func(r rune) bool { return !inName(r) }) {
		runes, start := []rune(part), 0
		for i := 1; i < len(runes); i++ {
			afterLower := !unicode.IsUpper(runes[i-1])
			beforeLower := i+1 < len(runes) && unicode.IsLower(runes[i+1])
			if unicode.IsUpper(runes[i]) && (afterLower || beforeLower) {
				words, start = append(words, string(runes[start:i])), i
			}
		}
		words = append(words, string(runes[start:]))
	}
	return words
}

// inName holds for what both Go and TypeScript allow in an identifier.
func inName(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !unicode.Is(unicode.Pattern_Syntax, r)
}

// Suffix returns s in PascalCase, to follow another name. Text without letters is spelled out.
func Suffix(s string) string {
	var b strings.Builder
	for _, word := range Words(s) {
		if upper := strings.ToUpper(word); slices.Contains(initialisms, upper) {
			b.WriteString(upper)
		} else {
			runes := []rune(word)
			b.WriteString(string(unicode.ToUpper(runes[0])) + string(runes[1:]))
		}
	}
	switch {
	case s == "":
		return "Empty"
	case b.Len() > 0:
		return b.String()
	}
	for _, r := range s {
		if name, ok := symbols[r]; ok {
			b.WriteString(name)
		} else {
			fmt.Fprintf(&b, "U%04X", r)
		}
	}
	return b.String()
}

// Exported returns s as an exported identifier. No keyword of Go or TypeScript is one.
func Exported(s string) string {
	name := Suffix(s)
	if !unicode.IsUpper([]rune(name)[0]) {
		return "X" + name
	}
	return name
}

// Screaming returns a PascalCase name in SCREAMING_SNAKE_CASE.
func Screaming(name string) string {
	s := strings.ToUpper(strings.Join(Words(name), "_"))
	if unicode.IsDigit([]rune(s)[0]) {
		return "X" + s
	}
	return s
}

// SharedWords counts the words that two names have in common, singular or plural.
func SharedWords(a, b string) int {
	stem := func(word string) string { return strings.TrimSuffix(strings.ToLower(word), "s") }
	others, n := Words(b), 0
	for _, word := range Words(a) {
		if slices.ContainsFunc(others, func(other string) bool { return stem(other) == stem(word) }) {
			n++
		}
	}
	return n
}

// Likeness scores two names from 0 to 1 by the pairs of letters that they share.
func Likeness(a, b string) float64 {
	a, b = " "+strings.ToLower(a)+" ", " "+strings.ToLower(b)+" "
	pairs := map[string]int{}
	for i := range len(a) - 1 {
		pairs[a[i:i+2]]++
	}
	shared := 0
	for i := range len(b) - 1 {
		if pairs[b[i:i+2]]--; pairs[b[i:i+2]] >= 0 {
			shared++
		}
	}
	return float64(2*shared) / float64(len(a)+len(b)-2)
}
