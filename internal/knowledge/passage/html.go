package passage

import (
	"cmp"
	"math"
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

// htmlReader goes through a page's tokens. A tokenizer, unlike a parser, can tell on which line it is, and needs no
// memory for a tree of the page.
type htmlReader struct {
	layout
	open       elementStack
	sheet      styleSheet
	itemCounts itemCounts
	// source is the rest of the page from the current token on, and lineNumber is where that token begins.
	source     string
	lineNumber int32
	// An item is an inline element whose text is a unit, such as a link. These say what has happened since the last text.
	//
	// afterItem is set when an item has closed.
	afterItem bool
	// betweenItems is set when an item has closed and another has opened.
	betweenItems bool
	// atItemEdge is set when an item has opened or closed.
	atItemEdge bool
}

// readHTML reads a page, or a part of one that begins on firstLine of its file.
func readHTML(source string, firstLine int32, c *cutter) {
	r := &htmlReader{
		layout:     layout{emit: c.writeBlock},
		sheet:      styleSheet{},
		itemCounts: itemCounts{},
		source:     source,
		lineNumber: firstLine,
	}
	tokens := html.NewTokenizer(strings.NewReader(source))
	for kind := tokens.Next(); kind != html.ErrorToken && !c.isOverLimit(); kind = tokens.Next() {
		raw := r.source[:len(tokens.Raw())]
		switch kind {
		case html.TextToken:
			r.readText(string(tokens.Text()), raw)
		case html.StartTagToken:
			r.startTag(tokens.Token())
		case html.SelfClosingTagToken:
			r.startTag(tokens.Token())
			// After XHTML's <title/> or <script/>, the tokenizer would take the rest of the page for that element's text.
			tokens.NextIsNotRawText()
		case html.EndTagToken:
			r.endTag(tokens.Token().Data)
		}
		r.source = r.source[len(raw):]
		r.lineNumber += countNewlines(raw)
	}
	r.closeFrom(0)
	r.breakLine()
}

func (r *htmlReader) readText(text, raw string) {
	current := r.open.top()
	if current.name == "style" {
		r.sheet.read(text)
	}
	if current.isHidden || (current.inFormula && isBlank(text)) {
		return
	}
	if !current.isCode && r.wouldRunTogether(firstRune(text), current.style) {
		text = " " + text
	}
	r.afterItem = false
	r.betweenItems = false
	r.atItemEdge = false

	const whiteSpace = " \t\n"
	leadingSpace := raw[:len(raw)-len(strings.TrimLeft(raw, whiteSpace))]
	firstLine := r.lineNumber + countNewlines(leadingSpace)
	lastLine := r.lineNumber + countNewlines(strings.TrimRight(raw, whiteSpace))
	r.addText(withoutDataURLs(text), current.style, firstLine, lastLine)
}

// wouldRunTogether reports whether text that starts with next needs a space before it, as when 25 and 99 in separate
// items would read as 2599. A lower-case letter is taken to continue its word.
func (r *htmlReader) wouldRunTogether(next rune, nextStyle style) bool {
	last, lastStyle := r.line.lastRune()
	if r.betweenItems {
		return isAlphanumeric(last) && (unicode.IsDigit(next) || unicode.IsUpper(next))
	}
	// A style sheet that is not in the file may raise a footnote's link or a price's cents.
	return r.atItemEdge && lastStyle == nextStyle && unicode.IsDigit(last) && unicode.IsDigit(next)
}

func (r *htmlReader) write(text string) {
	r.addText(text, r.open.top().style, r.lineNumber, r.lineNumber)
}

func (r *htmlReader) breakLine() {
	current := r.open.top()
	r.endLine(current.headingLevel, current.keepsSpaces)
}

func (r *htmlReader) startTag(tag html.Token) {
	if at := r.open.impliedEnd(tag.Data); at >= 0 {
		r.closeFrom(at)
	}
	e := newElement(r.open.top(), tag, r.sheet.declarationsFor(tag))
	if !e.isHidden {
		r.begin(&e, tag)
	}
	if voidElements[tag.Data] {
		return
	}
	r.open.push(e)
	if tag.Type == html.SelfClosingTagToken {
		r.closeFrom(r.open.nearest(tag.Data))
	}
}

// begin does what the start of an element means for the text.
func (r *htmlReader) begin(e *element, tag html.Token) {
	switch {
	case e.name == "img":
		if description := attribute(tag, "alt"); description != "" {
			r.write(" " + withoutDataURLs(description) + " ")
		}
	case e.name == "br" && e.headingLevel != 0:
		r.write(" ")
	case e.inFormula:
		r.write(e.opening)
	case e.isInline:
		r.betweenItems = r.betweenItems || (r.afterItem && e.isItem)
		r.atItemEdge = r.atItemEdge || e.isItem
	default:
		r.breakLine()
		r.beginBlock(e, tag)
	}
}

func (r *htmlReader) beginBlock(e *element, tag html.Token) {
	switch e.name {
	case "p":
		r.addGap()
	case "ol", "ul", "menu":
		e.list = r.newList(tag, e.declarations, e.list)
	case "li":
		if e.list != nil {
			r.marker = e.list.nextMarker(tag, r.marker)
		}
	case "table":
		role := attribute(tag, "role")
		r.openTable(&grid{isPresentation: role == "presentation" || role == "none"})
	default:
		if table := r.table(); table != nil {
			r.beginTablePart(table, tag)
		}
	}
}

func (r *htmlReader) beginTablePart(table *grid, tag html.Token) {
	switch tag.Data {
	case "thead", "tbody", "tfoot":
		table.group++
	case "tr":
		table.openRow().isHeader = r.open.nearestInTable("thead") >= 0
	case "td", "th":
		if r.open.nearestInTable("tr") < 0 {
			r.startTag(html.Token{Type: html.StartTagToken, Data: "tr"})
		}
		columns := min(numberOr(attribute(tag, "colspan"), 1), maxColumnSpan)
		// A rowspan of 0 reaches to the end of its group.
		rows := cmp.Or(numberOr(attribute(tag, "rowspan"), 1), math.MaxInt32)
		table.openCell(cell{isHeader: tag.Data == "th", extraColumns: max(columns-1, 0), extraRows: max(rows-1, 0)})
	}
}

func (r *htmlReader) endTag(name string) {
	if at := r.open.closedBy(name); at >= 0 {
		r.closeFrom(at)
		return
	}
	// An end tag without a start still separates the text around it.
	if !isInline(name) && !r.open.top().isHidden {
		r.breakLine()
	}
}

// closeFrom closes the open element at an index, and all that are inside it.
func (r *htmlReader) closeFrom(index int) {
	for len(r.open.elements) > index {
		if e := r.open.top(); !e.isHidden {
			r.end(e)
		}
		r.open.pop()
	}
}

// end does what the end of an element means for the text.
func (r *htmlReader) end(e *element) {
	if e.inFormula {
		r.write(e.closing)
		return
	}
	if e.isInline {
		r.afterItem = r.afterItem || e.isItem
		r.atItemEdge = r.atItemEdge || e.isItem
		return
	}
	r.breakLine()
	switch e.name {
	case "p":
		r.addGap()
	case "li":
		r.marker = ""
	case "td", "th":
		if table := r.table(); table != nil {
			table.closeCell()
		}
	case "table":
		r.closeTable()
	}
}

func attribute(tag html.Token, name string) string {
	value, _ := findAttribute(tag, name)
	return value
}

func findAttribute(tag html.Token, name string) (value string, found bool) {
	for _, a := range tag.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}
