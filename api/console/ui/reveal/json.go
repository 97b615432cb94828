package reveal

import (
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"sluice/internal/core/safetext"
)

// maxIndent keeps deeply nested values from being pushed off a narrow screen.
const maxIndent = 8

// Role is what a token is in JSON.
type Role string

// The roles.
const (
	Key         Role = "key"
	String      Role = "string"
	Literal     Role = "literal"
	Punctuation Role = "punctuation"
)

// Token is one token of JSON.
type Token struct {
	Role   Role
	Pieces []Piece
}

// Row is one line of a Document.
type Row struct {
	Indent string
	Tokens []Token
}

// Document is JSON laid out for reading.
type Document struct {
	Rows []Row
	// Hidden counts the characters that would not have been seen.
	Hidden int
	// plain is set where the rows were given up for one block of text.
	plain bool
}

// JSON lays out a value. Keys keep their order and numbers their digits. Strings are decoded, so that a character
// looks the same whether or not it was sent as an escape.
func JSON(raw []byte) Document {
	p := printer{room: maxPieces}
	decoder := lenientDecoder(raw)
	for previous := jsontext.Kind(0); ; {
		depth := decoder.StackDepth()
		parent, index := decoder.StackIndex(depth)
		token, err := decoder.ReadToken()
		switch {
		case errors.Is(err, io.EOF):
			return p.finish()
		case err != nil:
			return Document{Rows: plainRows(Flat(string(raw))), Hidden: countHidden(string(raw), nil), plain: true}
		}
		kind, isKey := token.Kind(), parent == '{' && index%2 == 0
		switch {
		case kind == '}' || kind == ']':
			if previous != '{' && previous != '[' {
				p.newRow(depth - 1)
			}
		case parent == '{' && !isKey:
			p.write(Punctuation, ": ")
		case index > 0:
			p.write(Punctuation, ",")
			p.newRow(depth)
		default:
			p.newRow(depth)
		}
		p.token(token, isKey)
		previous = kind
	}
}

// printer writes a document twice, in rows and as plain text, since it learns only on the way whether the rows fit.
type printer struct {
	doc   Document
	plain strings.Builder
	// room is how many more pieces the rows may take. It is negative once they have been given up.
	room int
}

func (p *printer) token(token jsontext.Token, isKey bool) {
	switch kind := token.Kind(); {
	case kind == '"' && isKey:
		p.quote(Key, token.String())
	case kind == '"':
		p.quote(String, token.String())
	case kind == '{' || kind == '}' || kind == '[' || kind == ']':
		p.write(Punctuation, token.String())
	default:
		p.write(Literal, token.String())
	}
}

func (p *printer) newRow(depth int) {
	if p.room >= 0 {
		p.doc.Rows = append(p.doc.Rows, Row{Indent: strings.Repeat("  ", min(depth, maxIndent))})
	}
}

func (p *printer) write(role Role, text string) {
	p.plain.WriteString(text)
	p.add(role, []Piece{{Text: text}})
}

func (p *printer) quote(role Role, text string) {
	p.plain.WriteString(`"` + flatten(text, jsonEscapes) + `"`)
	p.doc.Hidden += countHidden(text, jsonEscapes)
	pieces, _ := split(text, jsonEscapes, p.room)
	mark := Piece{Text: `"`}
	p.add(role, append(append([]Piece{mark}, pieces...), mark))
}

func (p *printer) add(role Role, pieces []Piece) {
	p.room -= len(pieces)
	if p.room >= 0 {
		row := &p.doc.Rows[len(p.doc.Rows)-1]
		row.Tokens = append(row.Tokens, Token{Role: role, Pieces: pieces})
	}
}

func (p *printer) finish() Document {
	if p.room < 0 {
		p.doc.Rows = plainRows(p.plain.String())
		p.doc.plain = true
	}
	return p.doc
}

func plainRows(text string) []Row {
	return []Row{{Tokens: []Token{{Role: Key, Pieces: []Piece{{Text: text}}}}}}
}

func countHidden(text string, special spellings) (count int) {
	for _, r := range text {
		if _, spelled := special[r]; !spelled && safetext.Hides(r) {
			count++
		}
	}
	return count
}
