package jsonrpc

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"
)

// The error codes of JSON-RPC, for [ResponseError].
const (
	CodeParseError     = -32700 // the frame is not JSON
	CodeInvalidRequest = -32600 // the frame is JSON, but no request or notification
	CodeMethodNotFound = -32601 // the receiver does not handle the method
	CodeInvalidParams  = -32602 // the params do not suit the method
	CodeInternalError  = -32603 // the handler failed
)

// Handle passes one frame from a view to its handler. Send reply to the view unless it is nil, as
// it is for a notification. err is for your log: a request that failed has a reply too.
//
// A request with no handler is answered with [CodeMethodNotFound], and a notification with none is
// dropped. A handler's error reaches the view only if it is or wraps a [ResponseError]. Any other
// becomes [CodeInternalError], without its text.
//
// Handle keeps no state, so it is safe for concurrent use if the handlers are. It does not take the
// view's answers to your own requests: read those with [Decode].
func (h HostHandlers) Handle(ctx context.Context, frame []byte) (reply []byte, err error) {
	var members RawObject
	if err := Unmarshal(frame, &members); err != nil {
		if json.Valid(frame) && utf8.Valid(frame) {
			return refuseFrame(nil, ResponseError{Code: CodeInvalidRequest, Message: err.Error()})
		}
		return refuseFrame(nil, ResponseError{Code: CodeParseError, Message: err.Error()})
	}
	if members["method"] == nil && (members["result"] != nil || members["error"] != nil) {
		// Never answered, or two peers could trade errors for ever.
		return nil, errors.New("the frame is a response, which HostHandlers does not take")
	}
	id, method := identifyFrame(members)
	if fault := envelopeFault(members, id, method); fault != "" {
		return refuseFrame(id, ResponseError{Code: CodeInvalidRequest, Message: fault})
	}
	if id == nil {
		err = h.notify(ctx, method, members["params"])
	} else if reply, err = h.answer(ctx, *id, method, members["params"]); err != nil {
		reply, err = refuseFrame(id, err)
	}
	if err != nil {
		err = fmt.Errorf("%.100q: %w", method, err)
	}
	return reply, err
}

// envelopeFault says why a frame is no request or notification, or returns "".
func envelopeFault(members RawObject, id *RequestID, method Method) string {
	var version string
	switch {
	case Unmarshal(members["jsonrpc"], &version) != nil || version != "2.0":
		return `jsonrpc: want "2.0"`
	case method == "":
		return "method: want a name"
	case id == nil && members["id"] != nil:
		return "id: want a string or an integer"
	}
	return ""
}

func (h *HostHandlers) notify(ctx context.Context, method Method, params []byte) error {
	if method.Kind() == KindRequest {
		return errors.New("the request has no id, so it was dropped")
	}
	if route := h.notificationRoute(method); route != nil {
		return route(ctx, params)
	}
	return nil
}

func (h *HostHandlers) answer(ctx context.Context, id RequestID, method Method, params []byte) ([]byte, error) {
	route := h.requestRoute(method)
	if route == nil {
		return nil, ResponseError{Code: CodeMethodNotFound, Message: "Method not found"}
	}
	response, err := route(ctx, id, params)
	if err != nil {
		return nil, err
	}
	return response.MarshalJSON()
}

// refuseFrame returns the frame that reports cause to the view, and cause for the log.
func refuseFrame(id *RequestID, cause error) ([]byte, error) {
	response := ErrorResponse{ID: new(Nullable[RequestID])}
	if id != nil {
		*response.ID = NotNull(*id)
	}
	var pointer *ResponseError
	if errors.As(cause, &pointer) && pointer != nil {
		response.Error = *pointer
	} else if !errors.As(cause, &response.Error) {
		response.Error = ResponseError{Code: CodeInternalError, Message: "Internal error"}
	}
	frame, err := response.MarshalJSON()
	if err != nil { // the handler's Data is not JSON
		frame, _ = refuseFrame(id, err)
		return frame, errors.Join(cause, err)
	}
	return frame, cause
}

// A route is a handler behind the decoding of its params.
type (
	requestRoute      func(ctx context.Context, id RequestID, params []byte) (*Response, error)
	notificationRoute func(ctx context.Context, params []byte) error
)

func routeRequest[P, R any](handler func(context.Context, P) (R, error)) requestRoute {
	if handler == nil {
		return nil
	}
	return func(ctx context.Context, id RequestID, data []byte) (*Response, error) {
		params, err := decodeParams[P](data)
		if err != nil {
			return nil, err
		}
		result, err := handler(ctx, params)
		if err != nil {
			return nil, err
		}
		return reply(id, result)
	}
}

func routeNotification[P any](handler func(context.Context, P) error) notificationRoute {
	if handler == nil {
		return nil
	}
	return func(ctx context.Context, data []byte) error {
		params, err := decodeParams[P](data)
		if err != nil {
			return err
		}
		return handler(ctx, params)
	}
}

// decodeParams reads absent params as an empty object, so that required fields are still checked.
func decodeParams[P any](data []byte) (params P, err error) {
	if data == nil {
		data = []byte("{}")
	}
	if err := Unmarshal(data, &params); err != nil {
		return params, ResponseError{Code: CodeInvalidParams, Message: within("params", err).Error()}
	}
	return params, nil
}

func answerEmpty(context.Context, Empty) (Empty, error) { return Empty{}, nil }
