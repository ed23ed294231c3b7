package jsonrpc

import (
	"encoding/json"
	"strconv"
)

// A RawObject is a JSON object of any keys. Its values stay as they were written, so large
// integers survive.
//
// Every struct has one named Extra, for the keys that the spec does not declare there.
type RawObject = map[string]json.RawMessage

// Ptr returns a pointer to v, for setting an optional field.
func Ptr[T any](v T) *T { return &v }

// Empty is an object whose presence is its meaning, such as a capability.
type Empty struct {
	Extra RawObject `json:"-"`
}

// MarshalJSON implements [json.Marshaler].
func (v Empty) MarshalJSON() ([]byte, error) { return marshal(&v) }

// UnmarshalJSON implements [json.Unmarshaler].
func (v *Empty) UnmarshalJSON(data []byte) error { return Unmarshal(data, v) }

// Null is the type of a field that can only be null.
type Null struct{}

// A Nullable is a T or null. Its zero value is null. As with any type, a field that may also be
// absent is a pointer to it.
type Nullable[T any] struct {
	Value T
	Valid bool // false for null
}

// NotNull returns a [Nullable] that holds v.
func NotNull[T any](v T) Nullable[T] { return Nullable[T]{Value: v, Valid: true} }

func (Nullable[T]) isNullable() {}

// MarshalJSON implements [json.Marshaler].
func (v Nullable[T]) MarshalJSON() ([]byte, error) { return marshal(&v) }

// UnmarshalJSON implements [json.Unmarshaler].
func (v *Nullable[T]) UnmarshalJSON(data []byte) error { return Unmarshal(data, v) }

// A RequestID is a string or an integer; "7" and 7 differ. It can be a map key. Its zero value is
// the integer 0.
type RequestID struct {
	text     string // of an integer: its digits, or nothing for 0
	isString bool
}

// StringID returns the id that is the string s.
func StringID(s string) RequestID { return RequestID{text: s, isString: true} }

// IntID returns the id that is the integer n.
func IntID(n int64) RequestID {
	if n == 0 {
		return RequestID{}
	}
	return RequestID{text: strconv.FormatInt(n, 10)}
}

// IsString reports whether the id is a string.
func (v RequestID) IsString() bool { return v.isString }

// Int64 returns the id if it is an integer that fits.
func (v RequestID) Int64() (int64, bool) {
	if n, err := strconv.ParseInt(v.String(), 10, 64); err == nil && !v.isString {
		return n, true
	}
	return 0, false
}

// String returns the string itself, or the integer in decimal.
func (v RequestID) String() string {
	if v == (RequestID{}) {
		return "0"
	}
	return v.text
}

// MarshalJSON implements [json.Marshaler].
func (v RequestID) MarshalJSON() ([]byte, error) { return marshal(&v) }

// UnmarshalJSON implements [json.Unmarshaler].
func (v *RequestID) UnmarshalJSON(data []byte) error { return Unmarshal(data, v) }
