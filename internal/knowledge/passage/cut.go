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
	// A passage ends at the first gap between paragraphs after usualLength characters, and before maxLength at the latest.
	usualLength, maxLength = 700, 1200
	// longestPiece leaves room for a heading above it.
	longestPiece = 1000
	// longestLead leaves half of a passage for what stands below it.
	longestLead  = maxLength / 2
	paragraphGap = "\n\n"

	maxPassages = 50_000
	// maxTextBytes bounds the text and headings of all passages together. A small file can hold far more, by
	// compression or by merged cells.
	maxTextBytes = 32 << 20
)

// cutter gathers lines into passages. None spans two pages or two sections.
type cutter struct {
	passages []Passage
	bytes    int
	page     int32
	headings [6]string

	open   Passage
	text   strings.Builder
	length int
	// lead is what the open passage's last piece stands under.
	lead string
	// hasBody is unset while the open passage has only headings, which stay with what follows them.
	hasBody, afterGap bool
}

func (c *cutter) overflows() bool { return len(c.passages) > maxPassages || c.bytes > maxTextBytes }

// head begins a section with its title, which the file writes as line.
func (c *cutter) head(level int, title, line string, number int32) {
	if c.hasBody {
		c.cut()
	}
	clear(c.headings[level-1:])
	c.headings[level-1] = fmt.Sprintf("%.100s", strings.TrimSpace(strings.Map(printable, title)))
	c.write(line, number, number)
	c.hasBody = false
}

// write adds text that stands on some lines of the file. Blank text is a gap between paragraphs.
func (c *cutter) write(text string, first, last int32) {
	c.writeUnder("", text, first, last)
}

// writeUnder adds text that makes sense only below a lead, as a table's row does below its header. Each passage that
// gets some of the text has the lead too. A lead has at most longestLead characters.
func (c *cutter) writeUnder(lead, text string, first, last int32) {
	text = strings.TrimRightFunc(strings.Map(printable, text), unicode.IsSpace)
	if text == "" {
		c.gap()
		return
	}
	lead = strings.Map(printable, lead)
	for piece := range pieces(text, roomUnder(lead)) {
		if c.overflows() {
			return
		}
		if c.length+lengthOf(c.withLead(lead, piece))+len(paragraphGap) > maxLength {
			c.cut()
		}
		c.add(c.withLead(lead, piece), first, last)
		c.lead = lead
	}
}

// roomUnder is the length of the longest piece of text that fits in a passage below a lead.
func roomUnder(lead string) int {
	const breaksAndMarks = 10
	return min(longestPiece, maxLength-lengthOf(lead)-breaksAndMarks)
}

func (c *cutter) withLead(lead, piece string) string {
	if lead == "" || lead == c.lead {
		return piece
	}
	return lead + "\n" + piece
}

// forgetLead has the next lead written even if it is the same as the last.
func (c *cutter) forgetLead() { c.lead = "" }

func (c *cutter) gap() {
	c.afterGap = true
	if c.length >= usualLength {
		c.cut()
	}
}

// add appends a piece that fits to the open passage.
func (c *cutter) add(piece string, first, last int32) {
	switch {
	case c.length == 0:
		c.open = Passage{Page: c.page, FirstLine: first}
	case c.afterGap:
		c.text.WriteString(paragraphGap)
	default:
		c.text.WriteString("\n")
	}
	if !c.hasBody {
		c.open.Heading = strings.Join(slices.DeleteFunc(slices.Clone(c.headings[:]), isBlank), " > ")
	}
	c.text.WriteString(piece)
	c.open.LastLine = last
	c.length += lengthOf(piece) + len(paragraphGap)
	c.hasBody, c.afterGap = true, false
}

func (c *cutter) cut() {
	c.open.Text = c.text.String()
	if !isBlank(c.open.Text) {
		c.passages = append(c.passages, c.open)
		c.bytes += len(c.open.Text) + len(c.open.Heading)
	}
	c.text.Reset()
	c.length, c.hasBody, c.lead = 0, false, ""
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func lengthOf(text string) int { return utf8.RuneCountInString(text) }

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

// pieces cuts a line into pieces of about limit characters at most. Text that is struck out is marked in each piece.
func pieces(line string, limit int) iter.Seq[string] {
	return func(yield func(string) bool) {
		marksArePaired := strings.Count(line, strikeMark)%2 == 0
		reopened := ""
		for rest := line; rest != ""; {
			piece := firstPiece(rest, limit)
			rest = strings.TrimLeftFunc(rest[len(piece):], unicode.IsSpace)
			piece, reopened = reopened+piece, ""
			if marksArePaired && rest != "" && strings.Count(piece, strikeMark)%2 == 1 {
				piece, reopened = piece+strikeMark, strikeMark
			}
			if !yield(piece) {
				return
			}
		}
	}
}

// firstPiece is all of a line that is short enough. A longer one is cut after a sentence, or else after a word.
func firstPiece(line string, limit int) string {
	var count, sentence, word int
	var before rune
	for at, r := range line {
		if count++; count > limit/2 && unicode.IsSpace(r) {
			word = at
		}
		if count > limit/2 && unicode.Is(unicode.Sentence_Terminal, before) && (unicode.IsSpace(r) || before > unicode.MaxASCII) {
			sentence = at
		}
		if before = r; count > limit {
			return line[:cmp.Or(sentence, word, at)]
		}
	}
	return line
}
