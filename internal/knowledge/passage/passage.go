// Package passage reads a text, Markdown, HTML, CSV, PDF or Word file into passages that each know their place in it, and
// finds the words by which they are searched. It stores nothing.
package passage

import (
	"bytes"
	"net/http"
	"path"
	"strings"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
)

// Format is a kind of file.
type Format string

// The formats.
const (
	Plain    Format = "text"
	Markdown Format = "markdown"
	HTML     Format = "html"
	CSV      Format = "csv"
	PDF      Format = "pdf"
	Word     Format = "docx"
)

// Passage is a few paragraphs of a file.
type Passage struct {
	Text string
	// Heading joins the headings of the sections that the passage is in, the outermost first.
	Heading string
	// A PDF's passage has a page, a Word file's has neither, and any other has lines. All count from 1.
	Page, FirstLine, LastLine int32
}

// Reading is what a file holds.
type Reading struct {
	Passages []Passage
	// Pages counts a PDF's pages, and EmptyPages those that have no text.
	Pages, EmptyPages int32
	// HasTrackedChanges is set for a Word file with changes that nobody has accepted or rejected yet.
	HasTrackedChanges bool
}

// FormatOf goes by the file's extension, unless its first bytes say that it is a PDF or, without an extension,
// a Word file or HTML.
func FormatOf(name string, content []byte) Format {
	extension := strings.ToLower(path.Ext(name))
	switch {
	case extension == ".pdf", bytes.HasPrefix(content, []byte("%PDF-")):
		return PDF
	case extension == ".docx", extension == "" && looksLikeWord(content):
		return Word
	case extension == ".csv", extension == ".tsv":
		return CSV
	case extension == ".html", extension == ".htm", extension == ".xhtml":
		return HTML
	case extension == "" && strings.HasPrefix(http.DetectContentType(decodeByBOM(content)), "text/html"):
		return HTML
	case extension == "", extension == ".md", extension == ".markdown", extension == ".mdx":
		return Markdown
	}
	return Plain
}

// Read cuts a file into passages, and calls onPage after each page of a PDF. A problem with the file itself is
// returned as a *fault.Error.
//
// A hostile file can make Read take any amount of time and memory, so a server calls it only in a child process.
func Read(format Format, content []byte, onPage func(done, total int32)) (r Reading, err error) {
	c := &cutter{}
	switch format {
	case PDF:
		r, err = readPDF(content, c, onPage)
	case Word:
		r, err = readWord(content, c)
	default:
		err = readText(format, content, c)
	}
	if err != nil {
		return r, err
	}
	c.endPassage()
	switch {
	case len(c.passages) > maxPassages:
		return r, unreadable(i18n.New("passage.too_many_passages", "Limit", maxPassages))
	case c.bytes > maxTextBytes:
		return r, ErrTooMuchText
	case len(c.passages) == 0 && format == PDF:
		return r, unreadable(i18n.New("passage.pdf_scan"))
	case len(c.passages) == 0:
		return r, unreadable(i18n.New("passage.no_text"))
	}
	r.Passages = c.passages
	return r, nil
}

// ErrTooMuchText refuses a file whose passages are too large together.
var ErrTooMuchText = unreadable(i18n.New("passage.too_much_text", "Limit", maxTextBytes>>20))

func unreadable(why i18n.Message) error { return fault.NewFrom(fault.InvalidInput, why) }
