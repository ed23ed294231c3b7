// Package jsonfile reads the JSON files that users hand us, within limits, and locates their faults.
package jsonfile

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// The pinned schema is 0.2 MiB and nests 20 deep.
const (
	MaxSize  = 32 << 20
	MaxDepth = 256
)

// Read returns a file's bytes, up to MaxSize.
func Read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, readError(path, err)
	}
	defer func() { _ = f.Close() }()
	return ReadAll(path, f)
}

// ReadAll is Read for a stream.
func ReadAll(name string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, readError(name, err)
	}
	if len(data) > MaxSize {
		return nil, problem.Problem{File: name, Text: fmt.Sprintf("larger than the limit of %d MiB", MaxSize>>20)}
	}
	return data, nil
}

func readError(name string, err error) error {
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// Text returns data as UTF-8, going by its byte-order mark.
func Text(name string, data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), data)
	if err != nil {
		return nil, problem.Problem{File: name, Place: Position(text, len(text)), Text: "not UTF-8 text", Remedy: "Save the file as UTF-8."}
	}
	return text, nil
}

// Parse decodes a file that holds one JSON value. Numbers come back as json.Number.
func Parse(name string, data []byte) (any, error) {
	text, err := Text(name, data)
	if err != nil {
		return nil, err
	}
	var v any
	dec := NewDecoder(text)
	if err := dec.Decode(&v); err != nil {
		return nil, Locate(name, text, 0, err)
	}
	if rest := bytes.TrimSpace(text[dec.InputOffset():]); len(rest) > 0 {
		return nil, problem.Problem{File: name, Place: Position(text, bytes.LastIndex(text, rest)), Text: "text follows the JSON value"}
	}
	return v, CheckDepth(name, v)
}

// NewDecoder returns a decoder that keeps numbers as written.
func NewDecoder(text []byte) *json.Decoder {
	dec := json.NewDecoder(bytes.NewReader(text))
	dec.UseNumber()
	return dec
}

// Locate explains the error of a decoder that began reading at text[start:].
func Locate(name string, text []byte, start int, err error) problem.Problem {
	p := problem.Problem{File: name, Place: Position(text, len(text)), Text: err.Error()}
	var syntax *json.SyntaxError
	switch {
	case errors.Is(err, io.EOF):
		p.Text = "the file is empty"
	case errors.Is(err, io.ErrUnexpectedEOF):
		p.Text, p.Remedy = "the JSON is cut off", "The file is truncated. Get a whole copy."
	case errors.As(err, &syntax):
		p.Place, p.Text = Position(text, start+int(syntax.Offset)-1), "not JSON: "+p.Text
		if bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
			p.Text, p.Remedy = "this is an HTML page, not JSON", "Download the raw file, not the page that shows it."
		} else if opensTooMany(text[start:]) {
			p.Text = tooDeep
		}
	}
	return p
}

// opensTooMany reports whether a text nests past MaxDepth before its first fault.
func opensTooMany(text []byte) bool {
	for dec, depth := NewDecoder(text), 0; depth <= MaxDepth; {
		switch token, err := dec.Token(); token {
		case json.Delim('['), json.Delim('{'):
			depth++
		case json.Delim(']'), json.Delim('}'):
			depth--
		default:
			if err != nil {
				return false
			}
		}
	}
	return true
}

// Position returns "line:column" for a byte offset.
func Position(text []byte, offset int) string {
	before := text[:max(0, min(offset, len(text)))]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("%d:%d", bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(line)+1)
}

var tooDeep = fmt.Sprintf("nested deeper than the limit of %d levels", MaxDepth)

// CheckDepth refuses a value that nests past MaxDepth.
func CheckDepth(name string, v any) error {
	if deeperThan(v, MaxDepth) {
		return problem.Problem{File: name, Text: tooDeep}
	}
	return nil
}

func deeperThan(v any, levels int) bool {
	switch v := v.(type) {
	case map[string]any:
		for _, child := range v {
			if levels == 0 || deeperThan(child, levels-1) {
				return true
			}
		}
	case []any:
		for _, child := range v {
			if levels == 0 || deeperThan(child, levels-1) {
				return true
			}
		}
	}
	return false
}

// Encode returns a parsed value as compact JSON with sorted keys.
func Encode(v any) []byte {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		panic(err) // whatever was parsed from JSON can be encoded
	}
	return bytes.TrimSuffix(b.Bytes(), []byte("\n"))
}

// ContentHash identifies a parsed value, whatever its file's encoding, layout and key order.
func ContentHash(v any) string {
	return fmt.Sprintf("%x", sha256.Sum256(Encode(v)))
}
