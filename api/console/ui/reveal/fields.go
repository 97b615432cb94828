package reveal

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

const (
	// maxFieldDepth is how deep fields nest. What lies deeper is shown as JSON.
	maxFieldDepth = 4
	// The server writes titles and descriptions, and long ones would push the values out of sight.
	maxTitle       = 60
	maxDescription = 120
	// A fold leaves this much in view, and is made only if it hides at least half as much again.
	previewCharacters = 240
	previewLines      = 4
	previewItems      = 6
	// maxInlineBytes is the longest list that is written on one line.
	maxInlineBytes = 80
)

// Sheet is a call's arguments, both as JSON and as fields.
type Sheet struct {
	JSON   Document
	Fields []Field
	// OnlyJSON is set where there can be no fields: the arguments are no object, or have too many tokens.
	OnlyJSON bool
}

// Field is a member of an object or an item of a list. It has either a Value or Fields.
type Field struct {
	// Key is the real key of a member. An item has a Number, from 1.
	Key    []Piece
	Number int
	// Title and Description are the server's words.
	Title, Description string
	// Undeclared marks a key that the schema does not expect.
	Undeclared bool

	Value  Document
	Fields []Field
	Fold   *Fold
}

// Fold is the part of a long string or list that is a click away.
type Fold struct {
	// Preview is the start of a string, and Characters counts the rest.
	Preview    Document
	Characters int
	// Items are those of a list that follow its Fields.
	Items []Field
	// Open is set if it holds a hidden character, which must not be out of sight.
	Open bool
}

// Arguments lays out a call by its tool's definition. The fields are those of the arguments, all of them and in their
// order, whatever the definition says.
func Arguments(raw, definition []byte) Sheet {
	sheet := Sheet{JSON: JSON(raw)}
	sheet.OnlyJSON = sheet.JSON.plain || jsontext.Value(raw).Kind() != '{'
	if !sheet.OnlyJSON {
		sheet.Fields = members(raw, inputSchema(definition), 1, true)
	}
	return sheet
}

// parts are the items of a list, or an object's keys and values in turn. The value is known to be valid JSON.
func parts(value jsontext.Value) (all []jsontext.Value) {
	decoder := lenientDecoder(value)
	if _, err := decoder.ReadToken(); err != nil {
		return nil
	}
	for decoder.PeekKind() != '}' && decoder.PeekKind() != ']' {
		part, err := decoder.ReadValue()
		if err != nil {
			break
		}
		all = append(all, part.Clone())
	}
	return all
}

// lenientDecoder accepts repeated keys and bytes that are not text, since the reader must see those too.
func lenientDecoder(raw []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(
		bytes.NewReader(raw),
		jsontext.AllowDuplicateNames(true),
		jsontext.AllowInvalidUTF8(true),
	)
}

func unquote(value jsontext.Value) string {
	// Its only error here is for bytes that are not text, which come out as U+FFFD and are marked.
	text, _ := jsontext.AppendUnquote(nil, value)
	return string(text)
}

func members(object jsontext.Value, s schema, depth int, describe bool) (fields []Field) {
	for member := range slices.Chunk(parts(object), 2) {
		key := unquote(member[0])
		property, undeclared := s.property(key)
		field := valueField(member[1], property, depth, describe)
		field.Key = keyPieces(key)
		field.Undeclared = undeclared
		if title := shorten(property.keyword("title"), maxTitle); letters(title) != letters(key) {
			field.Title = title
		}
		if describe {
			field.Description = shorten(property.keyword("description"), maxDescription)
		}
		fields = append(fields, field)
	}
	return fields
}

func valueField(value jsontext.Value, s schema, depth int, describe bool) Field {
	doc := JSON(value)
	switch kind := value.Kind(); {
	case kind == '"':
		return Field{Value: doc, Fold: foldString(unquote(value))}
	case len(doc.Rows) == 1 || depth >= maxFieldDepth:
		return Field{Value: doc}
	case kind == '{':
		return Field{Fields: members(value, s, depth+1, describe)}
	}
	items := parts(value)
	isNested := func(item jsontext.Value) bool { return item.Kind() == '{' || item.Kind() == '[' }
	if len(value) <= maxInlineBytes && !slices.ContainsFunc(items, isNested) {
		return Field{Value: inline(doc)}
	}
	return listField(items, s.items(), depth, describe)
}

func listField(items []jsontext.Value, s schema, depth int, describe bool) Field {
	fields := make([]Field, len(items))
	for i, item := range items {
		// Every item would repeat the descriptions of the first.
		fields[i] = valueField(item, s, depth+1, describe && i == 0)
		fields[i].Number = i + 1
	}
	if len(items) < previewItems*3/2 {
		return Field{Fields: fields}
	}
	hides := slices.ContainsFunc(items[previewItems:], func(item jsontext.Value) bool { return JSON(item).Hidden > 0 })
	return Field{Fields: fields[:previewItems], Fold: &Fold{Items: fields[previewItems:], Open: hides}}
}

func foldString(text string) *Fold {
	end, characters, lines := len(text), 0, 1
	for i, r := range text {
		if r == '\n' {
			lines++
		}
		characters++
		if characters > previewCharacters || lines > previewLines {
			end = len(strings.TrimRight(text[:i], "\n"))
			break
		}
	}
	rest := text[end:]
	count := utf8.RuneCountInString(rest)
	if count < previewCharacters/2 && strings.Count(rest, "\n") < previewLines/2 {
		return nil
	}
	start, _ := split(text[:end], jsonEscapes, maxPieces)
	// The missing quotation mark tells a preview from a string that ends in an ellipsis.
	preview := []Token{
		{Role: String, Pieces: append([]Piece{{Text: `"`}}, start...)},
		{Role: Punctuation, Pieces: []Piece{{Text: "…"}}},
	}
	return &Fold{
		Preview:    Document{Rows: []Row{{Tokens: preview}}},
		Characters: count,
		Open:       countHidden(rest, jsonEscapes) > 0,
	}
}

// inline puts a list of plain values on one row.
func inline(list Document) Document {
	var row Row
	for i, r := range list.Rows {
		if i > 1 && i < len(list.Rows)-1 {
			row.Tokens = append(row.Tokens, Token{Role: Punctuation, Pieces: []Piece{{Text: " "}}})
		}
		row.Tokens = append(row.Tokens, r.Tokens...)
	}
	return Document{Rows: []Row{row}, Hidden: list.Hidden}
}

var identifier = regexp.MustCompile(`^[A-Za-z_$@][\w$@.-]*$`)

// keyPieces quotes any key but an identifier, so that an empty one, or a space at its end, can be seen.
func keyPieces(key string) []Piece {
	if identifier.MatchString(key) {
		return []Piece{{Text: key}}
	}
	pieces, _ := split(key, jsonEscapes, maxPieces)
	return slices.Concat([]Piece{{Text: `"`}}, pieces, []Piece{{Text: `"`}})
}

// letters are the same for "Order Id" and order_id: many servers make a title that only repeats the key.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func shorten(words string, length int) string {
	// One description can label thousands of fields, so the work must not grow with it.
	start := words[:min(len(words), 2*utf8.UTFMax*length)]
	line := []rune(strings.Join(strings.Fields(strings.ToValidUTF8(start, "")), " "))
	if len(line) <= length && len(start) == len(words) {
		return string(line)
	}
	return strings.TrimSpace(string(line[:min(len(line), length)])) + "…"
}
