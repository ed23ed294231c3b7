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
	return drawing.Func(func(c *drawing.Canvas) any {
		record := object{"kind": "record", "fields": drawFields(c, row.cells), "buttons": drawButtons(c, row.buttons)}
		if row.title != nil {
			record["title"] = c.Node(row.title.value)
		}
		return record
	})
}

// Stats shows a few figures side by side, in large type.
func Stats(figures ...Field) Node {
	figures = slices.Clone(figures)
	return drawing.Func(func(c *drawing.Canvas) any { return object{"kind": "stats", "fields": drawFields(c, figures)} })
}

// Stat returns a figure for [Stats].
func Stat(label string, value Node) Field { return Field{label, value} }

func drawFields(c *drawing.Canvas, fields []Field) []object {
	drawn := []object{}
	for _, field := range fields {
		if value := c.Node(field.value); value != nil || field.label != "" {
			drawn = append(drawn, object{"label": field.label, "value": value})
		}
	}
	return drawn
}
