// Package prose writes the doc comments that Go and TypeScript share.
package prose

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/protocol"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// width is where comments wrap.
const width = 96

// Lines splits paragraphs into comment lines. No character that ends a line in either language, or
// hides text, is left inside one.
func Lines(paragraphs ...string) []string {
	var lines []string
	for _, paragraph := range paragraphs {
		text := strings.TrimSpace(strings.Map(plain, strings.ReplaceAll(paragraph, "\r\n", "\n")))
		if text == "" {
			continue
		}
		if lines != nil {
			lines = append(lines, "")
		}
		for line := range strings.SplitSeq(text, "\n") {
			lines = append(lines, wrap(strings.Fields(line))...)
		}
	}
	return lines
}

func plain(r rune) rune {
	switch {
	case r == '\n' || r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029':
		return '\n'
	case unicode.IsControl(r):
		return ' '
	case problem.IsInvisible(r):
		return -1
	}
	return r
}

func wrap(words []string) []string {
	lines := []string{""}
	for _, word := range words {
		switch last := &lines[len(lines)-1]; {
		case *last == "":
			*last = word
		case len(*last)+1+len(word) > width:
			lines = append(lines, word)
		default:
			*last += " " + word
		}
	}
	return lines
}

// Sender says who sends a message, to follow "sent".
func Sender(direction protocol.Direction) string {
	switch direction {
	case protocol.ViewToHost:
		return "by the view"
	case protocol.HostToView:
		return "by the host"
	case protocol.Both:
		return "by either side"
	case protocol.SandboxToHost:
		return "by the sandbox proxy"
	case protocol.HostToSandbox:
		return "to the sandbox proxy"
	}
	return "in a direction that is not known"
}

// Roles returns, for each type that has one, a phrase that says what it is in the protocol.
func Roles(m *model.Model) map[*model.Type]string {
	roles, uses := map[*model.Type]string{}, map[*model.Type]int{}
	for _, msg := range m.Messages {
		roles[msg.Type] = fmt.Sprintf("the %s %s, sent %s", msg.Method, msg.Kind(), Sender(msg.Direction))
		roles[msg.Params], roles[msg.Result] = "the params of "+msg.Method, "the result of "+msg.Method
		uses[msg.Params]++
		uses[msg.Result]++
	}
	for _, t := range m.Types {
		if uses[t] > 1 {
			delete(roles, t)
		}
		if roles[t] == "" && t.Use != "" {
			roles[t] = "used in " + t.Use
		}
	}
	return roles
}
