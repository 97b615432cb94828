package passage

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"sluice/internal/core/i18n"
)

// PDFium joins the two parts of a word that a line ended in, and puts one of these for the hyphen.
var lineEndHyphens = strings.NewReplacer("\x02", "-", "\ufffe", "-")

func readPDF(content []byte, c *cutter, onPage func(done, total int32)) (Reading, error) {
	pool, err := pdfiumPool()
	if err != nil {
		return Reading{}, fmt.Errorf("compile PDFium: %w", err)
	}
	instance, err := pool.GetInstanceWithContext(context.Background())
	if err != nil {
		return Reading{}, fmt.Errorf("start PDFium: %w", err)
	}
	// Kill drops the instance's whole memory at once. Close would first free each object in it.
	defer func() { _ = instance.Kill() }()
	r, err := readPages(instance, content, c, onPage)
	switch {
	case err == nil:
		return r, nil
	case errors.Is(err, ErrOutOfMemory):
		return r, ErrOutOfMemory
	case errors.Is(err, pdferrors.ErrPassword), errors.Is(err, pdferrors.ErrSecurity):
		return r, unreadable(i18n.New("passage.pdf_protected"))
	}
	return r, unreadable(i18n.New("passage.pdf_damaged"))
}

func readPages(instance pdfium.Pdfium, content []byte, c *cutter, onPage func(done, total int32)) (r Reading, _ error) {
	file, err := instance.OpenDocument(&requests.OpenDocument{File: &content})
	if err != nil {
		return r, err
	}
	count, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: file.Document})
	if err != nil {
		return r, err
	}
	r.Pages = int32(count.PageCount) //nolint:gosec // PDFium counts in 32 bits.
	for c.page = 1; c.page <= r.Pages && !c.isOverLimit(); c.page++ {
		page := requests.Page{ByIndex: &requests.PageByIndex{Document: file.Document, Index: int(c.page - 1)}}
		glyphs, err := pageGlyphs(instance, page)
		if err != nil {
			return r, err
		}
		rules, err := pageRules(instance, page)
		if err != nil {
			return r, err
		}
		markStruckGlyphs(glyphs, rules)
		text := Normalize(lineEndHyphens.Replace(textOf(glyphs)))

		passagesBefore := len(c.passages)
		for line := range strings.SplitSeq(text, "\n") {
			c.write(line, 0, 0)
		}
		c.endPassage()
		if len(c.passages) == passagesBefore {
			r.EmptyPages++
		}
		onPage(c.page, r.Pages)
	}
	return r, nil
}

// pageGlyphs lists a page's characters in the order that PDFium finds, with the spaces and line ends that it infers.
func pageGlyphs(instance pdfium.Pdfium, page requests.Page) ([]glyph, error) {
	loaded, err := instance.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return nil, err
	}
	text := textPage{Pdfium: instance, page: loaded.TextPage}
	count, err := instance.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: text.page})
	if err != nil {
		return nil, err
	}
	var glyphs []glyph
	for i := range count.Count {
		g, err := text.glyph(i)
		if err != nil {
			return nil, err
		}
		glyphs = appendGlyph(glyphs, g)
	}
	_, err = instance.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: text.page})
	return glyphs, err
}

// appendGlyph joins the two halves in which PDFium gives a character beyond U+FFFF, such as a formula's bold digit.
func appendGlyph(glyphs []glyph, g glyph) []glyph {
	if g.char == 0 {
		return glyphs
	}
	if len(glyphs) > 0 {
		previous := &glyphs[len(glyphs)-1]
		if whole := utf16.DecodeRune(previous.char, g.char); whole != unicode.ReplacementChar {
			previous.char = whole
			return glyphs
		}
	}
	return append(glyphs, g)
}

type textPage struct {
	pdfium.Pdfium
	page references.FPDF_TEXTPAGE
}

func (t textPage) glyph(index int) (glyph, error) {
	code, err := t.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: t.page, Index: index})
	if err != nil {
		return glyph{}, err
	}
	g := glyph{char: rune(code.Unicode)} //nolint:gosec // PDFium's characters have 32 bits.
	if g.char == 0 || unicode.IsSpace(g.char) {
		return g, nil
	}
	origin, err := t.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: t.page, Index: index})
	if err != nil {
		return g, err
	}
	font, err := t.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: t.page, Index: index})
	if err != nil {
		return g, err
	}
	transform, err := t.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: t.page, Index: index})
	if err != nil {
		return g, err
	}
	// The matrix turns and scales the font. Many files set every font at size 1, and scale it there.
	m := transform.Matrix
	sin, cos := math.Sincos(math.Atan2(float64(m.B), float64(m.A)))
	g.isUpright = m.B == 0 && m.A > 0
	g.offset = origin.X*cos + origin.Y*sin
	g.baseline = origin.Y*cos - origin.X*sin
	g.size = math.Abs(font.FontSize * (float64(m.D)*cos - float64(m.C)*sin))
	return g, nil
}
