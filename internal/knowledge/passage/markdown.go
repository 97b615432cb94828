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
	// number is that of the line that was taken last.
	number int32
}

func readMarkdown(text string, c *cutter) {
	r := &markdownReader{cutter: c, rest: text}
	for afterGap := true; r.rest != "" && !c.overflows(); {
		line := r.take()
		fence := codeFence.FindStringSubmatch(line)
		heading := hashHeading.FindStringSubmatch(line)
		switch {
		case fence != nil:
			r.readCode(line, fence[1]+fence[2])
		case heading != nil:
			c.head(len(heading[1]), heading[2], line, r.number)
			continue
		case afterGap && !isBlank(line) && underline.MatchString(r.peek()):
			r.readUnderlinedHeading(line)
			continue
		case strings.Contains(line, "|") && delimiterRow.MatchString(r.peek()):
			r.readTable(line)
		case tableStart.MatchString(line):
			r.readHTMLTable(line)
		default:
			c.write(line, r.number, r.number)
		}
		afterGap = isBlank(line)
	}
}

func (r *markdownReader) peek() string {
	line, _, _ := strings.Cut(r.rest, "\n")
	return line
}

func (r *markdownReader) take() (line string) {
	line, r.rest, _ = strings.Cut(r.rest, "\n")
	r.number++
	return line
}

func (r *markdownReader) readUnderlinedHeading(title string) {
	number, level := r.number, 2
	if strings.Contains(r.take(), "=") {
		level = 1
	}
	r.cutter.head(level, title, title, number)
}

func (r *markdownReader) readCode(opening, fence string) {
	r.cutter.write(opening, r.number, r.number)
	for r.rest != "" {
		line := r.take()
		r.cutter.write(line, r.number, r.number)
		if bare := strings.TrimSpace(line); strings.HasPrefix(bare, fence) && strings.Trim(bare, fence[:1]) == "" {
			return
		}
	}
}

func (r *markdownReader) readTable(firstLine string) {
	header := r.row(firstLine)
	header.text += "\n" + r.row(r.take()).text
	header.last = r.number
	table := newTableWriter(r.cutter, tableRow{}, []tableRow{header}, false)
	for strings.Contains(r.peek(), "|") && !hashHeading.MatchString(r.peek()) {
		table.write(r.row(r.take()))
	}
	table.end()
}

func (r *markdownReader) row(line string) tableRow {
	const escapedPipe = "\x00" // Decode has refused any text that has this character.
	bare := strings.TrimSpace(strings.TrimLeft(strings.ReplaceAll(line, `\|`, escapedPipe), "> \t"))
	cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(bare, "|"), "|"), "|")
	for i, text := range cells {
		cells[i] = strings.TrimSpace(strings.ReplaceAll(text, escapedPipe, "|"))
	}
	return tableRow{cells: cells, text: strings.TrimRight(line, " \t"), first: r.number, last: r.number}
}

// readHTMLTable reads a table that is written in HTML, as those with merged cells must be.
func (r *markdownReader) readHTMLTable(line string) {
	first := r.number
	var source strings.Builder
	for depth := 0; ; line = r.take() {
		source.WriteString(line + "\n")
		for _, tag := range tableTag.FindAllStringSubmatch(line, -1) {
			if isEndTag := tag[1] != ""; isEndTag {
				depth--
			} else {
				depth++
			}
		}
		// A heading ends a table that was never closed.
		if depth <= 0 || r.rest == "" || hashHeading.MatchString(r.peek()) {
			break
		}
	}
	readHTML(source.String(), first, r.cutter)
}
