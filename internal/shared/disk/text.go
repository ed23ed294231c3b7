package disk

import (
	"os"
	"strings"
)

// PlainText undoes what a checkout or an editor on Windows does to a file. No line or column moves.
func PlainText(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
}

// ReadText returns a file's [PlainText].
func ReadText(path string) (string, error) {
	data, err := os.ReadFile(path)
	return PlainText(string(data)), err
}
