package passage

import (
	"encoding/xml"
	"errors"
	"strconv"
	"strings"

	"sluice/internal/core/i18n"
)

const maxElementDepth = 200

// wordReader goes through the XML of one part of a Word file. It gives the text as it would be with every tracked change
// accepted.
type wordReader struct {
	layout
	document *wordDocument
	tokens   *xml.Decoder
	depth    int

	paragraph paragraphProperties
	run       runProperties
	// formulaStyle is that of the exponent or the index that is open in a formula.
	formulaStyle style
	// notes are the footnotes and endnotes that follow the open paragraph.
	notes []string
}

// readChildren reads up to the end of the element that is open.
func (r *wordReader) readChildren() error {
	return r.eachChild(r.readElement)
}

// eachChild calls read at the start of each child of the open element. read must consume the child up to its end.
func (r *wordReader) eachChild(read func(xml.StartElement) error) error {
	r.depth++
	defer func() { r.depth-- }()
	if r.depth > maxElementDepth {
		return errors.New("the elements are nested too deeply")
	}
	for {
		token, err := r.tokens.Token()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if err := read(token); err != nil {
				return err
			}
		case xml.EndElement:
			return nil
		}
	}
}

func (r *wordReader) readElement(e xml.StartElement) error {
	if isFormula(e) {
		return r.readFormulaElement(e)
	}
	switch e.Name.Local {
	case "p":
		return r.readParagraph()
	case "r":
		return r.readRun()
	case "tbl":
		return r.readTable()
	case "tr":
		return r.readRow()
	case "tc":
		return r.readCell()
	case "footnote", "endnote":
		return r.readNote(e)
	case "txbxContent":
		return r.readTextBox()
	case "ins", "moveTo":
		r.document.hasTrackedChanges = true
	case "del", "moveFrom":
		r.document.hasTrackedChanges = true
		return r.tokens.Skip()
	case "Fallback", "rt":
		// A Fallback repeats its neighbour for older programs, and rt is how to pronounce a word.
		return r.tokens.Skip()
	case "symEx":
		// An emoji is given as a code here. Its character is only in the Fallback, which is skipped.
		if code, err := strconv.ParseInt(attributeOf(e, "char"), 16, 32); err == nil {
			r.write(string(rune(code)))
		}
	case "altChunk":
		return unreadable(i18n.New("passage.embedded_file"))
	case "docPr":
		if description := attributeOf(e, "descr"); description != "" {
			r.write(" " + description + " ")
		}
	}
	return r.readChildren()
}

func (r *wordReader) readParagraph() error {
	r.paragraph = paragraphProperties{}
	err := r.eachChild(func(e xml.StartElement) error {
		if e.Name.Local != "pPr" {
			return r.readElement(e)
		}
		if err := r.tokens.DecodeElement(&r.paragraph, &e); err != nil {
			return err
		}
		r.paragraph = r.document.styles.completeParagraph(r.paragraph)
		if !r.paragraphEndIsDeleted() {
			r.marker = r.document.numbering.nextMarker(r.paragraph)
		}
		return nil
	})
	if r.paragraphEndIsDeleted() {
		r.document.hasTrackedChanges = true
		return err
	}
	r.endParagraph()
	return err
}

func (r *wordReader) paragraphEndIsDeleted() bool {
	return r.paragraph.Deleted != nil || r.paragraph.MovedAway != nil
}

func (r *wordReader) endParagraph() {
	r.endLine(r.paragraph.headingLevel(), false)
	r.marker = ""
	for _, note := range r.notes {
		r.add(block{text: note})
	}
	r.notes = nil
	r.addGap()
}

func (r *wordReader) readRun() error {
	styles := &r.document.styles
	r.run = styles.completeRun(runProperties{}, r.paragraph)
	return r.eachChild(func(e xml.StartElement) error {
		switch e.Name.Local {
		case "rPr":
			var own runProperties
			err := r.tokens.DecodeElement(&own, &e)
			r.run = styles.completeRun(own, r.paragraph)
			return err
		case "t":
			var text string
			err := r.tokens.DecodeElement(&text, &e)
			r.write(text)
			return err
		case "tab", "ptab":
			r.write(" ")
		case "br", "cr":
			r.breakLine()
		case "noBreakHyphen":
			r.write("-")
		case "sym":
			r.write(symbolOf(attributeOf(e, "font"), attributeOf(e, "char")))
		case "footnoteReference", "endnoteReference":
			r.referToNote(noteID{strings.TrimSuffix(e.Name.Local, "Reference"), attributeOf(e, "id")})
		}
		return r.readElement(e)
	})
}

func (r *wordReader) write(text string) {
	if !r.run.Hidden.isOn() {
		r.addText(text, r.run.apply(r.formulaStyle), 0, 0)
	}
}

func (r *wordReader) breakLine() {
	if r.paragraph.headingLevel() != 0 {
		r.write(" ")
		return
	}
	r.endLine(0, false)
}

// symbols maps a font and a character code to Unicode, for the symbols that change what a number or a cell says.
var symbols = map[string]string{
	"Symbol 2D": "−", "Symbol 6D": "µ", "Symbol A3": "≤", "Symbol B0": "°", "Symbol B1": "±",
	"Symbol B3": "≥", "Symbol B4": "×", "Symbol B7": "•", "Symbol B8": "÷", "Symbol B9": "≠",
	"Symbol BB": "≈", "Symbol D7": "⋅", "Symbol 57": "Ω", "Symbol 44": "Δ",

	"Wingdings FB": "✗", "Wingdings FC": "✓", "Wingdings FD": "☒",
	"Wingdings FE": "☑", "Wingdings A8": "☐", "Wingdings E0": "→",
}

// symbolOf gives the replacement character for a symbol that it does not know, so that its neighbours stay apart.
func symbolOf(font, code string) string {
	lowByte := strings.ToUpper(code[max(len(code)-2, 0):])
	if symbol, known := symbols[font+" "+lowByte]; known {
		return symbol
	}
	return "\ufffd"
}

// referToNote writes a mark such as [^1]. The note itself is written after the paragraph, so that a search finds both
// together.
func (r *wordReader) referToNote(id noteID) {
	if r.run.Hidden.isOn() {
		return
	}
	r.document.noteCounts[id.kind]++
	number := r.document.noteCounts[id.kind]
	mark := "[^" + strconv.Itoa(number) + "]"
	if id.kind == "endnote" {
		mark = "[^" + numeral(number, "lowerRoman") + "]"
	}
	r.addText(mark, style{}, 0, 0)
	r.notes = append(r.notes, mark+": "+r.document.notes[id])
}

// readNestedBlocks reads the open element's blocks without disturbing the paragraph that it is in.
func (r *wordReader) readNestedBlocks() (blocks []block, err error) {
	inner := &wordReader{document: r.document, tokens: r.tokens, depth: r.depth}
	inner.emit = func(b block) {
		if b.table != nil {
			b.text = b.table.oneLine()
		}
		blocks = append(blocks, b)
	}
	err = inner.readChildren()
	return blocks, err
}

func (r *wordReader) readNote(e xml.StartElement) error {
	blocks, err := r.readNestedBlocks()
	r.document.notes[noteID{e.Name.Local, attributeOf(e, "id")}] = flatten(blocks)
	return err
}

// readTextBox puts a box's text before the paragraph that it is anchored in.
func (r *wordReader) readTextBox() error {
	blocks, err := r.readNestedBlocks()
	for _, b := range blocks {
		r.add(b)
	}
	return err
}

func attributeOf(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
