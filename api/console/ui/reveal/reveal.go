// Package reveal prepares text and JSON for a person who must see all of it: characters that draw nothing, or that
// change how their neighbours are drawn, become marks.
package reveal

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/runenames"

	"sluice/internal/core/safetext"
)

// maxPieces bounds the elements that one value adds to a page. A value that needs more is still shown whole, as
// plain text with \u escapes.
const maxPieces = 10_000

// Kind says how a piece is drawn.
type Kind int

// The kinds of piece.
const (
	// Plain is text that draws as it reads.
	Plain Kind = iota
	// Escape is a quotation mark, a backslash or a tab in a JSON string, spelled as JSON spells it.
	Escape
	// Newline is a line feed in a JSON string.
	Newline
	// Hidden is the code point of a character that would not be seen.
	Hidden
)

// Piece is a run of text, or the mark for one character.
type Piece struct {
	Kind Kind
	Text string
	// Name is a hidden character's name in Unicode.
	Name string
}

// Line splits text that belongs on one line, such as a name. A line feed in it is marked.
func Line(text string) []Piece { return splitOrFlatten(text, nil) }

// Prose splits text that may have line feeds and tabs, such as a tool's description.
func Prose(text string) []Piece { return splitOrFlatten(text, layout) }

// Flat writes each hidden character as a \u escape, for places that take no markup, such as a page's title.
func Flat(text string) string { return flatten(text, nil) }

// spellings are the characters that one kind of text treats in a way of its own.
type spellings map[rune]Piece

var (
	layout      = spellings{'\n': {Text: "\n"}, '\t': {Text: "\t"}}
	jsonEscapes = spellings{
		'"':  {Kind: Escape, Text: `\"`},
		'\\': {Kind: Escape, Text: `\\`},
		'\t': {Kind: Escape, Text: `\t`},
		'\n': {Kind: Newline, Text: `\n`},
	}
)

func splitOrFlatten(text string, special spellings) []Piece {
	if pieces, fits := split(text, special, maxPieces); fits {
		return pieces
	}
	return []Piece{{Text: flatten(text, special)}}
}

// split gives up once it has made more than limit pieces.
func split(text string, special spellings, limit int) (pieces []Piece, fits bool) {
	for text != "" && len(pieces) <= limit {
		r, size := utf8.DecodeRuneInString(text)
		piece, spelled := special[r]
		switch {
		case spelled:
		case safetext.Hides(r):
			piece = Piece{Kind: Hidden, Text: fmt.Sprintf("%U", r), Name: runenames.Name(r)}
		default:
			size = plainPrefix(text, special)
			piece = Piece{Text: text[:size]}
		}
		pieces, text = append(pieces, piece), text[size:]
	}
	return pieces, len(pieces) <= limit
}

func plainPrefix(text string, special spellings) int {
	for i, r := range text {
		if _, spelled := special[r]; spelled || safetext.Hides(r) {
			return i
		}
	}
	return len(text)
}

func flatten(text string, special spellings) string {
	var flat strings.Builder
	for _, r := range text {
		switch piece, spelled := special[r]; {
		case spelled:
			flat.WriteString(piece.Text)
		case safetext.Hides(r):
			flat.WriteString(safetext.Line(string(r)))
		default:
			flat.WriteRune(r)
		}
	}
	return flat.String()
}
