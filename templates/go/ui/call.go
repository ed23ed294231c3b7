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
	tool   string
	args   json.RawMessage
	inputs []input
	err    error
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

func (b button) node(kind string) Node {
	return drawing.Func(func(c *drawing.Canvas) { b.draw(c, kind) })
}

// draw writes the button, unless its call is left out. That of a row has no kind.
func (b button) draw(c *drawing.Canvas, kind string) {
	call, isSound := b.call.check(c)
	if !isSound {
		return
	}
	c.Object("", func() {
		if kind != "" {
			c.Text("kind", kind)
		}
		c.Text("label", cmp.Or(b.label, call.tool.Title, call.tool.Name))
		call.draw(c, "call")
	})
}

func drawButtons(c *drawing.Canvas, buttons []button) {
	if len(buttons) > 0 {
		c.Array("buttons", func() {
			for _, b := range buttons {
				b.draw(c, "")
			}
		})
	}
}

// drawRead writes a call that the page makes without asking and may repeat, unless it is left out.
func (call Call) drawRead(c *drawing.Canvas, key string) {
	switch sound, isSound := call.check(c); {
	case !isSound:
	case sound.tool.ReadOnly:
		sound.draw(c, key)
	default:
		call.refuse(c, "Open and More need a tool that is read-only. Give it that hint, or use a button.")
	}
}

// A soundCall is one that has passed its check.
type soundCall struct {
	tool         *drawing.Tool
	args, inputs json.RawMessage
}

func (call soundCall) draw(c *drawing.Canvas, key string) {
	c.Object(key, func() {
		c.Text("tool", call.tool.Name)
		c.Raw("args", call.args)
		if call.tool.ReadOnly {
			c.Raw("readOnly", []byte("true"))
		}
		if call.tool.MayDestroy {
			c.Raw("confirm", []byte("true"))
		}
		if call.inputs != nil {
			c.Raw("inputs", call.inputs)
		}
	})
}

// check reports why a call is left out, unless it is the zero Call.
func (call Call) check(c *drawing.Canvas) (sound soundCall, isSound bool) {
	if call.args == nil && call.err == nil {
		return sound, false
	}
	sound, err := soundCall{tool: c.Tool(call.tool), args: call.args}, call.err
	if sound.tool != nil && err == nil {
		sound.inputs, err = call.inputsJSON(c, sound.tool)
	}
	switch rounded := roundedNumber(call.args); {
	case sound.tool == nil:
		call.refuse(c, "the server does not list that tool. Register it, or correct the name.")
	case sound.tool.Hidden:
		call.refuse(c, `that tool is hidden from views. Add "app" to its visibility.`)
	case err != nil:
		call.refuse(c, "its arguments are wrong: %v.", err)
	case rounded != "":
		call.refuse(c, "a host would round the number %s in its arguments. Make that argument a string.", rounded)
	default:
		return sound, true
	}
	return sound, false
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
