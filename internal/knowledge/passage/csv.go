package passage

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// separators are in the order of preference. Commas come last, since the files that use another separator have decimal
// commas.
var separators = []rune{'\t', ';', '|', ','}

var (
	// separatorLine is how a file tells Excel its separator.
	separatorLine = regexp.MustCompile(`^"?sep=([,;|\t])"?\n`)
	commaNumber   = regexp.MustCompile(`^\D{0,4}\d[\d. ]*(,\d+)+(\.\d+)?\D{0,4}$`)
)

// readCSV reads comma-separated values, whichever character really separates them.
func readCSV(text string, c *cutter) {
	var separator rune
	if match := separatorLine.FindStringSubmatch(text); match != nil {
		separator = firstRune(match[1])
		// The line is blanked and not removed, so that the later lines keep their numbers.
		text = "\n" + text[len(match[0]):]
	} else {
		separator = findSeparator(text)
	}
	top := topRecords(text, separator)
	if len(top) == 0 {
		return
	}

	firstHeader := headerIndex(top)
	lastHeader := firstHeader
	hasDataBelow := firstHeader+2 < len(top)
	if hasDataBelow && completesHeader(top[firstHeader], top[firstHeader+1]) {
		lastHeader++
	}
	var headerRows []tableRow
	for _, row := range top[firstHeader : lastHeader+1] {
		row.text = ""
		headerRows = append(headerRows, row)
	}

	header := top[lastHeader]
	table := newTableWriter(c, captionFromRows(top[:firstHeader]), headerRows, false)
	for row := range records(text, separator) {
		if c.isOverLimit() {
			return
		}
		if row.firstLine <= header.firstLine {
			continue
		}
		// A row with more cells than the header has a separator inside a value, as in 1,500. Its cells are then wrong, so
		// it is kept as the file writes it.
		if row.width() > len(header.cells) {
			row.cells = nil
		} else {
			row.text = ""
		}
		table.write(row)
	}
	table.finish()
}

// completesHeader reports whether the row below a header is its second row. A spreadsheet saves a merged header cell as
// one name followed by empty cells, and the second row names the columns under those.
func completesHeader(header, below tableRow) bool {
	isValue := func(text string) bool { return text != "" && !strings.ContainsFunc(text, unicode.IsLetter) }
	if slices.ContainsFunc(below.cells, isValue) {
		return false
	}
	for column := 1; column < min(len(header.cells), len(below.cells)); column++ {
		if header.cells[column] == "" && below.cells[column] != "" {
			return true
		}
	}
	return false
}

// captionFromRows makes a caption of the rows above the header.
func captionFromRows(rows []tableRow) (title tableRow) {
	if len(rows) == 0 {
		return title
	}
	var lines []string
	for _, row := range rows {
		lines = append(lines, strings.Join(row.cells[:row.width()], " | "))
	}
	return tableRow{text: strings.Join(lines, "\n"), firstLine: rows[0].firstLine, lastLine: rows[len(rows)-1].lastLine}
}

// findSeparator chooses the separator that gives the most rows the same number of cells.
func findSeparator(text string) rune {
	best := separators[0]
	mostRows := 0
	for _, separator := range separators {
		top := topRecords(text, separator)
		if separator == ',' && isColumnOfNumbers(top) {
			continue
		}
		rowsByWidth := map[int]int{}
		for _, row := range top {
			width := len(row.cells)
			if width < 2 {
				continue
			}
			rowsByWidth[width]++
			if rowsByWidth[width] > mostRows {
				best = separator
				mostRows = rowsByWidth[width]
			}
		}
	}
	return best
}

// isColumnOfNumbers is true for a file of one column whose only commas are inside numbers.
func isColumnOfNumbers(rows []tableRow) bool {
	hasSeparatingComma := func(row tableRow) bool { return len(row.cells) > 1 && !commaNumber.MatchString(row.text) }
	return len(rows) > 0 && len(rows[0].cells) == 1 && !slices.ContainsFunc(rows, hasSeparatingComma)
}

func topRecords(text string, separator rune) (top []tableRow) {
	for row := range records(text, separator) {
		top = append(top, row)
		if len(top) == sampledRows {
			break
		}
	}
	return top
}

// records yields the rows that are not empty, each with its cells and its text in the file. A line whose quotes break
// the rules is read by itself, so that it cannot swallow the lines after it.
func records(text string, separator rune) iter.Seq[tableRow] {
	return func(yield func(tableRow) bool) {
		reader := newCSVReader(text, separator)
		readerStart := 0 // Where in text the reader began.
		offset := 0
		lineNumber := int32(1)
		for offset < len(text) {
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			start := len(text) - len(strings.TrimLeft(text[offset:], "\n"))
			end := readerStart + int(reader.InputOffset())
			if err != nil {
				// Take only the broken line, and start a new reader after it.
				line, _, _ := strings.Cut(text[start:], "\n")
				cells = splitLeniently(line, separator)
				end = start + len(line)
				reader = newCSVReader(text[end:], separator)
				readerStart = end
			}
			for i, value := range cells {
				cells[i] = joinLines(strings.Split(withoutDataURLs(value), "\n"))
			}

			row := tableRow{cells: cells, text: strings.TrimRight(text[start:end], "\n")}
			row.firstLine = lineNumber + countNewlines(text[offset:start])
			row.lastLine = row.firstLine + countNewlines(row.text)
			if row.width() > 0 && !yield(row) {
				return
			}
			lineNumber += countNewlines(text[offset:end])
			offset = end
		}
	}
}

func newCSVReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	// This lets a quoted value follow ", ". With tabs it would drop the empty cells.
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// splitLeniently reads a line with a stray quote, as in 5" pipe.
func splitLeniently(line string, separator rune) []string {
	reader := newCSVReader(line, separator)
	if _, err := reader.Read(); errors.Is(err, csv.ErrBareQuote) {
		reader = newCSVReader(line, separator)
		reader.LazyQuotes = true
		if cells, err := reader.Read(); err == nil {
			return cells
		}
	}
	return strings.Split(line, string(separator))
}
