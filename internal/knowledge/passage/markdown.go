package passage

import (
	"regexp"
	"strings"
)

var (
	hashHeading = regexp.MustCompile(`^ {0,3}(#{1,6})[ \t\x{a0}]+(.*?)(?:[ \t]+#+)?\s*$`)
	underline   = regexp.MustCompile(`^ {0,3}(?:=+|-{2,})[ \t]*$`)
	codeFence   = regexp.MustCompile("^\\s*(?:(```+)[^`]*$|(~~~+))")
	// delimiterRow is the line of dashes below a table's header, which may be in a quotation.
	delimiterRow = regexp.MustCompile(`^[\s>]*\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?)?\s*$`)
	// tableStart leaves out <Table>, which is a component of MDX with its data in attributes.
	tableStart = regexp.MustCompile(`^ {0,3}<(?:table|TABLE)[\s>]`)
	tableTag   = regexp.MustCompile(`(?i)<(/?)table\b`)
)

// markdownReader keeps the source as it is written, and looks only for its headings and tables.
type markdownReader struct {
	cutter *cutter
	rest   string
	// lineNumber is the number of the line that nextLine returned last.
	lineNumber int32
}

func readMarkdown(text string, c *cutter) {
	r := &markdownReader{cutter: c, rest: text}
	afterGap := true
	for r.rest != "" && !c.isOverLimit() {
		line := r.nextLine()
		fence := codeFence.FindStringSubmatch(line)
		heading := hashHeading.FindStringSubmatch(line)
		switch {
		case fence != nil:
			r.readCode(line, fence[1]+fence[2])
		case heading != nil:
			c.writeHeading(len(heading[1]), heading[2], line, r.lineNumber)
			continue
		case afterGap && !isBlank(line) && underline.MatchString(r.peekLine()):
			r.readUnderlinedHeading(line)
			continue
		case strings.Contains(line, "|") && delimiterRow.MatchString(r.peekLine()):
			r.readTable(line)
		case tableStart.MatchString(line):
			r.readHTMLTable(line)
		default:
			c.write(line, r.lineNumber, r.lineNumber)
		}
		afterGap = isBlank(line)
	}
}

func (r *markdownReader) peekLine() string {
	line, _, _ := strings.Cut(r.rest, "\n")
	return line
}

func (r *markdownReader) nextLine() (line string) {
	line, r.rest, _ = strings.Cut(r.rest, "\n")
	r.lineNumber++
	return line
}

func (r *markdownReader) readUnderlinedHeading(title string) {
	number := r.lineNumber
	level := 2
	if strings.Contains(r.nextLine(), "=") {
		level = 1
	}
	r.cutter.writeHeading(level, title, title, number)
}

func (r *markdownReader) readCode(opening, fence string) {
	r.cutter.write(opening, r.lineNumber, r.lineNumber)
	for r.rest != "" {
		line := r.nextLine()
		r.cutter.write(line, r.lineNumber, r.lineNumber)
		trimmed := strings.TrimSpace(line)
		isClosingFence := strings.HasPrefix(trimmed, fence) && strings.Trim(trimmed, fence[:1]) == ""
		if isClosingFence {
			return
		}
	}
}

func (r *markdownReader) readTable(firstLine string) {
	header := r.parseRow(firstLine)
	header.text += "\n" + r.parseRow(r.nextLine()).text
	header.lastLine = r.lineNumber
	table := newTableWriter(r.cutter, tableRow{}, []tableRow{header}, false)
	for strings.Contains(r.peekLine(), "|") && !hashHeading.MatchString(r.peekLine()) {
		table.write(r.parseRow(r.nextLine()))
	}
	table.finish()
}

func (r *markdownReader) parseRow(line string) tableRow {
	const escapedPipe = "\x00" // Decode has refused any text that has this character.
	content := strings.ReplaceAll(line, `\|`, escapedPipe)
	content = strings.TrimSpace(strings.TrimLeft(content, "> \t"))
	content = strings.TrimSuffix(strings.TrimPrefix(content, "|"), "|")
	cells := strings.Split(content, "|")
	for i, text := range cells {
		cells[i] = strings.TrimSpace(strings.ReplaceAll(text, escapedPipe, "|"))
	}
	return tableRow{cells: cells, text: strings.TrimRight(line, " \t"), firstLine: r.lineNumber, lastLine: r.lineNumber}
}

// readHTMLTable reads a table that is written in HTML, as those with merged cells must be.
func (r *markdownReader) readHTMLTable(line string) {
	firstLine := r.lineNumber
	var source strings.Builder
	depth := 0
	for {
		source.WriteString(line + "\n")
		for _, tag := range tableTag.FindAllStringSubmatch(line, -1) {
			isEndTag := tag[1] != ""
			if isEndTag {
				depth--
			} else {
				depth++
			}
		}
		// A heading ends a table that was never closed.
		if depth <= 0 || r.rest == "" || hashHeading.MatchString(r.peekLine()) {
			break
		}
		line = r.nextLine()
	}
	readHTML(source.String(), firstLine, r.cutter)
}
