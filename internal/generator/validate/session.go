package validate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/protocol"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
)

// The senders. A transcript need not say who sent each frame.
const (
	View = "view"
	Host = "host"
)

type stage int

const (
	unopened stage = iota
	asked
	answered
	open
)

// A Session checks the frames of one conversation, in order.
type Session struct {
	*Validator
	ignoreOrder bool
	lone        bool // there is one frame, so a response has no request to pair with
	stage       stage
	pending     map[string]*waiting // by id, as JSON
}

// waiting holds the requests under one id. Each side numbers its own, so there can be two.
type waiting struct {
	requests []request // one for each sender and message, however often the id is repeated
	total    int
	failed   int // errors that could answer either
}

type request struct {
	from    string
	message *model.Message // nil for a method that the spec lacks
	count   int
}

// NewSession starts a conversation.
func (v *Validator) NewSession() *Session {
	return &Session{Validator: v, pending: map[string]*waiting{}}
}

type findings []Fault

func (f *findings) add(path, format string, args ...any) {
	*f = append(*f, Fault{Path: path, Text: fmt.Sprintf(format, args...)})
}

func (f *findings) addEarly(m *model.Message, format string, args ...any) {
	*f = append(*f, Fault{Path: "method", Text: m.Method + " comes before " + fmt.Sprintf(format, args...), cause: early})
}

// Check validates the next frame, which holds its numbers as json.Number. from may be empty.
func (s *Session) Check(from string, value any) []Fault {
	var found findings
	frame, ok := value.(map[string]any)
	if !ok {
		found.add("", "A frame must be an object, not %s.", kindOf(value))
		return found
	}
	if version, present := frame["jsonrpc"]; !present {
		found.add("jsonrpc", missing)
	} else if version != "2.0" {
		found.add("jsonrpc", `It must be "2.0", not %s.`, show(version))
	}
	id, hasID := frame["id"]
	_, isError := frame["error"]
	if hasID && !isID(id) && (id != nil || !isError) {
		found.add("id", "It must be a string or an integer, not %s.", kindOf(id))
	}
	_, isResult := frame["result"]
	switch method, isCall := frame["method"]; {
	case isCall:
		if name, ok := method.(string); ok {
			s.call(&found, from, name, frame)
		} else {
			found.add("method", "It must be a string, not %s.", kindOf(method))
		}
	case isResult == isError:
		found.add("", "A frame must have a method, or exactly one of result and error.")
	case isResult && !hasID:
		found.add("id", missing)
	case isError:
		checkError(&found, frame["error"])
		fallthrough
	default:
		if id != nil {
			s.answer(&found, from, frame)
		}
	}
	return found
}

func isID(id any) bool {
	_, isString := id.(string)
	return isString || isInteger(id)
}

func isInteger(value any) bool {
	number, ok := value.(json.Number)
	f, err := number.Float64()
	return ok && err == nil && f == math.Trunc(f)
}

func checkError(found *findings, value any) {
	object, _ := value.(map[string]any)
	if !isInteger(object["code"]) {
		found.add("error.code", "It must be an integer.")
	}
	if _, ok := object["message"].(string); !ok {
		found.add("error.message", "It must be a string.")
	}
}

func (s *Session) call(found *findings, from, method string, frame map[string]any) {
	id, hasID := frame["id"]
	m := s.model.Message(method)
	if m == nil {
		// Hosts add methods of their own, but only the spec may add one under ui/.
		text := fmt.Sprintf("The spec has no method %s.", show(method))
		*found = append(*found, Fault{Path: "method", Text: text, Warning: !strings.HasPrefix(method, "ui/")})
	} else {
		from = checkSender(found, from, m)
		s.checkOrder(found, m)
		if m.Request && !hasID {
			found.add("id", "%s is a request, so it needs an id.", method)
		} else if !m.Request && hasID {
			found.add("id", "%s is a notification, so it must have no id.", method)
		}
		if params, present := frame["params"]; present {
			*found = append(*found, s.check(m.Params, "params", params)...)
		} else if m.ParamsRequired {
			found.add("params", missing)
		}
	}
	if !hasID {
		return
	}
	w := s.pending[key(id)]
	if w == nil {
		w = &waiting{}
		s.pending[key(id)] = w
	}
	if from != "" && w.failed == 0 && slices.ContainsFunc(w.requests, func(r request) bool { return r.from == from }) {
		found.add("id", "The %s is still waiting for the answer to another request with this id.", from)
	}
	w.total++
	if i := slices.IndexFunc(w.requests, func(r request) bool { return r.from == from && r.message == m }); i >= 0 {
		w.requests[i].count++
	} else {
		w.requests = append(w.requests, request{from, m, 1})
	}
}

