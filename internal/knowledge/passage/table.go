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
	// maxLabelLength bounds a column's name and a row's first cell where they are repeated. Both fit in a lead.
	maxLabelLength = 190
)

// tableRow has one text for each column.
type tableRow struct {
	cells []string
	// text is set for a row that is kept as the file writes it.
	text                string
	firstLine, lastLine int32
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
	isOverTwoThirds := func(width int) bool { return 3*width > 2*usualWidth }
	return max(0, slices.IndexFunc(widths, isOverTwoThirds))
}

// joinLines puts the lines of a cell on one line. It joins them with semicolons unless a sentence goes on, because a
// space alone would make one number of 10 and 500.
func joinLines(lines []string) string {
	var joined strings.Builder
	for _, line := range lines {
		line = collapseSpaces(line)
		if line == "" {
			continue
		}
		if before := joined.String(); before != "" {
			endsInPunctuation := strings.ContainsAny(before[len(before)-1:], ".,:;!?")
			if endsInPunctuation || unicode.IsLower(firstRune(line)) {
				joined.WriteString(" ")
			} else {
				joined.WriteString("; ")
			}
		}
		joined.WriteString(line)
	}
	return joined.String()
}

// tableWriter writes a table's rows so that each passage says what its columns are.
type tableWriter struct {
	cutter *cutter
	// pendingTop is the caption and the header, until they have been written.
	pendingTop []tableRow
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
	w.pendingTop = slices.DeleteFunc(append([]tableRow{caption}, header...), tableRow.isEmpty)
	if runeCount(caption.text) <= maxLabelLength {
		w.title = caption.text
	}
	if runeCount(joinRows(w.pendingTop)) > maxLeadLength && !caption.isEmpty() {
		c.write(caption.text, caption.firstLine, caption.lastLine)
		w.pendingTop = w.pendingTop[1:]
	}
	w.lead = joinRows(w.pendingTop)
	w.isWide = runeCount(w.lead) > maxLeadLength
	// Two columns without a marked header are as likely to be names and values, and then the first row labels nothing.
	if headerIsGuess && len(w.labels) <= 2 {
		w.labels = nil
	}
	c.resetLead()
	return w
}

func joinRows(rows []tableRow) string {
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
		isTitle := row.width() <= 1 && i < len(header)-1
		if isTitle {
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
	if runeCount(text) <= maxLabelLength {
		return text
	}
	return firstPiece(text, maxLabelLength) + "…"
}

func (w *tableWriter) write(row tableRow) {
	if row.isEmpty() {
		return
	}
	text := row.String()
	// A row without cells cannot be labelled, so it goes below the header in pieces however long it is.
	needsLabels := w.isWide || (len(row.cells) > 0 && runeCount(text) > roomUnder(w.lead))
	if needsLabels {
		w.writeTop()
		w.writeLabelled(row)
		return
	}
	if len(w.pendingTop) > 0 {
		row.firstLine = cmp.Or(w.pendingTop[0].firstLine, row.firstLine)
		w.pendingTop = nil
	}
	w.cutter.writeUnder(w.lead, text, row.firstLine, row.lastLine)
}

// writeLabelled writes a row that does not fit below the header: each cell on a line of its own after its column's
// name. The row's first cell leads every passage that the row takes.
func (w *tableWriter) writeLabelled(row tableRow) {
	c := w.cutter
	if len(row.cells) == 0 {
		c.write(row.text, row.firstLine, row.lastLine)
		return
	}
	c.endParagraph()
	c.resetLead()
	lead := w.title
	isFirst := true
	for column, text := range row.cells {
		if text == "" {
			continue
		}
		label := w.label(column, len(row.cells))
		line := strings.TrimSpace(label + " " + text)
		isWholeInLead := isFirst && runeCount(line) <= maxLabelLength && column < row.width()-1
		switch {
		case isWholeInLead:
			// The cell is written as the lead of the next cell.
		case runeCount(line) <= roomUnder(lead):
			c.writeUnder(lead, line, row.firstLine, row.lastLine)
		default:
			c.writeUnder(strings.TrimSpace(lead+"\n"+label), text, row.firstLine, row.lastLine)
		}
		if isFirst {
			lead = strings.TrimSpace(lead + "\n" + shorten(line))
			isFirst = false
		}
	}
	c.endParagraph()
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
	for _, row := range w.pendingTop {
		w.cutter.write(row.String(), row.firstLine, row.lastLine)
	}
	w.pendingTop = nil
}

// finish writes the header of a table that had no other rows.
func (w *tableWriter) finish() {
	w.writeTop()
	w.cutter.resetLead()
}
