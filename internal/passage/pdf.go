package passage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	pdfPatience = 5 * time.Minute
	// pdfMemory is 512 MiB, in WebAssembly's pages.
	pdfMemory = 8192
)

// sandbox keeps PDFium's machine code, which the first PDF of a process waits for.
var sandbox = wazero.NewRuntimeConfig().WithCompilationCache(wazero.NewCompilationCache())

// PDFium joins the two parts of a word that a line ended in, and puts one of these for the hyphen.
var lineEndHyphens = strings.NewReplacer("\x02", "-", "\ufffe", "-")

// readPDF gives each file a PDFium of its own, in WebAssembly, with no files and no network. So a file can neither
// crash the process nor reach what another left in memory.
func readPDF(parent context.Context, content []byte, c *cutter, onPage func(done, total int32)) (r Reading, err error) {
	ctx, cancel := context.WithTimeout(parent, pdfPatience)
	defer cancel()
	pool, err := webassembly.Init(webassembly.Config{
		Context: ctx, MaxTotal: 1, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
		RuntimeConfig: sandbox.WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(pdfMemory).WithCloseOnContextDone(true),
	})
	if err != nil {
		return r, fmt.Errorf("start PDFium: %w", err)
	}
	defer pool.Close()
	reader, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return r, fmt.Errorf("start PDFium: %w", err)
	}
	switch r, err = readPages(reader, content, c, onPage); {
	case err == nil, parent.Err() != nil:
		return r, parent.Err()
	case ctx.Err() != nil:
		return r, unreadable("This PDF takes longer than the limit of 5 minutes to read. Split it into several files.")
	case errors.Is(err, pdferrors.ErrPassword), errors.Is(err, pdferrors.ErrSecurity):
		return r, unreadable("This PDF is protected by a password. Save a copy without one, and add that.")
	}
	return r, unreadable("This PDF is damaged, or is no PDF at all. Export it again.")
}

func readPages(reader pdfium.Pdfium, content []byte, c *cutter, onPage func(done, total int32)) (r Reading, _ error) {
	file, err := reader.OpenDocument(&requests.OpenDocument{File: &content})
	if err != nil {
		return r, err
	}
	count, err := reader.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: file.Document})
	if err != nil {
		return r, err
	}
	r.Pages = int32(count.PageCount) //nolint:gosec // PDFium counts in 32 bits.
	for c.page = 1; c.page <= r.Pages && !c.overflows(); c.page++ {
		text, err := pageText(reader, requests.Page{ByIndex: &requests.PageByIndex{Document: file.Document, Index: int(c.page - 1)}})
		if err != nil {
			return r, err
		}
		before := len(c.passages)
		for line := range strings.SplitSeq(Tidy(lineEndHyphens.Replace(text)), "\n") {
			c.write(line, 0, 0)
		}
		if c.cut(); len(c.passages) == before {
			r.EmptyPages++
		}
		onPage(c.page, r.Pages)
	}
	return r, nil
}

func runsLeftwards(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Arabic, unicode.Hebrew) && !unicode.IsDigit(r) })
}

// pageText turns round each Arabic or Hebrew word whose letters come from left to right on the page, as PDFium gives
// those that a file has drawn one by one.
func pageText(reader pdfium.Pdfium, page requests.Page) (string, error) {
	plain, err := reader.GetPageText(&requests.GetPageText{Page: page})
	if err != nil {
		return "", err
	} else if !runsLeftwards(plain.Text) {
		return plain.Text, nil
	}
	placed, err := reader.GetPageTextStructured(&requests.GetPageTextStructured{Page: page, Mode: requests.GetPageTextStructuredModeChars})
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for rest := placed.Chars; len(rest) > 0; {
		length := 1
		for length < len(rest) && runsLeftwards(rest[0].Text) && runsLeftwards(rest[length].Text) {
			length++
		}
		word := rest[:length]
		if rest = rest[length:]; word[0].PointPosition.Left < word[length-1].PointPosition.Left {
			slices.Reverse(word)
		}
		for _, char := range word {
			text.WriteString(char.Text)
		}
	}
	return text.String(), nil
}
