package passage

import (
	"slices"
	"strings"
	"unicode"
)

// header returns the rows at the top that name the columns. If the file marks none, it guesses.
func (g *grid) header() (rows []tableRow, isGuess bool) {
	top := g.topRows()
	if len(top) == 0 {
		return nil, false
	}
	markedRows := 0
	for markedRows < len(top) && g.rows[markedRows].isMarkedAsHeader() {
		markedRows++
	}
	marked := top[:markedRows]
	guess := headerIndex(top)

	hasSeveralCells := func(row tableRow) bool { return len(row.cells) > 1 }
	marksOnlyTitle := markedRows <= guess && !slices.ContainsFunc(marked, hasSeveralCells)
	marksSomeRows := markedRows > 0 && markedRows < len(top)
	if marksSomeRows && !marksOnlyTitle {
		return marked, false
	}

	isProse := func(text string) bool { return runeCount(text) > maxHeaderCellLength }
	guessIsData := g.rows[guess].isNameValuePair() || slices.ContainsFunc(top[guess].cells, isProse)
	if guessIsData {
		if marksOnlyTitle {
			return marked, false
		}
		return nil, false
	}
	// A header cell that spans into the next row makes that row a part of the header.
	for guess+2 < len(top) && g.spansIntoNextRow(guess) {
		guess++
	}
	return top[:guess+1], true
}

// topRows returns the rows in which to look for the header.
func (g *grid) topRows() (top []tableRow) {
	for i, row := range g.expand() {
		if i == sampledRows {
			break
		}
		top = append(top, row)
	}
	return top
}

func (g *grid) spansIntoNextRow(i int) bool {
	spansRows := slices.ContainsFunc(g.rows[i].cells, func(c cell) bool { return c.extraRows > 0 })
	return spansRows || slices.ContainsFunc(g.rows[i+1].cells, func(c cell) bool { return c.continuesAbove })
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

// isLayoutTable reports whether the table only arranges a page's sections, as in e-mail and on older sites, and holds
// no data.
func (g *grid) isLayoutTable() bool {
	if g.isPresentation {
		return true
	}
	isHeadingOrTable := func(b block) bool { return b.headingLevel != 0 || b.table != nil }
	var hasColumns, holdsSections bool
	rowsOfValues := 0
	for _, row := range g.rows {
		if len(row.cells) > 1 {
			hasColumns = true
		}
		if row.filledCells() > 1 {
			rowsOfValues++
		}
		for _, cell := range row.cells {
			if row.isHeader || cell.isHeader {
				return false
			}
			if !slices.ContainsFunc(cell.blocks, isHeadingOrTable) {
				continue
			}
			if len(g.rows) == 1 || runeCount(flatten(cell.blocks)) > maxLeadLength {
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

// isNameValuePair is true for a row that has a name and then its value, and so names no columns.
func (r gridRow) isNameValuePair() bool {
	return slices.ContainsFunc(r.cells, func(c cell) bool { return c.isHeader }) && !r.cells[len(r.cells)-1].isHeader
}

// isMarkedAsHeader reports whether the file marks the row, or all of its filled cells, as a header. An empty corner may
// be an ordinary cell.
func (r gridRow) isMarkedAsHeader() bool {
	isHeader := func(c cell) bool { return c.isHeader }
	isData := func(c cell) bool { return !c.isHeader && flatten(c.blocks) != "" }
	endsInHeader := len(r.cells) > 0 && isHeader(r.cells[len(r.cells)-1])
	return r.isHeader || (endsInHeader && !slices.ContainsFunc(r.cells, isData))
}
