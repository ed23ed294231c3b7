package ui

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"net/url"
	"reflect"
	"strconv"
	"time"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// Textual is any string type, or a pointer to a string.
type Textual interface{ ~string | *string }

// Numeric is any number type, or a pointer to a plain one.
type Numeric interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64 | json.Number |
		*int | *int8 | *int16 | *int32 | *int64 | *uint | *uint8 | *uint16 | *uint32 | *uint64 | *float32 | *float64
}

// A Timestamp is a [time.Time], a struct that embeds one, or a pointer to either.
type Timestamp interface {
	Add(time.Duration) time.Time
}

// Text shows text as it is, with its line breaks.
func Text[S Textual](text S) Node {
	if s := stringOf(text); s != "" {
		return drawing.Func(func(c *drawing.Canvas) { c.Text("", s) })
	}
	return nil
}

// Number shows a number. An integer keeps every digit, and NaN shows nothing.
func Number[N Numeric](n N) Node { return amount("number", n, "") }

// Percent shows a fraction: 0.25 reads as 25%.
func Percent[N Numeric](fraction N) Node { return amount("percent", fraction, "") }

// Bytes shows a size, in a unit that suits it.
func Bytes[N Numeric](size N) Node { return amount("bytes", size, "") }

// Money shows an amount in whole units, not cents, of a currency of ISO 4217 such as "EUR".
func Money[N Numeric, S Textual](units N, currency S) Node {
	if code := stringOf(currency); code != "" {
		return amount("money", units, code)
	}
	return Number(units)
}

// Duration shows a length of time, in units that suit it.
func Duration(d time.Duration) Node { return amount("duration", d.Seconds(), "") }

// Time shows a moment in the user's zone. The zero time shows nothing.
func Time(t Timestamp) Node { return moment("time", timeOf(t).UTC(), time.RFC3339Nano) }

// Date shows the day that t has in its own zone, wherever the user is. The zero time shows nothing.
func Date(t Timestamp) Node { return moment("date", timeOf(t), time.DateOnly) }

// Badge shows a short state, such as "open".
func Badge[S Textual](text S, tone Tone) Node { return toned("badge", stringOf(text), tone) }

// Link shows text that opens an http or https address. With any other address it is only text.
// Without text, it shows the address.
func Link[S, A Textual](text S, address A) Node {
	href := stringOf(address)
	label := cmp.Or(stringOf(text), href)
	if u, err := url.Parse(href); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return Text(label)
	}
	return nodeOf("link", func(c *drawing.Canvas) {
		c.Text("text", label)
		c.Text("url", href)
	})
}

// List shows a few values side by side, as in List(issue.Labels, Text). It skips nil items.
func List[T any](items []T, draw func(T) Node) Node {
	nodes := make([]Node, 0, len(items))
	for _, item := range items {
		if isNil(item) {
			continue
		}
		if node := draw(item); node != nil {
			nodes = append(nodes, node)
		}
	}
	if len(nodes) == 0 {
		return nil
	}
	return nodeOf("list", func(c *drawing.Canvas) { drawing.Nodes(c, "items", nodes) })
}

func stringOf[S Textual](text S) string {
	if value := reflect.Indirect(reflect.ValueOf(text)); value.IsValid() {
		return value.String()
	}
	return ""
}

func toned(kind, text string, tone Tone) Node {
	if text == "" {
		return nil
	}
	return nodeOf(kind, func(c *drawing.Canvas) {
		c.Text("text", text)
		if name, isKnown := toneNames[tone]; isKnown {
			c.Text("tone", name)
		}
	})
}

func timeOf(t Timestamp) time.Time {
	if isNil(t) {
		return time.Time{}
	}
	return t.Add(0)
}

func moment(kind string, t time.Time, layout string) Node {
	switch {
	case t.IsZero():
		return nil
	case t.Year() < 0 || t.Year() > 9999: // RFC 3339 has no such year
		return Text(t.Format(layout))
	}
	return nodeOf(kind, func(c *drawing.Canvas) { c.Text("value", t.Format(layout)) })
}

func amount[N Numeric](kind string, n N, currency string) Node {
	literal := literalOf(n)
	f, err := strconv.ParseFloat(literal, 64)
	if math.IsNaN(f) || errors.Is(err, strconv.ErrSyntax) {
		return nil
	}
	return nodeOf(kind, func(c *drawing.Canvas) {
		switch {
		case math.IsInf(f, 1):
			c.Text("value", "Infinity")
		case math.IsInf(f, -1):
			c.Text("value", "-Infinity")
		case math.Abs(f) >= 1<<53 && isInteger(literal): // a browser would round it
			c.Text("value", literal)
		case f == 0: // and never -0
			c.Raw("value", []byte("0"))
		default:
			c.Raw("value", strconv.AppendFloat(make([]byte, 0, 32), f, 'f', -1, 64))
		}
		if currency != "" {
			c.Text("currency", currency)
		}
	})
}

// literalOf returns a number as text, which is empty if there is none.
func literalOf[N Numeric](n N) string {
	switch value := reflect.Indirect(reflect.ValueOf(n)); {
	case value.CanInt():
		return strconv.FormatInt(value.Int(), 10)
	case value.CanUint():
		return strconv.FormatUint(value.Uint(), 10)
	case value.CanFloat():
		return strconv.FormatFloat(value.Float(), 'e', -1, value.Type().Bits())
	case value.IsValid():
		return value.String()
	}
	return ""
}
