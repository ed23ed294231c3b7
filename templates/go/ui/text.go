package ui

import (
	"encoding/base64"
	"mime"
	"strings"
	"time"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// Code shows text in monospace, with its lines and columns, in a box that scrolls.
func Code[S Textual](text S) Node { return toned("code", stringOf(text), Plain) }

// Diff shows a unified diff, as git diff or diff -u prints it, with a fold for each file. Any other text still shows whole.
func Diff[S Textual](patch S) Node { return toned("diff", stringOf(patch), Plain) }

// A LogLine is one entry of a [Log].
type LogLine struct {
	Time  time.Time // optional
	Level string    // optional; the usual names of errors and warnings are marked, in any case
	Text  string
}

// Log shows items as lines that the user can filter, in their order. It calls describe for each item that is not nil.
func Log[T any](items []T, describe func(T) LogLine) Node {
	lines := make([]LogLine, 0, len(items))
	for _, item := range items {
		if !isNil(item) {
			lines = append(lines, describe(item))
		}
	}
	return nodeOf("log", func(c *drawing.Canvas) {
		c.Array("lines", func() {
			for i := 0; i < len(lines) && c.Err() == nil; i++ {
				lines[i].draw(c)
			}
		})
	})
}

func (l LogLine) draw(c *drawing.Canvas) {
	c.Object("", func() {
		if !l.Time.IsZero() {
			c.Text("time", l.Time.UTC().Format(time.RFC3339Nano))
		}
		if l.Level != "" {
			c.Text("level", l.Level)
		}
		c.Text("text", l.Text)
	})
}

// Image shows a picture from its bytes and their type, such as "image/png". alt says what it shows, to those who
// cannot see it. With no bytes it shows nothing.
func Image(data []byte, mimeType, alt string) Node {
	if len(data) == 0 {
		return nil
	}
	mediaType, _, _ := mime.ParseMediaType(mimeType)
	if !strings.HasPrefix(mediaType, "image/") {
		return drawing.Func(func(c *drawing.Canvas) {
			c.Fault(drawing.BadDrawing, "ui.Image cannot show the type %q. Give it that of an image, such as image/png.", mimeType)
		})
	}
	address := "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data)
	return nodeOf("image", func(c *drawing.Canvas) {
		c.Text("url", address)
		c.Text("text", alt)
	})
}
