package passage

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

const (
	// maxColumnSpan is HTML's own limit.
	maxColumnSpan = 1000
	// maxHeaderCellLength tells a header from a first row of prose, in a table that marks no header.
	maxHeaderCellLength = 100
	// maxLayoutRows is how many rows with text side by side a page's layout has at most: its head, body and foot.
	maxLayoutRows = 3
)

// grid is a table of an HTML or Word file as the file gives it: with merged cells, and with blocks inside its cells.
type grid struct {
	// caption has the blocks that are in no cell.
	caption []block
	rows    []gridRow
	inCell  bool
	// isPresentation is set when the file says that the table only arranges the page.
	isPresentation bool
	// group counts the groups of rows, such as tbody. No cell reaches from one group into the next.
	group int
}

type gridRow struct {
	cells    []cell
	isHeader bool
	group    int
}

type cell struct {
	blocks []block
	// extraColumns and extraRows count the columns and rows that the cell covers beyond its own.
	extraColumns, extraRows int
	isHeader                bool
	// A Word file has a cell of its own for each further part of a merged cell.
	continuesAbove, continuesLeft bool
}

func (g *grid) openRow() *gridRow {
	g.rows = append(g.rows, gridRow{group: g.group})
	g.inCell = false
	return g.lastRow()
}

func (g *grid) lastRow() *gridRow {
	if len(g.rows) == 0 {
		return g.openRow()
	}
	return &g.rows[len(g.rows)-1]
}

func (g *grid) dropLastRow() {
	g.rows = g.rows[:max(len(g.rows)-1, 0)]
	g.inCell = false
}

func (g *grid) openCell(c cell) {
	row := g.lastRow()
	row.cells = append(row.cells, c)
	g.inCell = true
}

// currentCell is nil between cells.
func (g *grid) currentCell() *cell {
	if !g.inCell {
		return nil
	}
	cells := g.lastRow().cells
	return &cells[len(cells)-1]
}

func (g *grid) closeCell() { g.inCell = false }

func (g *grid) add(b block) {
	if c := g.currentCell(); c != nil {
		c.blocks = append(c.blocks, b)
		return
	}
	g.caption = append(g.caption, b)
}

// write gives the cutter the table's rows or, if the table only arranges a page, what its cells hold.
func (g *grid) write(c *cutter) {
	if g.isLayoutTable() {
		g.writeContents(c)
		return
	}
	header, isGuess := g.header()
	table := newTableWriter(c, g.captionRow(), header, isGuess)
	for i, row := range g.expand() {
		if c.isOverLimit() {
			return
		}
		if i < len(header) {
			continue
		}
		if g.beginsAnotherTable(i, row, header) {
			table.finish()
			table = newTableWriter(c, g.captionRow(), []tableRow{row}, false)
			continue
		}
		table.write(row)
	}
	table.finish()
}

func (g *grid) writeContents(c *cutter) {
	for _, b := range g.caption {
		c.writeBlock(b)
	}
	for _, row := range g.rows {
		for _, cell := range row.cells {
			for _, b := range cell.blocks {
				c.writeBlock(b)
			}
		}
	}
}

func (g *grid) captionRow() tableRow {
	row := tableRow{text: flatten(g.caption)}
	row.coverLinesOf(g.caption)
	return row
}

// column is what the row above had in one column.
type column struct {
	text string
	// remainingRows counts the rows that the same cell has yet to cover.
	remainingRows int
}

// expand yields each row with one text for each column. A merged cell's text is in every place that the cell covers.
func (g *grid) expand() iter.Seq2[int, tableRow] {
	return func(yield func(int, tableRow) bool) {
		var above []column
		for i, source := range g.rows {
			if i > 0 && source.group != g.rows[i-1].group {
				above = nil
			}
			above = source.assignColumns(above)
			var row tableRow
			for _, c := range above {
				row.cells = append(row.cells, c.text)
			}
			for _, c := range source.cells {
				row.coverLinesOf(c.blocks)
			}
			// A single cell across the table is a title or a note, so its text is not repeated.
			isSingleCell := len(source.cells) == 1 && len(row.cells) == source.cells[0].extraColumns+1
			if isSingleCell {
				row.cells = row.cells[:1]
			}
			if !yield(i, row) {
				return
			}
		}
	}
}

// assignColumns puts a row's cells in their columns, around the cells that reach down from above.
func (r gridRow) assignColumns(above []column) (columns []column) {
	isCovered := func(c column) bool { return c.remainingRows > 0 }
	carryDown := func() {
		c := above[len(columns)]
		columns = append(columns, column{text: c.text, remainingRows: c.remainingRows - 1})
	}
	for _, c := range r.cells {
		for len(columns) < len(above) && isCovered(above[len(columns)]) {
			carryDown()
		}
		text := flatten(c.blocks)
		if c.continuesAbove && len(columns) < len(above) {
			text = cmp.Or(text, above[len(columns)].text)
		}
		if c.continuesLeft && len(columns) > 0 {
			text = cmp.Or(text, columns[len(columns)-1].text)
		}
		for range c.extraColumns + 1 {
			columns = append(columns, column{text: text, remainingRows: c.extraRows})
		}
	}
	for len(above) > 0 && !isCovered(above[len(above)-1]) {
		above = above[:len(above)-1]
	}
	for len(columns) < len(above) {
		if isCovered(above[len(columns)]) {
			carryDown()
		} else {
			columns = append(columns, column{})
		}
	}
	return columns
}

// coverLinesOf extends the row's range of lines to include those of the blocks.
func (r *tableRow) coverLinesOf(blocks []block) {
	for _, b := range blocks {
		r.firstLine = cmp.Or(r.firstLine, b.firstLine)
		r.lastLine = max(r.lastLine, b.lastLine)
	}
}

// lines are the first and the last line of the file that the table's text stands on.
func (g *grid) lines() (first, last int32) {
	var all tableRow
	all.coverLinesOf(g.caption)
	for _, row := range g.rows {
		for _, c := range row.cells {
			all.coverLinesOf(c.blocks)
		}
	}
	return all.firstLine, all.lastLine
}

// oneLine writes a table for the cell of another table: in brackets, with semicolons between its rows.
func (g *grid) oneLine() string {
	rows := []string{flatten(g.caption)}
	for _, row := range g.expand() {
		if !row.isEmpty() {
			rows = append(rows, strings.Join(row.cells, " | "))
		}
	}
	rows = slices.DeleteFunc(rows, isBlank)
	if len(rows) == 0 {
		return ""
	}
	return "[" + strings.Join(rows, "; ") + "]"
}

// flatten writes blocks on one line.
func flatten(blocks []block) string {
	lines := make([]string, len(blocks))
	for i, b := range blocks {
		lines[i] = b.text
	}
	return joinLines(lines)
}