var senders = map[protocol.Direction]string{
	protocol.ViewToHost: View, protocol.SandboxToHost: View, protocol.HostToView: Host, protocol.HostToSandbox: Host,
}

// checkSender returns the sender, which most methods give away.
func checkSender(found *findings, from string, m *model.Message) string {
	sender := senders[m.Direction]
	if from != "" && sender != "" && from != sender {
		found.add("method", "%s goes %s, but the %s sent it.", m.Method, m.Direction, from)
	}
	return cmp.Or(from, sender)
}

func (s *Session) checkOrder(found *findings, m *model.Message) {
	switch {
	case s.ignoreOrder || m.Phase == protocol.AnyPhase:
	case m.Phase == protocol.Initialize:
		if s.stage != unopened { // the view was reloaded, and numbers its requests afresh
			s.pending = map[string]*waiting{}
		}
		s.stage = asked
	case s.stage == unopened:
		found.addEarly(m, "the handshake, which %s opens.", s.methodOf(protocol.Initialize))
	case m.Phase == protocol.Initialized:
		if s.stage == asked {
			found.addEarly(m, "the host has accepted %s.", s.methodOf(protocol.Initialize))
		}
		s.stage = open
	case s.stage != open:
		found.addEarly(m, "%s ends the handshake.", s.methodOf(protocol.Initialized))
	}
}

func (v *Validator) methodOf(phase protocol.Phase) string {
	for _, m := range v.model.Messages {
		if m.Phase == phase {
			return m.Method
		}
	}
	return ""
}

// answer pairs a response with its request. Where both sides wait on one id and the sender is
// not known, a result goes to the request that it suits best.
func (s *Session) answer(found *findings, from string, frame map[string]any) {
	id := key(frame["id"])
	w := cmp.Or(s.pending[id], &waiting{})
	result, isResult := frame["result"]
	best, bestScore, candidates := -1, 0, 0
	var bestFindings []Fault
	for i, r := range w.requests {
		if from != "" && r.from == from {
			continue
		}
		candidates += r.count
		var faults []Fault
		score := 0
		if object, _ := result.(map[string]any); isResult && r.message != nil && r.message.Request {
			faults = s.check(r.message.Result, "result", result)
			score = -1000 * len(faults)
			for key := range object {
				if r.message.Result.Field(key) != nil {
					score++
				}
			}
		}
		if best < 0 || score > bestScore {
			best, bestScore, bestFindings = i, score, faults
		}
	}
	switch {
	case best < 0:
		text := fmt.Sprintf("No request with the id %s is waiting for an answer.", show(frame["id"]))
		*found = append(*found, Fault{Path: "id", Text: text, Warning: s.lone})
		return
	case !isResult && candidates > 1:
		w.failed++
	default:
		if m := w.requests[best].message; isResult && m != nil && m.Phase == protocol.Initialize && s.stage == asked {
			s.stage = answered
		}
		w.total--
		if w.requests[best].count--; w.requests[best].count == 0 {
			w.requests = slices.Delete(w.requests, best, best+1)
		}
	}
	*found = append(*found, bestFindings...)
	if w.total <= w.failed {
		delete(s.pending, id)
	}
}

func key(id any) string { return string(jsonfile.Encode(id)) }

// A Fault is one thing wrong with a frame.
type Fault struct {
	Line    int    `json:"-"`
	Path    string `json:"path"`
	Text    string `json:"text"`
	Warning bool   `json:"warning"` // the frame is valid, but could not be checked
	cause   cause
}

// A cause tells apart the faults that a caller treats differently.
type cause string

const early cause = "early"

// IsEarly reports whether the fault is only that the handshake had not ended. It is no method,
// because package gen exports Fault.
func IsEarly(f Fault) bool { return f.cause == early }
