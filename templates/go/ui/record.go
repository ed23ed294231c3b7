package ui

import (
	"slices"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// A Field is a value with a label. Make one with [Stat].
type Field struct {
	label string
	value Node
}

// Record shows one item as a card, unless it is nil. The function that describes the rows of a [Table] will do.
func Record[T any](item T, describe func(row *Row, item T)) Node {
	if isNil(item) {
		return nil
	}
	var row Row
	describe(&row, item)
	return nodeOf("record", func(c *drawing.Canvas) {
		if row.title.value != nil {
			c.Node("title", row.title.value)
		}
		drawFields(c, row.cells)
		drawButtons(c, row.buttons)
	})
}

// Stats shows a few figures side by side, in large type.
func Stats(figures ...Field) Node {
	figures = slices.Clone(figures)
	return nodeOf("stats", func(c *drawing.Canvas) { drawFields(c, figures) })
}

// Stat returns a figure for [Stats].
func Stat(label string, value Node) Field { return Field{label, value} }

func drawFields(c *drawing.Canvas, fields []Field) {
	c.Array("fields", func() {
		for _, field := range fields {
			if field.label != "" || field.value != nil {
				c.Object("", func() {
					c.Text("label", field.label)
					c.Node("value", field.value)
				})
			}
		}
	})
}
