package passage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

const (
	// sampledRows is how many rows at the top of a table are looked at to find its header.
	sampledRows = 50
	// longestLabel bounds a column's name and a row's first cell where they are repeated. Both fit in a lead.
	longestLabel = 190
)

// tableRow has one text for each column.
type tableRow struct {
	cells []string
	// text is set for a row that is kept as the file writes it.
	text        string
	first, last int32
}

func (r tableRow) String() string {
	if r.text != "" || len(r.cells) == 0 {
		return r.text
	}
	var line strings.Builder
	for _, text := range r.cells {
		line.WriteString("| " + strings.ReplaceAll(text, "|", `\|`) + " ")
	}
	return line.String() + "|"
}

// width counts the columns up to the last that is filled.
func (r tableRow) width() int {
	width := len(r.cells)
	for width > 0 && r.cells[width-1] == "" {
		width--
	}
	return width
}

func (r tableRow) isEmpty() bool { return r.text == "" && r.width() == 0 }

// headerIndex finds the header among a table's top rows. Titles and notes above it are narrower than the table.
func headerIndex(top []tableRow) int {
	var widths []int
	for _, row := range top {
		widths = append(widths, row.width())
	}
	sorted := slices.Sorted(slices.Values(widths))
	usualWidth := sorted[len(sorted)/2]
	return max(0, slices.IndexFunc(widths, func(width int) bool { return 3*width > 2*usualWidth }))
}

// joinLines puts the lines of a cell on one line. A space alone would make one number of 10 and 500.
func joinLines(lines []string) string {
	var joined strings.Builder
	for _, line := range lines {
		line = collapseSpaces(line)
		before := joined.String()
		switch {
		case line == "", before == "":
		case unicode.IsLower(firstRune(line)), strings.ContainsAny(before[len(before)-1:], ".,:;!?"):
			joined.WriteString(" ")
		default:
			joined.WriteString("; ")
		}
		joined.WriteString(line)
	}
	return joined.String()
}

// tableWriter writes a table's rows so that each passage says what its columns are.
type tableWriter struct {
	cutter *cutter
	// top is the caption and the header, until they have been written.
	top []tableRow
	// lead is as much of the top as each passage repeats. It is empty if the header is too long for that.
	lead string
	// title is the caption, if that is short enough to repeat.
	title  string
	labels []string
	// isWide is set if the header is too long to repeat.
	isWide bool
}

func newTableWriter(c *cutter, caption tableRow, header []tableRow, headerIsGuess bool) *tableWriter {
	w := &tableWriter{cutter: c, labels: labelsOf(header)}
	w.top = slices.DeleteFunc(append([]tableRow{caption}, header...), tableRow.isEmpty)
	if lengthOf(caption.text) <= longestLabel {
		w.title = caption.text
	}
	if lengthOf(linesOf(w.top)) > longestLead && !caption.isEmpty() {
		c.write(caption.text, caption.first, caption.last)
		w.top = w.top[1:]
	}
	w.lead = linesOf(w.top)
	w.isWide = lengthOf(w.lead) > longestLead
	// Two columns without a marked header are as likely to be names and values, and then the first row labels nothing.
	if headerIsGuess && len(w.labels) <= 2 {
		w.labels = nil
	}
	c.forgetLead()
	return w
}

func linesOf(rows []tableRow) string {
	var lines []string
	for _, row := range rows {
		lines = append(lines, row.String())
	}
	return strings.Join(lines, "\n")
}

// labelsOf names each column by what the header's rows have in it. A title above the header names none.
func labelsOf(header []tableRow) (labels []string) {
	var parts [][]string
	for i, row := range header {
		if isTitle := row.width() <= 1 && i < len(header)-1; isTitle {
			continue
		}
		for column, text := range row.cells {
			if column == len(parts) {
				parts = append(parts, nil)
			}
			if text != "" && !slices.Contains(parts[column], text) {
				parts[column] = append(parts[column], text)
			}
		}
	}
	for _, names := range parts {
		labels = append(labels, shorten(strings.Join(names, " / ")))
	}
	return labels
}

func shorten(text string) string {
	if lengthOf(text) <= longestLabel {
		return text
	}
	return firstPiece(text, longestLabel) + "…"
}

func (w *tableWriter) write(row tableRow) {
	if row.isEmpty() {
		return
	}
	text := row.String()
	// A row without cells cannot be labelled, so its pieces go below the header.
	if w.isWide || (len(row.cells) > 0 && lengthOf(text) > roomUnder(w.lead)) {
		w.writeTop()
		w.writeLabelled(row)
		return
	}
	if len(w.top) > 0 {
		row.first = cmp.Or(w.top[0].first, row.first)
		w.top = nil
	}
	w.cutter.writeUnder(w.lead, text, row.first, row.last)
}

// writeLabelled writes a row that does not fit below the header: each cell on a line of its own after its column's
// name. The row's first cell leads every passage that the row takes.
func (w *tableWriter) writeLabelled(row tableRow) {
	c := w.cutter
	if len(row.cells) == 0 {
		c.write(row.text, row.first, row.last)
		return
	}
	c.gap()
	c.forgetLead()
	lead, isFirst := w.title, true
	for column, text := range row.cells {
		if text == "" {
			continue
		}
		label := w.label(column, len(row.cells))
		line := strings.TrimSpace(label + " " + text)
		isWholeInLead := isFirst && lengthOf(line) <= longestLabel && column < row.width()-1
		switch {
		case isWholeInLead:
		case lengthOf(line) <= roomUnder(lead):
			c.writeUnder(lead, line, row.first, row.last)
		default:
			c.writeUnder(strings.TrimSpace(lead+"\n"+label), text, row.first, row.last)
		}
		if isFirst {
			lead, isFirst = strings.TrimSpace(lead+"\n"+shorten(line)), false
		}
	}
	c.gap()
}

func (w *tableWriter) label(column, columns int) string {
	switch {
	case len(w.labels) == 0, columns == 1 && len(w.labels) > 1:
		return ""
	case column < len(w.labels) && w.labels[column] != "":
		return w.labels[column] + ":"
	}
	return fmt.Sprintf("Column %d:", column+1)
}

func (w *tableWriter) writeTop() {
	for _, row := range w.top {
		w.cutter.write(row.String(), row.first, row.last)
	}
	w.top = nil
}

// end writes the header of a table that had no other rows.
func (w *tableWriter) end() {
	w.writeTop()
	w.cutter.forgetLead()
}
