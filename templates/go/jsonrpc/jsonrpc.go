package jsonrpc

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// Methods returns every method of the spec, sorted.
func Methods() []Method { return slices.Sorted(maps.Keys(methods)) }

// Kind reports whether m is a request or a notification.
func (m Method) Kind() Kind { return methods[m].kind }

// Direction reports who sends m.
func (m Method) Direction() Direction { return methods[m].direction }

type methodInfo struct {
	kind      Kind
	direction Direction
	message   Message // a nil pointer of the method's type
}

// A Kind says whether a message expects an answer.
type Kind string

// The kinds of message. A method that the spec lacks has KindUnknown.
const (
	KindUnknown      Kind = ""
	KindRequest      Kind = "request"
	KindNotification Kind = "notification"
)

// A Direction says who sends a message to whom.
type Direction string

// The directions. The sandbox is the proxy frame between a web host and its view.
const (
	DirectionUnknown       Direction = ""
	DirectionViewToHost    Direction = "view-to-host"
	DirectionHostToView    Direction = "host-to-view"
	DirectionBoth          Direction = "both"
	DirectionSandboxToHost Direction = "sandbox-to-host"
	DirectionHostToSandbox Direction = "host-to-sandbox"
)

// A Message is one JSON-RPC frame: a pointer to a request or a notification of this package, a
// [*Response], an [*ErrorResponse] or an [*UnknownMessage].
type Message interface {
	json.Marshaler
	// Method returns the method, which is empty for a response.
	Method() Method
	isMessage()
}

// A RequestMessage is a request of the spec. Each also has the methods Reply and DecodeResult,
// typed for its own result.
type RequestMessage interface {
	Message
	// RequestID returns the id that the answer must carry.
	RequestID() RequestID
}

// envelope is embedded in every message.
type envelope struct{ asDecoded }

func (*envelope) isMessage() {}

// A Response is the successful answer to a request. Only the request knows the type of its
// result: pass the Response to that request's DecodeResult.
type Response struct {
	envelope
	ID     RequestID       `json:"id"`
	Result json.RawMessage `json:"result"`
	Extra  RawObject       `json:"-"`
}

// Method returns the empty string.
func (*Response) Method() Method { return "" }

// MarshalJSON implements [json.Marshaler].
func (v Response) MarshalJSON() ([]byte, error) { return marshal(&v) }

// UnmarshalJSON implements [json.Unmarshaler].
func (v *Response) UnmarshalJSON(data []byte) error { return Unmarshal(data, v) }

// An ErrorResponse is the answer to a request that failed.
type ErrorResponse struct {
	envelope
	// ID is null, or absent, if the peer could not read the request's id.
	ID    *Nullable[RequestID] `json:"id,omitzero"`
	Error ResponseError        `json:"error"`
	Extra RawObject            `json:"-"`
}

// Method returns the empty string.
func (*ErrorResponse) Method() Method { return "" }

// MarshalJSON implements [json.Marshaler].
func (v ErrorResponse) MarshalJSON() ([]byte, error) { return marshal(&v) }

// UnmarshalJSON implements [json.Unmarshaler].
func (v *ErrorResponse) UnmarshalJSON(data []byte) error { return Unmarshal(data, v) }

// A ResponseError says why a request failed.
type ResponseError struct {
	Code    int64           `json:"code"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data,omitzero"`
	Extra   RawObject       `json:"-"`
}

func (v ResponseError) Error() string { return fmt.Sprintf("%s (code %d)", v.Message, v.Code) }

// MarshalJSON implements [json.Marshaler].
func (v ResponseError) MarshalJSON() ([]byte, error) { return marshal(&v) }

// UnmarshalJSON implements [json.Unmarshaler].
func (v *ResponseError) UnmarshalJSON(data []byte) error { return Unmarshal(data, v) }

// An UnknownMessage is a request or a notification with a method that the spec lacks.
type UnknownMessage struct {
	envelope
	Name Method `json:"method"`
	// ID is nil for a notification.
	ID     *RequestID      `json:"id,omitzero"`
	Params json.RawMessage `json:"params,omitzero"`
	Extra  RawObject       `json:"-"`
}

// Method returns v.Name.
func (v *UnknownMessage) Method() Method { return v.Name }

// MarshalJSON implements [json.Marshaler].
func (v UnknownMessage) MarshalJSON() ([]byte, error) { return marshal(&v) }

// UnmarshalJSON implements [json.Unmarshaler].
func (v *UnknownMessage) UnmarshalJSON(data []byte) error { return Unmarshal(data, v) }

// Decode turns a JSON-RPC frame into a value to type-switch on. [json.Marshal] of that value gives
// the same JSON back, with whatever the spec does not know. An error is a [*DecodeError].
func Decode(frame []byte) (Message, error) {
	m, err := decodeFrame(frame)
	if err == nil {
		return m, nil
	}
	var cause *DecodeError
	var members RawObject
	if errors.As(err, &cause) && Unmarshal(frame, &members) == nil {
		cause.ID, cause.Method = identifyFrame(members)
	}
	return nil, err
}

// identifyFrame returns a frame's id and method. Each is zero if it is absent or has the wrong type.
func identifyFrame(members RawObject) (id *RequestID, method Method) {
	if read := new(RequestID); Unmarshal(members["id"], read) == nil {
		id = read
	}
	_ = Unmarshal(members["method"], &method)
	return id, method
}

func decodeFrame(frame []byte) (Message, error) {
	s := scanner{data: frame}
	if s.peek() != '{' {
		return nil, s.mismatch("an object")
	}
	members, err := s.members(make([]member, 0, 4))
	if err != nil {
		return nil, err
	}
	if members.get("jsonrpc") == nil {
		return nil, missing("jsonrpc")
	}
	var m Message
	switch name := members.get("method"); {
	case name != nil:
		method, err := (&scanner{data: name}).string()
		if err != nil {
			return nil, within("method", err)
		}
		info, known := methods[Method(method)]
		if info.kind == KindRequest && members.get("id") == nil {
			return nil, missing("id")
		}
		if m = new(UnknownMessage); known {
			m = newLike(info.message)
		}
	case members.get("error") != nil:
		m = new(ErrorResponse)
	case members.get("result") != nil:
		m = new(Response)
	default:
		return nil, &DecodeError{Reason: "a frame needs a method, a result or an error"}
	}
	if err := Unmarshal(frame, m); err != nil {
		return nil, err
	}
	return m, nil
}

// newLike returns a new message of the type that the nil pointer m has.
func newLike(m Message) Message {
	return reflect.New(reflect.TypeOf(m).Elem()).Interface().(Message)
}

func reply[R any](id RequestID, result R) (*Response, error) {
	data, err := marshal(&result)
	if err != nil {
		return nil, err
	}
	return &Response{ID: id, Result: data}, nil
}

func decodeResult[R any](response *Response) (*R, error) {
	result := new(R)
	if err := Unmarshal(response.Result, result); err != nil {
		return nil, within("result", err)
	}
	return result, nil
}
