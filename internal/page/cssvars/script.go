package cssvars

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// A scriptReader finds the strings of a script. It reads tokens and builds no tree, so that it serves
// TypeScript too, and positions are those of the user's file.
type scriptReader struct {
	span
	data     []byte       // the text, with room for the lexer's end mark
	literals []span       // those that may hold CSS
	noJSX    map[int]bool // where a "<" turned out to open no element
}

func (s *scan) script(text span) {
	if !text.mayHaveNames() {
		return
	}
	r := &scriptReader{span: text, data: append([]byte(text.text), 0)[:len(text.text)], noJSX: map[int]bool{}}
	r.code(0, false)
	for _, literal := range r.literals {
		s.literal(literal)
	}
}

type scriptToken struct {
	kind       js.TokenType
	start, end int
}

// A literal is a string or a template that is being read.
type literal struct {
	parts  [][2]int // a value stands between each two
	before [2]scriptToken
}

// code reads from an offset to the end, or past the brace that closes an expression of JSX.
func (r *scriptReader) code(at int, inJSX bool) (end int) {
	input := parse.NewInputBytes(r.data)
	lexer := js.NewLexer(input)
	var before [2]scriptToken // the last is the nearest
	var open []literal
	for depth := 0; at < len(r.text); {
		input.Move(at - input.Offset())
		input.Skip()
		kind, _ := lexer.Next()
		t := scriptToken{kind, at, input.Offset()}
		switch kind {
		case js.WhitespaceToken, js.LineTerminatorToken, js.CommentToken, js.CommentLineTerminatorToken:
			at = t.end
			continue
		case js.ErrorToken:
			t.end = at + 1
		case js.DivToken, js.DivEqToken:
			if startsValue(before[1].kind) {
				if kind, _ := lexer.RegExp(); kind == js.RegExpToken {
					t.kind, t.end = kind, input.Offset()
				}
			}
		case js.LtToken:
			if startsValue(before[1].kind) {
				if end, ok := r.tryElement(at); ok {
					t.kind, t.end = js.IdentifierToken, end
				}
			}
		case js.OpenBraceToken:
			depth++
		case js.CloseBraceToken:
			if depth--; inJSX && depth < 0 {
				return t.end
			}
		case js.StringToken, js.TemplateToken:
			r.add(literal{[][2]int{{at + 1, t.end - 1}}, before}, t.end)
		case js.TemplateStartToken:
			open = append(open, literal{[][2]int{{at + 1, t.end - 2}}, before})
		case js.TemplateMiddleToken:
			last := &open[len(open)-1]
			last.parts = append(last.parts, [2]int{at + 1, t.end - 2})
		case js.TemplateEndToken:
			last := open[len(open)-1]
			last.parts, open = append(last.parts, [2]int{at + 1, t.end - 1}), open[:len(open)-1]
			r.add(last, t.end)
		}
		before, at = [2]scriptToken{before[1], t}, t.end
	}
	return len(r.text)
}

// startsValue reports whether a value follows a token, so that "/" or "<" is no operator there.
func startsValue(after js.TokenType) bool {
	switch after {
	case js.CloseParenToken, js.CloseBracketToken, js.IncrToken, js.DecrToken, js.ThisToken, js.NullToken, js.TrueToken, js.FalseToken:
		return false
	case js.ErrorToken, js.TemplateStartToken, js.TemplateMiddleToken: // the first is the start of the code
		return true
	}
	return js.IsPunctuator(after) || js.IsOperator(after) || js.IsReservedWord(after)
}

// notStyles holds the functions and properties whose string is looked up, or is shown to a person.
var notStyles = strings.Fields(`getPropertyValue( removeProperty( supports( includes( startsWith( endsWith( indexOf(
	Error( TypeError( RangeError( log( info( warn( error( debug( alert( title=`)

// add keeps a literal that ends at an offset, with a hole for each value that is joined to it.
func (r *scriptReader) add(l literal, end int) {
	if !slices.ContainsFunc(l.parts, func(part [2]int) bool { return part[0] < part[1] && strings.Contains(r.text[part[0]:part[1]], "--") }) ||
		slices.Contains(notStyles, r.text[l.before[0].start:l.before[0].end]+r.text[l.before[1].start:l.before[1].end]) {
		return
	}
	value := spanBuilder{from: r.span}
	for i, part := range l.parts {
		if i > 0 || l.before[1].kind == js.AddToken {
			value.insert(hole, part[0])
		}
		value.decode(part[0], max(part[0], part[1]), scriptEscape, unescapeScript)
	}
	if strings.HasPrefix(strings.TrimLeft(r.text[end:], " \t\r\n"), "+") {
		value.insert(hole, end)
	}
	r.literals = append(r.literals, value.span())
}
