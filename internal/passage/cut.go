package passage

import (
	"cmp"
	"fmt"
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
	maxPassages  = 50_000
)

// cutter gathers lines into passages. None spans two pages or two sections.
type cutter struct {
	passages []Passage
	page     int32
	headings [6]string

	open   Passage
	text   strings.Builder
	length int
	// hasBody is unset while the open passage has only headings, which stay with what follows them.
	hasBody, afterGap bool
}

func (c *cutter) overflows() bool { return len(c.passages) > maxPassages }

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
	if text = strings.TrimRightFunc(strings.Map(printable, text), unicode.IsSpace); text == "" {
		if c.afterGap = true; c.length >= usualLength {
			c.cut()
		}
	}
	for text != "" && !c.overflows() {
		piece := firstPiece(text)
		text = strings.TrimLeftFunc(text[len(piece):], unicode.IsSpace)
		length := utf8.RuneCountInString(piece) + len("\n\n")
		if c.length+length > maxLength {
			c.cut()
		}
		switch {
		case c.length == 0:
			c.open = Passage{Page: c.page, FirstLine: first}
		case c.afterGap:
			c.text.WriteString("\n\n")
		default:
			c.text.WriteString("\n")
		}
		if !c.hasBody {
			c.open.Heading = strings.Join(slices.DeleteFunc(slices.Clone(c.headings[:]), func(h string) bool { return h == "" }), " > ")
		}
		c.text.WriteString(piece)
		c.open.LastLine, c.length, c.hasBody, c.afterGap = last, c.length+length, true, false
	}
}

func (c *cutter) cut() {
	if c.open.Text = c.text.String(); strings.TrimSpace(c.open.Text) != "" {
		c.passages = append(c.passages, c.open)
	}
	c.text.Reset()
	c.length, c.hasBody = 0, false
}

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

// firstPiece is all of a line that is short enough. A longer one is cut after a sentence, or else after a word.
func firstPiece(line string) string {
	var count, sentence, word int
	var before rune
	for at, r := range line {
		if count++; count > longestPiece/2 && unicode.IsSpace(r) {
			word = at
		}
		if count > longestPiece/2 && unicode.Is(unicode.Sentence_Terminal, before) && (unicode.IsSpace(r) || before > unicode.MaxASCII) {
			sentence = at
		}
		if before = r; count > longestPiece {
			return line[:cmp.Or(sentence, word, at)]
		}
	}
	return line
}
