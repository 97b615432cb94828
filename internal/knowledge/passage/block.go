package passage

import "strings"

// block is a line, a heading or a table. A block with neither text nor table is a gap between paragraphs.
type block struct {
	// text is also set for a table that is inside another table.
	text                string
	table               *grid
	firstLine, lastLine int32
	// headingLevel is a heading's, from 1 to 6.
	headingLevel int
}

// layout is what the readers of HTML and Word files write to. It builds lines from styled text, and keeps each table
// until it is complete.
type layout struct {
	// emit gets each block that is outside any table.
	emit func(block)
	// tables are those that are open, the outermost first.
	tables []*grid

	line                styledText
	hasText             bool
	firstLine, lastLine int32
	// marker is the number or bullet of a list item, which waits for the item's first line.
	marker string
}

// addText adds to the open line. The text stands on the file's lines first to last.
func (l *layout) addText(text string, s style, first, last int32) {
	l.line.add(text, s)
	if isBlank(text) {
		return
	}
	if !l.hasText {
		l.firstLine = first
	}
	l.hasText = true
	l.lastLine = last
}

// endLine ends the open line, which is a heading unless level is 0.
func (l *layout) endLine(level int, keepSpaces bool) {
	if l.hasText {
		text := strings.Trim(l.line.String(), "\n")
		if !keepSpaces {
			text = collapseSpaces(text)
		}
		l.add(block{text: l.marker + text, firstLine: l.firstLine, lastLine: l.lastLine, headingLevel: level})
		l.marker = ""
	}
	l.line = styledText{}
	l.hasText = false
}

func (l *layout) addGap() { l.add(block{}) }

func (l *layout) add(b block) {
	if table := l.table(); table != nil {
		table.add(b)
		return
	}
	l.emit(b)
}

// table is the innermost open table, or nil.
func (l *layout) table() *grid {
	if len(l.tables) == 0 {
		return nil
	}
	return l.tables[len(l.tables)-1]
}

func (l *layout) openTable(table *grid) { l.tables = append(l.tables, table) }

func (l *layout) closeTable() {
	table := l.table()
	l.tables = l.tables[:len(l.tables)-1]
	b := block{table: table}
	b.firstLine, b.lastLine = table.lines()
	isNested := l.table() != nil
	if isNested {
		b.text = table.oneLine()
	}
	l.add(b)
}

func (c *cutter) writeBlock(b block) {
	switch {
	case b.table != nil:
		b.table.write(c)
	case b.headingLevel != 0:
		c.writeHeading(b.headingLevel, b.text, b.text, b.firstLine)
	default:
		c.write(b.text, b.firstLine, b.lastLine)
	}
}
