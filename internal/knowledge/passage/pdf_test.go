package passage

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// onePagePDF has a stream of drawing operators, which may use the font F.
func onePagePDF(filter, stream string) string {
	return fmt.Sprintf(`%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length %d%s>> stream
%s
endstream endobj
trailer <</Root 1 0 R>>
%%%%EOF`, len(stream), filter, stream)
}

func TestAPDFKeepsRaisedLoweredAndStruckDigitsApart(t *testing.T) {
	// Chromium printed the first, and LibreOffice exported the second.
	for _, name := range []string{"prices.pdf", "contract.pdf"} {
		if got := textIn(t, name, sample(t, name)); !strings.Contains(got, "A seat costs $25¹ a month, for 10⁶ calls and 3 kg of CO₂.") {
			t.Errorf("%s gave %q", name, got)
		}
	}
	if got := textIn(t, "prices.pdf", sample(t, "prices.pdf")); !strings.Contains(got, "take ~~30~~ 14 days from the 1st.") || !strings.HasSuffix(got, "\n¹25 seats at least.") {
		t.Errorf("prices.pdf gave %q", got)
	}
	if got := textIn(t, "contract.pdf", sample(t, "contract.pdf")); !strings.Contains(got, "take ~~30~~ 14 days, and cost ~~5~~ 0 euros.") {
		t.Errorf("contract.pdf gave %q", got)
	}
	for operators, want := range map[string]string{
		"/F 12 Tf 50 700 Td (10) Tj /F 8 Tf 5 Ts (6) Tj /F 12 Tf 0 Ts ( calls) Tj": "10⁶ calls",
		"/F 1 Tf 12 0 0 12 50 700 Tm (10) Tj 8 0 0 8 63.4 704 Tm (-3) Tj":          "10⁻³",
		"/F 12 Tf 0 1 -1 0 300 100 Tm (10) Tj /F 8 Tf 4 Ts (6) Tj":                 "10⁶",
		"/F 12 Tf 50 700 Td (1) Tj /F 9 Tf (00) Tj":                                "100",
		"/F 12 Tf 50 700 Td (Fee) Tj /F 9 Tf 200 3 Td (25) Tj":                     "Fee 25",
		"/F 12 Tf 50 700 Td (1) Tj /F 9 Tf 0 -11 Td (25) Tj":                       "1\n25",

		"/F 12 Tf 50 700 Td (3014) Tj ET 50 703.5 m 63.3 703.5 l S BT": "~~30~~ 14",
		"/F 12 Tf 50 700 Td (3014) Tj ET 50 698.5 13.3 0.6 re f BT":    "3014",
		"/F 12 Tf 50 700 Td (3014) Tj ET 10 703.5 m 300 703.5 l S BT":  "3014",
	} {
		if got := textIn(t, "drawn.pdf", onePagePDF("", "BT "+operators+" ET")); got != want {
			t.Errorf("%s gave %q, want %q", operators, got, want)
		}
	}
}

func TestAPDFKeepsCharactersThatTakeTwoUnitsOfUTF16(t *testing.T) {
	const characters = "1 begincodespacerange <00> <FF> endcodespacerange 2 beginbfchar <41> <D835DFD0> <42> <D842DFB7> endbfchar"
	file := strings.NewReplacer(
		"/BaseFont/Helvetica", "/BaseFont/Helvetica/ToUnicode 5 0 R",
		"trailer", fmt.Sprintf("5 0 obj <</Length %d>> stream\n%s\nendstream endobj\ntrailer", len(characters), characters),
	).Replace(onePagePDF("", "BT /F 12 Tf 50 700 Td (1A B) Tj ET"))
	if got, want := textIn(t, "formula.pdf", file), "1𝟐 𠮷"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPDFThatOutgrowsItsMemoryIsRefusedAndTheNextIsRead(t *testing.T) {
	// Each pair of bytes unpacks to 128 spaces, and the page draws the 19 MiB of them twelve times.
	stream := strings.Repeat("\x81 ", 19<<13)
	file := strings.Replace(onePagePDF("/Filter/RunLengthDecode", stream), "/Contents 4 0 R", "/Contents["+strings.Repeat("4 0 R ", 12)+"]", 1)
	if _, err := read(t, "bomb.pdf", file); !errors.Is(err, ErrOutOfMemory) {
		t.Errorf("got %v, want %v", err, ErrOutOfMemory)
	}
	if held := MemoryOutsideHeap(); held != 0 {
		t.Errorf("PDFium still holds %d bytes", held)
	}
	if got := textIn(t, "next.pdf", onePagePDF("", "BT /F 12 Tf 50 700 Td (Fine.) Tj ET")); got != "Fine." {
		t.Errorf("the next PDF gave %q", got)
	}
}
