package problem

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// IsInvisible reports whether r is a control, a line or paragraph separator, or a format character such as a
// zero-width space or a mark of direction.
func IsInvisible(r rune) bool {
	if r < unicode.MaxASCII {
		return r < ' '
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// Escape writes each hidden character as JSON and JavaScript do in a string.
func Escape(s string) string {
	var b strings.Builder
	for _, r := range s {
		if !IsInvisible(r) {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	return b.String()
}
