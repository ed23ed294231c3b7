package ui

import (
	"slices"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// A Row describes one item of a [Table], or a [Record].
type Row struct {
	title    Field
	hasTitle bool
	cells    []Field
	open     Call
	buttons  []button
}

// Title names the row. It comes first and always shows, and the row's buttons are known by it.
// In a table that has no titles, the first column serves.
func (r *Row) Title(label string, value Node) { r.title, r.hasTitle = Field{label, value}, true }

// Cell adds a value to the column with this label, so a row may leave out any cell.
// Where there is no room for all columns, the last give way first.
func (r *Row) Cell(label string, value Node) { r.cells = append(r.cells, Field{label, value}) }

// Open makes the title show the result of a read-only tool, in that tool's own view. A record ignores it.
func (r *Row) Open(call Call) { r.open = call }

// Button adds a [Button] to the row.
func (r *Row) Button(label string, call Call) { r.buttons = append(r.buttons, button{label, call}) }

// A TableNode is the node that [Table] returns.
type TableNode struct {
	rows []Row
	more Call
}

// Table shows items as rows that the user can sort and filter. It calls describe for each item that is not nil.
func Table[T any](items []T, describe func(row *Row, item T)) *TableNode {
	rows := make([]Row, 0, len(items))
	width := 0
	for _, item := range items {
		if !isNil(item) {
			rows = append(rows, Row{cells: make([]Field, 0, width)})
			row := &rows[len(rows)-1]
			describe(row, item)
			width = len(row.cells)
		}
	}
	return &TableNode{rows: rows}
}

// More returns a copy of the table with a button that adds the next rows. The call's tool must be read-only,
// and its view must draw a table too.
func (t *TableNode) More(next Call) *TableNode {
	if t == nil {
		return nil
	}
	return &TableNode{t.rows, next}
}

// Draw makes the table a [Node].
func (t *TableNode) Draw(c *drawing.Canvas) {
	if t == nil {
		return
	}
	labels, columns := columnsOf(t.rows)
	cells := make([]Node, len(labels))
	c.Object("", func() {
		c.Text("kind", "table")
		c.Value("columns", labels)
		c.Array("rows", func() {
			for i := 0; i < len(t.rows) && c.Err() == nil; i++ {
				t.rows[i].draw(c, columns[i], cells)
			}
		})
		t.more.drawRead(c, "more")
	})
}

// draw writes a row whose cells go in these columns. cells is room for one node in each of the table's columns.
func (r *Row) draw(c *drawing.Canvas, columns []*column, cells []Node) {
	clear(cells)
	if r.hasTitle {
		cells[0] = r.title.value
	}
	for i, cell := range r.cells {
		cells[columns[i].index] = cell.value
	}
	c.Object("", func() {
		c.Array("cells", func() {
			for _, cell := range cells {
				c.Node("", cell)
			}
		})
		r.open.drawRead(c, "open")
		drawButtons(c, r.buttons)
	})
}

type column struct {
	label    string
	after    []*column // those that come just before it in some row
	isPlaced bool
	index    int
}

// columnsOf returns a table's labels, in an order that agrees with that of every row, and the column of each cell.
func columnsOf(rows []Row) (labels []string, ofCells [][]*column) {
	var all []*column
	byLabel := map[string][]*column{}
	labels, ofCells = []string{}, make([][]*column, len(rows))
	for i, row := range rows {
		if row.hasTitle && len(labels) == 0 {
			labels = append(labels, row.title.label)
		}
		if i > 0 && slices.EqualFunc(row.cells, ofCells[i-1], func(cell Field, c *column) bool { return cell.label == c.label }) {
			ofCells[i] = ofCells[i-1]
			continue
		}
		used := make([]*column, 0, len(row.cells))
		for j, cell := range row.cells {
			// A label that a row repeats has a column for each use.
			free := slices.IndexFunc(byLabel[cell.label], func(c *column) bool { return !slices.Contains(used, c) })
			if free < 0 {
				free, all = len(byLabel[cell.label]), append(all, &column{label: cell.label})
				byLabel[cell.label] = append(byLabel[cell.label], all[len(all)-1])
			}
			c := byLabel[cell.label][free]
			if j > 0 && !slices.Contains(c.after, used[j-1]) {
				c.after = append(c.after, used[j-1])
			}
			used = append(used, c)
		}
		ofCells[i] = used
	}
	var place func(columns []*column)
	place = func(columns []*column) {
		for _, c := range columns {
			if !c.isPlaced {
				c.isPlaced = true
				place(c.after)
				c.index, labels = len(labels), append(labels, c.label)
			}
		}
	}
	place(all)
	return labels, ofCells
}
