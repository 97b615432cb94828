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

// separators are in the order of preference. Commas come last, since the files that use another separator have decimal commas.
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
		separator, text = firstRune(match[1]), "\n"+text[len(match[0]):]
	} else {
		separator = findSeparator(text)
	}
	top := topRecords(text, separator)
	if len(top) == 0 {
		return
	}
	first := headerIndex(top)
	last := first
	if first+2 < len(top) && completesHeader(top[first], top[first+1]) {
		last++
	}
	var headerRows []tableRow
	for _, row := range top[first : last+1] {
		row.text = ""
		headerRows = append(headerRows, row)
	}
	header := top[last]
	table := newTableWriter(c, titleOf(top[:first]), headerRows, false)
	for row := range records(text, separator) {
		if c.overflows() {
			return
		}
		if row.first <= header.first {
			continue
		}
		// A row with more cells than the header has a separator inside a value, as in 1,500. Only its own text is sure to be right.
		if row.width() > len(header.cells) {
			row.cells = nil
		} else {
			row.text = ""
		}
		table.write(row)
	}
	table.end()
}

// completesHeader is true for a row of names below the gaps that a header's merged cells leave when they are saved.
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

// titleOf makes a caption of the rows above the header.
func titleOf(rows []tableRow) (title tableRow) {
	if len(rows) == 0 {
		return title
	}
	var lines []string
	for _, row := range rows {
		lines = append(lines, strings.Join(row.cells[:row.width()], " | "))
	}
	return tableRow{text: strings.Join(lines, "\n"), first: rows[0].first, last: rows[len(rows)-1].last}
}

// findSeparator chooses the separator that gives the most rows the same number of cells.
func findSeparator(text string) rune {
	best, mostRows := separators[0], 0
	for _, separator := range separators {
		top := topRecords(text, separator)
		if separator == ',' && isColumnOfNumbers(top) {
			continue
		}
		rowsWith := map[int]int{}
		for _, row := range top {
			if len(row.cells) < 2 {
				continue
			}
			rowsWith[len(row.cells)]++
			if rows := rowsWith[len(row.cells)]; rows > mostRows {
				best, mostRows = separator, rows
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
		if top = append(top, row); len(top) == sampledRows {
			break
		}
	}
	return top
}

// records yields the rows that are not empty, each with its cells and its text in the file. A line whose quotes break
// the rules is read by itself, so that it cannot swallow the lines after it.
func records(text string, separator rune) iter.Seq[tableRow] {
	return func(yield func(tableRow) bool) {
		reader, readerStart := newCSVReader(text, separator), 0
		for offset, line := 0, int32(1); offset < len(text); {
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			start := len(text) - len(strings.TrimLeft(text[offset:], "\n"))
			end := readerStart + int(reader.InputOffset())
			if err != nil {
				firstLine, _, _ := strings.Cut(text[start:], "\n")
				cells, end = splitLeniently(firstLine, separator), start+len(firstLine)
				reader, readerStart = newCSVReader(text[end:], separator), end
			}
			row := tableRow{cells: cells, text: strings.TrimRight(text[start:end], "\n"), first: line + linesIn(text[offset:start])}
			row.last = row.first + linesIn(row.text)
			for i, value := range cells {
				cells[i] = joinLines(strings.Split(withoutDataURLs(value), "\n"))
			}
			if row.width() > 0 && !yield(row) {
				return
			}
			offset, line = end, line+linesIn(text[offset:end])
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
