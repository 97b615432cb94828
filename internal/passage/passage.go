// Package passage reads a text, Markdown, HTML or PDF file into passages that each know their place in it, and finds the
// words by which they are searched. It stores nothing.
package passage

import (
	"bytes"
	"context"
	"net/http"
	"path"
	"strings"

	"sluice/internal/fault"
)

// Format is a kind of file.
type Format string

// The formats.
const (
	Plain    Format = "text"
	Markdown Format = "markdown"
	HTML     Format = "html"
	PDF      Format = "pdf"
)

// Passage is a few paragraphs of a file.
type Passage struct {
	Text string
	// Heading has the headings that it stands under, the outermost first.
	Heading string
	// A PDF's has a page, and any other has lines. All count from 1.
	Page, FirstLine, LastLine int32
}

// Reading is what a file holds.
type Reading struct {
	Passages []Passage
	// EmptyPages counts those of a PDF's Pages that have no text.
	Pages, EmptyPages int32
}

// FormatOf goes by the file's extension, unless its first bytes say that it is a PDF or, without one, HTML.
func FormatOf(name string, content []byte) Format {
	switch extension := strings.ToLower(path.Ext(name)); {
	case extension == ".pdf", bytes.HasPrefix(content, []byte("%PDF-")):
		return PDF
	case extension == ".html", extension == ".htm", extension == ".xhtml":
		return HTML
	case extension == "" && strings.HasPrefix(http.DetectContentType(byMark(content)), "text/html"):
		return HTML
	case extension == "", extension == ".md", extension == ".markdown", extension == ".mdx":
		return Markdown
	}
	return Plain
}

// Read cuts a file into passages, and tells onPage how far it is through a PDF. What is wrong with the file itself is a
// *fault.Error.
func Read(ctx context.Context, format Format, content []byte, onPage func(done, total int32)) (r Reading, err error) {
	c := &cutter{}
	if format == PDF {
		r, err = readPDF(ctx, content, c, onPage)
	} else {
		err = readText(format, content, c)
	}
	switch c.cut(); {
	case err != nil:
		return r, err
	case c.overflows():
		return r, unreadable("It has more than the limit of %d passages. Split it into several files.", maxPassages)
	case len(c.passages) == 0 && format == PDF:
		return r, unreadable("This PDF has no text, so it is probably a scan. Run it through text recognition (OCR), and add it again.")
	case len(c.passages) == 0:
		return r, unreadable("It has no text.")
	}
	r.Passages = c.passages
	return r, nil
}

func unreadable(format string, args ...any) error {
	return fault.New(fault.InvalidInput, format, args...)
}
