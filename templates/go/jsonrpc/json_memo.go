package jsonrpc

import (
	"bytes"
	"reflect"
)

// A memo keeps decoding linear. A union reads its value more than once: to see the keys, and then
// for each variant that ties. Where unions nest, that work would multiply at every level.
type memo struct {
	openUnions int                 // how many of the enclosing unions read their value more than once
	ends       map[int]int         // where the long objects and arrays in unions end, by their start
	outcomes   map[attempt]outcome // not nil while a tie is being settled
	dataCopy   []byte              // backs the raw values that are read during ties
}

type attempt struct {
	plan  *plan
	start int
}

type outcome struct {
	value reflect.Value
	end   int
	err   error
}

// longValue is the size from which remembering a value's end is cheaper than finding it again.
const longValue = 128

// skipOnce is skipNested, but jumps over a long value that it has checked before.
func (s *scanner) skipOnce() error {
	start := s.pos
	if end, ok := s.ends[start]; ok {
		s.pos = end
		return nil
	}
	err := s.skipNested()
	if err == nil && s.openUnions > 0 && s.pos-start >= longValue {
		if s.ends == nil {
			s.ends = map[int]int{}
		}
		s.ends[start] = s.pos
	}
	return err
}

// decodeOnce is decodeForm, but reuses what an earlier variant of a tie made of the same text.
func (p *plan) decodeOnce(s *scanner, v reflect.Value) error {
	key := attempt{p, s.pos}
	known, ok := s.outcomes[key]
	if !ok {
		known.value = reflect.New(p.typ).Elem()
		known.err = p.decodeForm(s, known.value)
		known.end = s.pos
		s.outcomes[key] = known
	}
	s.pos = known.end
	v.Set(known.value)
	return known.err
}

// rawCopy is raw, but its result does not alias the input. A tie may discard the result, so all
// ties share one copy.
func (s *scanner) rawCopy() ([]byte, error) {
	raw, err := s.raw()
	if s.outcomes == nil {
		return bytes.Clone(raw), err
	}
	if s.dataCopy == nil {
		s.dataCopy = bytes.Clone(s.data)
	}
	return s.dataCopy[s.pos-len(raw) : s.pos : s.pos], err
}
