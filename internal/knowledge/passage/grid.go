package passage

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"
)

const (
	// maxColumnSpan is HTML's own limit.
	maxColumnSpan = 1000
	// longestHeaderCell tells a header from a first row of prose, in a table that marks no header.
	longestHeaderCell = 100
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
	// moreColumns and moreRows count those that the cell covers beyond its own.
	moreColumns, moreRows int
	isHeader              bool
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

// openedCell is nil between cells.
func (g *grid) openedCell() *cell {
	if !g.inCell {
		return nil
	}
	cells := g.lastRow().cells
	return &cells[len(cells)-1]
}

func (g *grid) closeCell() { g.inCell = false }

func (g *grid) add(b block) {
	if c := g.openedCell(); c != nil {
		c.blocks = append(c.blocks, b)
		return
	}
	g.caption = append(g.caption, b)
}

// write gives the cutter the table's rows or, if the table only arranges a page, what its cells hold.
func (g *grid) write(c *cutter) {
	if g.arrangesPage() {
		g.writeContents(c)
		return
	}
	header, isGuess := g.header()
	table := newTableWriter(c, g.captionRow(), header, isGuess)
	for i, row := range g.expand() {
		switch {
		case c.overflows():
			return
		case i < len(header):
		case g.beginsAnotherTable(i, row, header):
			table.end()
			table = newTableWriter(c, g.captionRow(), []tableRow{row}, false)
		default:
			table.write(row)
		}
	}
	table.end()
}

// beginsAnotherTable is true for a header row in the middle. A row of totals is often marked as one too, so a row with
// digits must begin as the first header does.
func (g *grid) beginsAnotherTable(i int, row tableRow, firstHeader []tableRow) bool {
	isAboveData := i+1 < len(g.rows) && !g.rows[i+1].isMarkedAsHeader()
	if len(row.cells) < 2 || !g.rows[i].isMarkedAsHeader() || !isAboveData {
		return false
	}
	beginsAlike := func(header tableRow) bool {
		return header.width() > 0 && row.cells[0] != "" && header.cells[0] == row.cells[0]
	}
	return !strings.ContainsFunc(row.String(), unicode.IsDigit) || slices.ContainsFunc(firstHeader, beginsAlike)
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

// arrangesPage tells a table that holds a page's sections, as mail and older sites have, from a table of data.
func (g *grid) arrangesPage() bool {
	if g.isPresentation {
		return true
	}
	hasColumns, holdsSections := false, false
	rowsOfValues := 0
	for _, row := range g.rows {
		hasColumns = hasColumns || len(row.cells) > 1
		if row.filledCells() > 1 {
			rowsOfValues++
		}
		for _, cell := range row.cells {
			if row.isHeader || cell.isHeader {
				return false
			}
			hasStructure := slices.ContainsFunc(cell.blocks, func(b block) bool { return b.level != 0 || b.table != nil })
			if hasStructure && (len(g.rows) == 1 || lengthOf(flatten(cell.blocks)) > longestLead) {
				holdsSections = true
			}
		}
	}
	return !hasColumns || (holdsSections && rowsOfValues <= maxLayoutRows)
}

func (r gridRow) filledCells() (count int) {
	for _, c := range r.cells {
		if slices.ContainsFunc(c.blocks, func(b block) bool { return b.text != "" }) {
			count++
		}
	}
	return count
}

// namesItself is true for a row that has a name and then its value, and so names no columns.
func (r gridRow) namesItself() bool {
	return slices.ContainsFunc(r.cells, func(c cell) bool { return c.isHeader }) && !r.cells[len(r.cells)-1].isHeader
}

// isMarkedAsHeader allows a header row an empty corner that is an ordinary cell.
func (r gridRow) isMarkedAsHeader() bool {
	isHeader := func(c cell) bool { return c.isHeader }
	isData := func(c cell) bool { return !c.isHeader && flatten(c.blocks) != "" }
	endsInHeader := len(r.cells) > 0 && isHeader(r.cells[len(r.cells)-1])
	return r.isHeader || (endsInHeader && !slices.ContainsFunc(r.cells, isData))
}

// header is the rows at the top that name the columns. Where the file marks none, they are a guess.
func (g *grid) header() (rows []tableRow, isGuess bool) {
	var top []tableRow
	for i, row := range g.expand() {
		if i == sampledRows {
			break
		}
		top = append(top, row)
	}
	marked := 0
	for marked < len(top) && g.rows[marked].isMarkedAsHeader() {
		marked++
	}
	if len(top) == 0 {
		return nil, false
	}
	last := headerIndex(top)
	marksOnlyTitle := marked <= last && !slices.ContainsFunc(top[:marked], func(row tableRow) bool { return len(row.cells) > 1 })
	if marked > 0 && marked < len(top) && !marksOnlyTitle {
		return top[:marked], false
	}
	isProse := slices.ContainsFunc(top[last].cells, func(text string) bool { return lengthOf(text) > longestHeaderCell })
	if g.rows[last].namesItself() || isProse {
		if marksOnlyTitle {
			return top[:marked], false
		}
		return nil, false
	}
	// A header cell that reaches down into the next row makes that row a part of the header.
	for last+2 < len(top) && g.reachesDown(last) {
		last++
	}
	return top[:last+1], true
}

func (g *grid) reachesDown(i int) bool {
	spansRows := slices.ContainsFunc(g.rows[i].cells, func(c cell) bool { return c.moreRows > 0 })
	return spansRows || slices.ContainsFunc(g.rows[i+1].cells, func(c cell) bool { return c.continuesAbove })
}

func (g *grid) captionRow() tableRow {
	row := tableRow{text: flatten(g.caption)}
	row.include(g.caption)
	return row
}

// column is what the row above had in one column.
type column struct {
	text string
	// moreRows counts the rows that the same cell has yet to cover.
	moreRows int
}

// expand yields each row with one text for each column. A merged cell's text is in every place that the cell covers.
func (g *grid) expand() iter.Seq2[int, tableRow] {
	return func(yield func(int, tableRow) bool) {
		var above []column
		for i, source := range g.rows {
			if i > 0 && source.group != g.rows[i-1].group {
				above = nil
			}
			above = source.place(above)
			var row tableRow
			for _, c := range above {
				row.cells = append(row.cells, c.text)
			}
			for _, c := range source.cells {
				row.include(c.blocks)
			}
			// One cell across the table is a title or a note, and is said once.
			if len(source.cells) == 1 && len(row.cells) == source.cells[0].moreColumns+1 {
				row.cells = row.cells[:1]
			}
			if !yield(i, row) {
				return
			}
		}
	}
}

// place puts a row's cells in their columns, around the cells that reach down from above.
func (r gridRow) place(above []column) (columns []column) {
	isCovered := func(c column) bool { return c.moreRows > 0 }
	carryDown := func() {
		c := above[len(columns)]
		columns = append(columns, column{c.text, c.moreRows - 1})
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
		for range c.moreColumns + 1 {
			columns = append(columns, column{text, c.moreRows})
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

// include widens the lines that a row stands on to those of some blocks.
func (r *tableRow) include(blocks []block) {
	for _, b := range blocks {
		r.first = cmp.Or(r.first, b.first)
		r.last = max(r.last, b.last)
	}
}

// lines are the first and the last line of the file that the table's text stands on.
func (g *grid) lines() (first, last int32) {
	var all tableRow
	all.include(g.caption)
	for _, row := range g.rows {
		for _, c := range row.cells {
			all.include(c.blocks)
		}
	}
	return all.first, all.last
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
