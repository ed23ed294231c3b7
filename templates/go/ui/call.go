package ui

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"math/big"
	"strings"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// A Tool names a tool of the server, with the types of its arguments and its result. AddTool of the parent package
// returns one. For a tool that is registered in another way, write Tool[In, Out]{Name: name}.
type Tool[In, Out any] struct{ Name string }

// A Call is a call of a tool that the user can make. Whatever has the zero Call is left out.
//
// So is a call that cannot work, which the preview and check report: its tool is not listed or is hidden from
// views, or its arguments hold a number that JavaScript would round.
type Call struct {
	tool string
	args json.RawMessage
	err  error
}

// Call returns a call with these arguments. Later changes to them have no effect.
func (t Tool[In, Out]) Call(in In) Call {
	args, err := json.Marshal(&in) // through a pointer, since a field's MarshalJSON may need one
	switch {
	case err != nil:
	case string(args) == "null":
		args = []byte("{}")
	case args[0] != '{':
		err = errors.New("their JSON is not an object")
	}
	return Call{tool: t.Name, args: args, err: err}
}

// Button makes a call when it is pressed. The user must confirm it, unless its tool is marked as read-only
// or as not destructive.
func Button(label string, call Call) Node { return button{label, call}.node("button") }

type button struct {
	label string
	call  Call
}

type (
	buttonJSON struct {
		Kind  string    `json:"kind,omitempty"`
		Label string    `json:"label"`
		Call  *callJSON `json:"call"`
	}
	callJSON struct {
		Tool     string          `json:"tool"`
		Args     json.RawMessage `json:"args"`
		ReadOnly bool            `json:"readOnly,omitempty"`
		Confirm  bool            `json:"confirm,omitempty"`
	}
)

func (b button) node(kind string) Node {
	return drawing.Func(func(c *drawing.Canvas) any {
		if drawn := b.draw(c, kind); drawn.Call != nil {
			return drawn
		}
		return nil
	})
}

func (b button) draw(c *drawing.Canvas, kind string) buttonJSON {
	return buttonJSON{kind, cmp.Or(b.label, b.call.tool), b.call.draw(c)}
}

func drawButtons(c *drawing.Canvas, buttons []button) []buttonJSON {
	all := make([]buttonJSON, 0, len(buttons))
	for _, b := range buttons {
		if drawn := b.draw(c, ""); drawn.Call != nil {
			all = append(all, drawn)
		}
	}
	return all
}

// draw returns nil for a call that is left out.
func (call Call) draw(c *drawing.Canvas) *callJSON {
	if call.args == nil && call.err == nil {
		return nil
	}
	switch tool, rounded := c.Tool(call.tool), roundedNumber(call.args); {
	case tool == nil:
		call.refuse(c, "the server does not list that tool. Register it, or correct the name.")
	case tool.Hidden:
		call.refuse(c, `that tool is hidden from views. Add "app" to its visibility.`)
	case call.err != nil:
		call.refuse(c, "its arguments are wrong: %v.", call.err)
	case rounded != "":
		call.refuse(c, "a host would round the number %s in its arguments. Make that argument a string.", rounded)
	default:
		return &callJSON{Tool: call.tool, Args: call.args, ReadOnly: tool.ReadOnly, Confirm: tool.MayDestroy}
	}
	return nil
}

// drawRead is draw for a call that the page makes without asking, and may repeat.
func (call Call) drawRead(c *drawing.Canvas) *callJSON {
	drawn := call.draw(c)
	if drawn != nil && !drawn.ReadOnly {
		call.refuse(c, "Open and More need a tool that is read-only. Give it that hint, or use a button.")
		return nil
	}
	return drawn
}

func (call Call) refuse(c *drawing.Canvas, reason string, args ...any) {
	c.Fault(drawing.BadAction, "A call of %q is left out, since "+reason, call.tool, args...)
}

// roundedNumber returns a number in some JSON that would not come back from JavaScript as it is, if there is one.
func roundedNumber(data []byte) json.Number {
	if !hasManyDigits(data) {
		return ""
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if n, isNumber := token.(json.Number); isNumber && !isExact(n) {
			return n
		}
	}
	return ""
}

// hasManyDigits spares most calls the decoding: a float64 holds any 15 digits.
func hasManyDigits(data []byte) bool {
	run := 0
	for _, b := range data {
		if b != '.' && (b < '0' || b > '9') {
			run = 0
		} else if run++; run > 15 {
			return true
		}
	}
	return false
}

func isExact(n json.Number) bool {
	f, _ := n.Float64()
	back, err := json.Marshal(f) // which writes a number as JavaScript does
	if err != nil || isInteger(string(n)) {
		return string(back) == string(n)
	}
	sent, _ := new(big.Rat).SetString(string(back))
	meant, ok := new(big.Rat).SetString(string(n))
	return ok && sent.Cmp(meant) == 0
}

func isInteger(literal string) bool { return !strings.ContainsAny(literal, ".eE") }
