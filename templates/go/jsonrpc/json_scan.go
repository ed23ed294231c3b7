package jsonrpc

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// maxDepth is the limit that encoding/json has.
const maxDepth = 10000

// A scanner reads JSON text, and checks its syntax as it goes.
type scanner struct {
	data  []byte
	pos   int
	depth int
	memo

	scratch memberList // for a union's look ahead, which ends before the next one's begins
}

// peek returns the first byte of the next token, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.pos < len(s.data); s.pos++ {
		if c := s.data[s.pos]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

// takeByte consumes the next token if it is the punctuation c.
func (s *scanner) takeByte(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.pos++
	return true
}

// take consumes the next token if it is text.
func (s *scanner) take(text string) bool {
	if s.peek() != text[0] || !bytes.HasPrefix(s.data[s.pos:], []byte(text)) {
		return false
	}
	s.pos += len(text)
	return true
}

func (s *scanner) malformed() error {
	if s.pos >= len(s.data) {
		return &DecodeError{Reason: "the JSON is cut off"}
	}
	return &DecodeError{Reason: fmt.Sprintf("malformed JSON at byte %d", s.pos)}
}

// mismatch reports that the next value is not what was wanted.
func (s *scanner) mismatch(want string) error {
	got, err := s.raw()
	if err != nil {
		return err
	}
	return &DecodeError{Reason: fmt.Sprintf("want %s, got %s", want, describe(got))}
}

func describe(value []byte) string {
	switch value[0] {
	case '{':
		return "an object"
	case '[':
		return "an array"
	case '"':
		return "a string"
	}
	return fmt.Sprintf("%.32s", value)
}

// sequence reads what lies between the next bracket and its partner, calling item for each entry.
func (s *scanner) sequence(end byte, item func() error) error {
	if s.depth++; s.depth > maxDepth {
		return &DecodeError{Reason: "nested too deeply"}
	}
	s.pos++
	for first := true; !s.takeByte(end); first = false {
		if !first && !s.takeByte(',') {
			return s.malformed()
		}
		if err := item(); err != nil {
			return err
		}
	}
	s.depth--
	return nil
}

// object calls value with each key, when the scanner stands before that key's value.
func (s *scanner) object(value func(key []byte) error) error {
	if s.peek() != '{' {
		return s.mismatch("an object")
	}
	return s.sequence('}', func() error {
		key, err := s.text()
		if err != nil {
			return err
		}
		if !s.takeByte(':') {
			return s.malformed()
		}
		return value(key)
	})
}

// raw returns the next value as it is written. The result aliases the input.
func (s *scanner) raw() ([]byte, error) {
	s.peek()
	start := s.pos
	err := s.skip()
	return s.data[start:s.pos], err
}

func (s *scanner) skip() error {
	switch s.peek() {
	case '{', '[':
		return s.skipOnce()
	case '"':
		_, err := s.skipString()
		return err
	case 't', 'f', 'n':
		if s.take("true") || s.take("false") || s.take("null") {
			return nil
		}
	}
	return s.skipNumber()
}

// skipNested skips the object or array that the scanner stands at.
func (s *scanner) skipNested() error {
	if s.data[s.pos] == '[' {
		return s.sequence(']', s.skip)
	}
	return s.object(func([]byte) error { return s.skip() })
}

func (s *scanner) skipNumber() error {
	one := func(a, b byte) bool {
		found := s.pos < len(s.data) && (s.data[s.pos] == a || s.data[s.pos] == b)
		if found {
			s.pos++
		}
		return found
	}
	digits := func() bool {
		start := s.pos
		for s.pos < len(s.data) && s.data[s.pos]-'0' <= 9 {
			s.pos++
		}
		return s.pos > start
	}
	one('-', '-')
	ok := one('0', '0') || digits()
	if ok && one('.', '.') {
		ok = digits()
	}
	if ok && one('e', 'E') {
		one('+', '-')
		ok = digits()
	}
	if !ok {
		return s.malformed()
	}
	return nil
}

// plainBytes holds the bytes that stand for themselves in a string.
var plainBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= ' ' && c != '"' && c != '\\'
	}
	return table
}()

func (s *scanner) skipString() (escaped bool, err error) {
	data, i := s.data, s.pos+1 // locals, because most of the time is spent in this loop
	for {
		for i < len(data) && plainBytes[data[i]] {
			i++
		}
		if i < len(data) && data[i] == '"' {
			s.pos = i + 1
			return escaped, nil
		}
		_, size := unescape(data[i:])
		if size == 0 {
			s.pos = i
			return false, s.malformed()
		}
		i, escaped = i+size, true
	}
}

// unescape reads the escape that b starts with. Its size is 0 if there is no valid one.
func unescape(b []byte) (r rune, size int) {
	if len(b) < 2 || b[0] != '\\' {
		return 0, 0
	}
	if i := bytes.IndexByte([]byte(`"\/bfnrt`), b[1]); i >= 0 {
		return rune("\"\\/\b\f\n\r\t"[i]), 2
	}
	if b[1] == 'u' && len(b) >= 6 {
		if n, err := strconv.ParseUint(string(b[2:6]), 16, 16); err == nil {
			return rune(n), 6
		}
	}
	return 0, 0
}

// text returns the contents of the next string. The result may alias the input.
func (s *scanner) text() ([]byte, error) {
	if s.peek() != '"' {
		return nil, s.malformed()
	}
	start := s.pos + 1
	escaped, err := s.skipString()
	if err != nil {
		return nil, err
	}
	rest := s.data[start : s.pos-1]
	if !escaped {
		return rest, nil
	}
	text := make([]byte, 0, len(rest))
	for i := bytes.IndexByte(rest, '\\'); i >= 0; i = bytes.IndexByte(rest, '\\') {
		r, size := unescape(rest[i:])
		text, rest = append(text, rest[:i]...), rest[i+size:]
		if !utf16.IsSurrogate(r) {
			text = utf8.AppendRune(text, r)
		} else if low, size := unescape(rest); utf16.DecodeRune(r, low) != utf8.RuneError {
			text, rest = utf8.AppendRune(text, utf16.DecodeRune(r, low)), rest[size:]
		} else {
			// JavaScript sends half an emoji when it cuts a string short. Keep it, as WTF-8.
			text = append(text, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
		}
	}
	return append(text, rest...), nil
}

func (s *scanner) string() (string, error) {
	if s.peek() != '"' {
		return "", s.mismatch("a string")
	}
	text, err := s.text()
	return string(text), err
}

// number returns the text of the next number.
func (s *scanner) number(want string) ([]byte, error) {
	if c := s.peek(); c != '-' && c-'0' > 9 {
		return nil, s.mismatch(want)
	}
	return s.raw()
}

// A member is a key of an object, with its value as written.
type member struct{ key, value []byte }

type memberList []member

// members appends the members of the next object to list, and consumes nothing.
func (s *scanner) members(list memberList) (memberList, error) {
	pos, depth := s.pos, s.depth
	err := s.object(func(key []byte) error {
		value, err := s.raw()
		list = append(list, member{key, value})
		return err
	})
	s.pos, s.depth = pos, depth
	return list, err
}

// get returns the value of a key, or nil. Of two, the last counts, as it does when decoding.
func (l memberList) get(key string) []byte {
	for i := len(l) - 1; i >= 0; i-- {
		if string(l[i].key) == key {
			return l[i].value
		}
	}
	return nil
}
