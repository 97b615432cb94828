package passage

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// A passage ends at the first gap between paragraphs after targetLength characters, and before maxLength at the
	// latest.
	targetLength = 700
	maxLength    = 1200
	// maxPieceLength bounds each piece of a long line, and leaves room for a heading above the piece.
	maxPieceLength = 1000
	// maxLeadLength bounds a lead, the text that is repeated at the top of a passage, such as a table's header.
	maxLeadLength = maxLength / 2
	paragraphGap  = "\n\n"

	maxPassages = 50_000
	// maxTextBytes bounds the text and headings of all passages together. A small file can hold far more, by
	// compression or by merged cells.
	maxTextBytes = 32 << 20
)

// cutter gathers lines into passages. No passage spans two pages or two sections.
type cutter struct {
	// passages are the finished passages, and bytes is the size of their text and headings.
	passages []Passage
	bytes    int
	page     int32
	// headings has the current heading of each level.
	headings [6]string

	// current is the passage being written. Its text is in text, and length counts its characters.
	current Passage
	text    strings.Builder
	length  int
	// lead is the lead that was last written to the current passage.
	lead string
	// hasBody is unset while the current passage has only headings, which stay with the text that follows them.
	hasBody  bool
	afterGap bool
}

func (c *cutter) isOverLimit() bool { return len(c.passages) > maxPassages || c.bytes > maxTextBytes }

// writeHeading begins a section. line is the heading as the file writes it, such as "## Prices" for the title "Prices".
func (c *cutter) writeHeading(level int, title, line string, lineNumber int32) {
	if c.hasBody {
		c.endPassage()
	}
	clear(c.headings[level-1:])
	c.headings[level-1] = fmt.Sprintf("%.100s", strings.TrimSpace(strings.Map(printable, title)))
	c.write(line, lineNumber, lineNumber)
	c.hasBody = false
}

// write adds text that is on the file's lines first to last. Blank text ends a paragraph.
func (c *cutter) write(text string, first, last int32) {
	c.writeUnder("", text, first, last)
}

// writeUnder adds text that makes sense only below a lead, as a table's row does below its header. Each passage that
// gets some of the text has the lead too. A lead has at most maxLeadLength characters.
func (c *cutter) writeUnder(lead, text string, first, last int32) {
	text = strings.TrimRightFunc(strings.Map(printable, text), unicode.IsSpace)
	if text == "" {
		c.endParagraph()
		return
	}
	lead = strings.Map(printable, lead)
	for piece := range pieces(text, roomUnder(lead)) {
		if c.isOverLimit() {
			return
		}
		if c.length+runeCount(c.withLead(lead, piece))+len(paragraphGap) > maxLength {
			c.endPassage()
		}
		c.add(c.withLead(lead, piece), first, last)
		c.lead = lead
	}
}

// roomUnder is the length of the longest piece of text that fits in a passage below a lead.
func roomUnder(lead string) int {
	const breaksAndMarks = 10
	return min(maxPieceLength, maxLength-runeCount(lead)-breaksAndMarks)
}

// withLead puts the lead above a piece, unless the current passage already has that lead.
func (c *cutter) withLead(lead, piece string) string {
	if lead == "" || lead == c.lead {
		return piece
	}
	return lead + "\n" + piece
}

// resetLead makes the next lead be written even if it is the same as the last.
func (c *cutter) resetLead() { c.lead = "" }

func (c *cutter) endParagraph() {
	c.afterGap = true
	if c.length >= targetLength {
		c.endPassage()
	}
}

// add appends a piece that fits to the open passage.
func (c *cutter) add(piece string, first, last int32) {
	switch {
	case c.length == 0:
		c.current = Passage{Page: c.page, FirstLine: first}
	case c.afterGap:
		c.text.WriteString(paragraphGap)
	default:
		c.text.WriteString("\n")
	}
	if !c.hasBody {
		c.current.Heading = strings.Join(slices.DeleteFunc(slices.Clone(c.headings[:]), isBlank), " > ")
	}
	c.text.WriteString(piece)
	c.current.LastLine = last
	c.length += runeCount(piece) + len(paragraphGap)
	c.hasBody = true
	c.afterGap = false
}

func (c *cutter) endPassage() {
	c.current.Text = c.text.String()
	if !isBlank(c.current.Text) {
		c.passages = append(c.passages, c.current)
		c.bytes += len(c.current.Text) + len(c.current.Heading)
	}
	c.text.Reset()
	c.length = 0
	c.hasBody = false
	c.lead = ""
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func runeCount(text string) int { return utf8.RuneCountInString(text) }

// printable makes a space of each control character that lays text out, and drops the rest.
func printable(r rune) rune {
	switch {
	case r == '\n', r == '\t':
		return r
	case unicode.IsControl(r) && unicode.IsSpace(r):
		return ' '
	case unicode.IsControl(r):
		return -1
	}
	return r
}

// pieces cuts a line into pieces of at most about limit characters. Where a cut falls inside struck-out text, the mark is
// closed in one piece and opened again in the next.
func pieces(line string, limit int) iter.Seq[string] {
	return func(yield func(string) bool) {
		marksArePaired := strings.Count(line, strikeMark)%2 == 0
		endedInsideStrike := false
		for rest := line; rest != ""; {
			piece := firstPiece(rest, limit)
			rest = strings.TrimLeftFunc(rest[len(piece):], unicode.IsSpace)
			if endedInsideStrike {
				piece = strikeMark + piece
			}
			endedInsideStrike = marksArePaired && rest != "" && strings.Count(piece, strikeMark)%2 == 1
			if endedInsideStrike {
				piece += strikeMark
			}
			if !yield(piece) {
				return
			}
		}
	}
}

// firstPiece returns the start of a line, up to limit characters. It cuts after the last sentence that ends in the
// second half of that length, or else after the last such word.
func firstPiece(line string, limit int) string {
	var count, sentenceEnd, wordEnd int
	var previous rune
	for at, r := range line {
		count++
		if count > limit/2 {
			if unicode.IsSpace(r) {
				wordEnd = at
			}
			// No space follows a full stop in Chinese or Japanese.
			if unicode.Is(unicode.Sentence_Terminal, previous) && (unicode.IsSpace(r) || previous > unicode.MaxASCII) {
				sentenceEnd = at
			}
		}
		if count > limit {
			return line[:cmp.Or(sentenceEnd, wordEnd, at)]
		}
		previous = r
	}
	return line
}
