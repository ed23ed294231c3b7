package mcpclient

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	maxRounds = 10 // as in go-sdk's client
	// roundPause grows with each round, since a server may ask for one because it is busy.
	roundPause = 10 * time.Millisecond
)

// An unfinishedError is a result that is not final, and that we cannot carry through.
type unfinishedError string

func (e unfinishedError) Error() string { return string(e) }

// Call sends a request and returns its final result, neither passing through the SDK's types. It adds only
// the _meta keys and headers that the protocol version requires. The server's own error is a
// *jsonrpc.Error, for errors.As. Cancelling ctx cancels the request at the server.
func (s *Server) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	for round := range time.Duration(maxRounds) {
		if round > 0 && closesWithin(ctx.Done(), round*round*roundPause) {
			return nil, ctx.Err()
		}
		result, err := s.callOnce(ctx, method, params)
		if method == "tools/call" && s.relistedAfter(ctx, err) {
			result, err = s.callOnce(ctx, method, params)
		}
		if err != nil {
			return nil, err
		}
		state, err := s.nextRound(result)
		if err != nil {
			return nil, err
		} else if state == nil {
			return result, nil
		}
		object, _ := members(params) // the server has taken them
		object["requestState"] = state
		params = encode(object)
	}
	return nil, unfinishedError(fmt.Sprintf("the server still answered input_required after %d rounds", maxRounds))
}

// nextRound returns the state to ask again with, or nil for a final result.
func (s *Server) nextRound(result json.RawMessage) (state json.RawMessage, err error) {
	object, _ := members(result) // what is malformed is for the caller to judge
	var kind string
	_ = json.Unmarshal(object["resultType"], &kind)
	task, _ := members(object["task"])
	if kind == "task" || task["taskId"] != nil && object["content"] == nil {
		return nil, unfinishedError("the server answered with a task, which this host did not ask for")
	}
	if kind != "input_required" {
		if written := object["resultType"]; written != nil && kind != "complete" && s.stateless() { // earlier versions have no such key
			const invalid = "the server answered with the resultType %.60s, which is invalid: a final result has \"complete\""
			return nil, unfinishedError(fmt.Sprintf(invalid, s.source.Login.secrets.Mask(string(written))))
		}
		return nil, nil
	}
	var requests map[string]struct{ Method string }
	_ = json.Unmarshal(object["inputRequests"], &requests)
	var methods []string
	for _, request := range requests {
		methods = append(methods, request.Method)
	}
	slices.Sort(methods)
	switch state = object["requestState"]; {
	case methods != nil:
		asked := strings.Join(slices.Compact(methods), " and ")
		return nil, unfinishedError("the server answered input_required, and asks for " + asked + ", which this host does not offer")
	case state == nil:
		return nil, unfinishedError("the server answered input_required, with neither inputRequests nor requestState")
	}
	return state, nil
}
