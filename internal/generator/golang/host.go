package golang

import (
	"bytes"
	"fmt"
	"go/format"
	"go/token"
	"slices"
	"strings"
	"text/template"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/protocol"
	"github.com/synapsegen/synapsegen/templates"
)

// HostHandlers returns the file that declares the type of that name.
func HostHandlers(m *model.Model, pkg string) ([]byte, error) {
	return execute("go/jsonrpc/host_handlers.go.tmpl", map[string]any{"Package": pkg, "Handlers": handlers(m)})
}

// Contents says what a package has.
type Contents struct {
	Messages   bool   // the messages, and the host half
	ServerHalf bool   // SynapseUI
	Server     string // the SDK that it is bound to
}

// Overview returns the file that holds the package comment.
func Overview(m *model.Model, pkg string, has Contents) ([]byte, error) {
	var example *handler
	for _, h := range handlers(m) {
		if h.Request && h.Phase == protocol.Initialize {
			example = &h
		}
	}
	return execute("go/overview.go.tmpl", map[string]any{"Package": pkg, "Apps": m.Constants != nil, "Has": has, "Example": example})
}

func execute(name string, data map[string]any) ([]byte, error) {
	t, err := template.ParseFS(templates.FS, name)
	if err != nil {
		return nil, err
	}
	var b bytes.Buffer
	if err := t.Execute(&b, data); err != nil {
		return nil, err
	}
	source, err := format.Source(b.Bytes())
	if err != nil {
		return nil, fmt.Errorf("synapsegen has a bug: what it made of %s is not Go: %w", name, err)
	}
	return source, nil
}

// A handler is a field of HostHandlers.
type handler struct {
	*model.Message
	Field string
}

// handlers returns one for each message that can reach a host.
func handlers(m *model.Model) []handler {
	var all []handler
	for _, msg := range m.Messages {
		if msg.Direction.Allows(protocol.ViewToHost) || msg.Direction == protocol.SandboxToHost {
			all = append(all, handler{msg, handlerName(m, msg)})
		}
	}
	slices.SortFunc(all, func(x, y handler) int { return strings.Compare(x.Field, y.Field) })
	return all
}

// handlerName drops "Method" from the name of a message's constant, if what is left is free.
func handlerName(m *model.Model, msg *model.Message) string {
	name := strings.TrimPrefix(msg.Const, "Method")
	switch {
	case name == "Handle":
		return "MethodHandle"
	case !token.IsExported(name), slices.ContainsFunc(m.Messages, func(other *model.Message) bool { return other.Const == name }):
		return msg.Const
	}
	return name
}

// IsPing reports whether either side may send the request at any time, with nothing to say.
func (h handler) IsPing() bool {
	return h.Request && h.Direction == protocol.Both && h.Phase == protocol.AnyPhase && !h.ParamsRequired
}

func (h handler) ParamsType() string { return typeName(h.Params) }
func (h handler) ResultType() string { return typeName(h.Result) }

func typeName(t *model.Type) string {
	if t.Name != "" {
		return t.Name
	}
	return spell(t).GoString()
}

func (h handler) Comment() string {
	text := fmt.Sprintf("%s receives %s: see [%s].", h.Field, h.Method, h.Type.Name)
	if h.Request {
		text = fmt.Sprintf("%s answers %s: see [%s].", h.Field, h.Method, h.Type.Name)
	}
	if h.IsPing() {
		text += " If it is nil, Handle gives the empty answer."
	}
	return strings.Join(commentLines(text, deprecation(h.Type.Deprecated)), "\n")
}
