package mcpclient

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// A Fault is a way for a request to fail that is no answer of the server's handler.
type Fault int

// The faults.
const (
	NoFault      Fault = iota
	Unauthorized       // HTTP 401 or 403
	Expired            // the server no longer knows the session, and has not acted on the request
	Throttled          // HTTP 429
	Unavailable        // HTTP 5xx
	Unfinished         // the result is not the final one
)

// FaultOf returns the fault behind an error of a call or a listing.
func FaultOf(err error) Fault {
	if refused := new(httpError); errors.As(err, &refused) {
		return refused.fault
	}
	if errors.As(err, new(unfinishedError)) {
		return Unfinished
	}
	return NoFault
}

type failureKey struct{}

// watchHTTP returns a context for one write, and a function that turns the SDK's error, which may say
// no more than "rejected by transport", into what happened.
func watchHTTP(ctx context.Context) (context.Context, func(error) error) {
	failure := &httpError{}
	return context.WithValue(ctx, failureKey{}, failure), func(err error) error {
		if err == nil || failure.status == 0 && !errors.As(err, &failure.network) {
			return err
		}
		failure.sdk = err
		return failure
	}
}

// An httpError is a request that the server refused, or that never got an answer. It holds no secret.
type httpError struct {
	status  int
	fault   Fault
	said    string
	answer  error // the JSON-RPC error in the body, unless the status says more
	advice  string
	network *url.Error
	sdk     error
}

func (t *httpTransport) describe(req *http.Request, response *http.Response, body []byte, denial error) httpError {
	secrets := t.login.secrets
	e := httpError{status: response.StatusCode, said: strings.Join(strings.Fields(secrets.Mask(secrets.MaskJSON(string(body)))), " ")}
	message, _ := jsonrpc.DecodeMessage(body)
	if answer, ok := message.(*jsonrpc.Response); ok {
		withhold(secrets, answer)
		e.answer = answer.Error
	}
	switch {
	case e.status == http.StatusUnauthorized || e.status == http.StatusForbidden:
		e.fault = Unauthorized
		if denial != nil {
			e.advice = denial.Error()
		} else if wantsToken(response) {
			e.advice = t.advice.Unauthorized
		}
	case e.status == http.StatusTooManyRequests:
		e.fault = Throttled
	case e.status >= http.StatusInternalServerError:
		e.fault = Unavailable
	case req.Header.Get(sessionHeader) != "" && e.disownsSession(body):
		e.fault, e.advice = Expired, "the session has expired"
	default:
		return e
	}
	if after := response.Header.Get("Retry-After"); after != "" && e.advice == "" {
		e.advice = fmt.Sprintf("Retry-After: %.40s", secrets.Mask(after))
	}
	e.answer = nil
	return e
}

// disownsSession goes by the spec's 404, and by the 400 that many servers send in its place.
func (e *httpError) disownsSession(body []byte) bool {
	own := new(jsonrpc.Error)
	if errors.As(e.answer, &own) && (own.Code == jsonrpc.CodeMethodNotFound || own.Code == jsonrpc.CodeInvalidParams) {
		return false
	}
	return e.status == http.StatusNotFound || e.status == http.StatusBadRequest && bytes.Contains(bytes.ToLower(body), []byte("session"))
}

func (e *httpError) Error() string {
	if e.network != nil {
		return e.network.Err.Error()
	}
	text := strings.TrimSpace(fmt.Sprintf("HTTP %d %s", e.status, http.StatusText(e.status)))
	if e.said != "" {
		text += fmt.Sprintf(": %.500s", e.said)
	}
	return withAdvice(text, e.advice)
}

// Is lets the SDK tell whether the connection survives.
func (e *httpError) Is(target error) bool { return errors.Is(e.sdk, target) }

func (e *httpError) Unwrap() error { return e.answer }
