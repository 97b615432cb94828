package passage

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sluice/internal/core/fault"
)

const wordNamespaces = `xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
	xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"`

// wordParts are the parts of a Word file with a body, and with the contents of other parts by their kinds.
func wordParts(body string, others map[string]string) map[string]string {
	relationship := func(kind, target string) string {
		return fmt.Sprintf(`<Relationship Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/%s" Target="%s"/>`, kind, target)
	}
	parts := map[string]string{
		"_rels/.rels":        "<Relationships>" + relationship("officeDocument", "/word/document2.xml") + "</Relationships>",
		"word/document2.xml": "\ufeff<w:document " + wordNamespaces + "><w:body>" + body + "</w:body></w:document>",
	}
	var related string
	for kind, content := range others {
		parts["word/"+kind+".xml"] = fmt.Sprintf("<w:%s %s>%s</w:%[1]s>", kind, wordNamespaces, content)
		related += relationship(kind, kind+".xml")
	}
	parts["word/_rels/document2.xml.rels"] = "<Relationships>" + related + "</Relationships>"
	return parts
}

func wordFile(t *testing.T, body string, others map[string]string) string {
	return zipped(t, wordParts(body, others), nil)
}

// zipped stores parts without compression. Each of the claimed sizes takes the place of a part's true size.
func zipped(t *testing.T, parts map[string]string, claimed map[string]uint64) string {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range parts {
		header, create := &zip.FileHeader{Name: name}, archive.CreateHeader
		if size, lies := claimed[name]; lies {
			header.CompressedSize64, header.UncompressedSize64 = uint64(len(content)), size
			create = archive.CreateRaw
		}
		part, err := create(header)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = part.Write([]byte(content))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func wordRun(properties, text string) string {
	return "<w:r><w:rPr>" + properties + "</w:rPr><w:t>" + text + "</w:t></w:r>"
}

func wordParagraph(properties string, content ...string) string {
	return "<w:p><w:pPr>" + properties + "</w:pPr>" + strings.Join(content, "") + "</w:p>"
}

func wordCell(properties, text string) string {
	return "<w:tc><w:tcPr>" + properties + "</w:tcPr>" + wordParagraph("", wordRun("", text)) + "</w:tc>"
}

func wordRow(content ...string) string { return "<w:tr>" + strings.Join(content, "") + "</w:tr>" }
func wordTable(rows ...string) string  { return "<w:tbl>" + strings.Join(rows, "") + "</w:tbl>" }

func TestAWordFileThatAWordProcessorSavedKeepsItsNumbers(t *testing.T) {
	want := Reading{HasTrackedChanges: true, Passages: []Passage{
		{Heading: "Contract", Text: "Contract\n\nA seat costs $25[^1] a month, for 10⁶ calls and 3 kg of CO₂.\n[^1]: 25 seats at least.\n\n" +
			"Refunds take 14 days, and cost ~~5~~ 0 euros."},
		{Heading: "Contract > Fees", Text: "Fees\n\n| Region | Plan | Fee |\n| North | Small | 9 |\n| North | Large | 19; 500 |\n|  | On request | On request |\n\n" +
			"4. Sign.\n\n  (a) In ink.\n\n  (b) Twice.\n\n5. Pay."},
	}}
	content := []byte(sample(t, "contract.docx"))
	for _, name := range []string{"contract.docx", "CONTRACT.DOCX", "contract"} {
		got, err := Read(FormatOf(name, content), content, nil)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestWordTextIsWhatAReaderSees(t *testing.T) {
	plain := func(text string) string { return wordRun("", text) }
	line := func(content ...string) string { return wordParagraph("", content...) }
	formula := func(text string) string { return "<m:r><m:t>" + text + "</m:t></m:r>" }
	const raised = `<w:vertAlign w:val="superscript"/>`
	others := map[string]string{
		"styles": `<w:style w:styleId="Up"><w:rPr>` + raised + `</w:rPr></w:style><w:style w:styleId="Note"><w:basedOn w:val="Up"/></w:style>
			<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>`,
		"endnotes": `<w:endnote w:id="7">` + line("<w:r><w:endnoteRef/></w:r>", plain(" Net.")) + line(plain("2026")) + `</w:endnote>`,
	}
	for _, c := range [][2]string{
		{line(plain("20"), wordRun("<w:b/>", "26"), wordRun(raised, "-"), wordRun(raised, "1")), "2026⁻¹"},
		{line(plain("25"), wordRun(`<w:rStyle w:val="Note"/>`, "1"), wordRun(`<w:rStyle w:val="Loop"/><w:strike w:val="0"/>`, " a")), "25¹ a"},
		{line(plain("25"), wordRun(`<w:rPrChange><w:rPr>`+raised+`</w:rPr></w:rPrChange>`, "0"), wordRun("<w:vanish/>", "9")), "250"},
		{line(plain("1"), `<w:del><w:r><w:delText>0</w:delText></w:r></w:del><w:ins>`, plain("5"), `</w:ins>`, plain("0")), "150"},
		{line(`<w:moveFrom>`, plain("a"), `</w:moveFrom>`, plain("b"), `<w:moveTo>`, plain("a"), `</w:moveTo>`), "ba"},
		{wordParagraph(`<w:rPr><w:del/></w:rPr>`, plain("Hand")) + line(plain("book")), "Handbook"},
		{line(plain("9"), `<w:r><w:endnoteReference w:id="7"/></w:r>`), "9[^i]\n[^i]: Net. 2026"},
		{line(`<w:r><w:t>1</w:t><w:tab/><w:t>2</w:t><w:br/><w:t>3</w:t><w:noBreakHyphen/><w:t>4</w:t><w:sym w:font="Symbol" w:char="F0B1"/><w:t>5</w:t></w:r>`), "1 2\n3-4±5"},
		{line(`<w:r><AlternateContent><Choice><symEx char="274C"/></Choice><Fallback><w:t>❌</w:t></Fallback></AlternateContent></w:r>`, plain(" Refunds")), "❌ Refunds"},
		{line(`<w:r><w:instrText>PAGEREF 12</w:instrText></w:r><w:hyperlink>`, plain("3"), `</w:hyperlink>`), "3"},
		{"<w:sdt><w:sdtContent>" + line(plain("a")) + "</w:sdtContent></w:sdt>", "a"},
		{line(plain("1"), "<w:r><AlternateContent><Choice><w:txbxContent>"+line(plain("Box"))+"</w:txbxContent></Choice><Fallback><w:txbxContent>"+
			line(plain("Box"))+"</w:txbxContent></Fallback></AlternateContent></w:r>", plain("2")), "Box\n12"},
		{line("<m:oMath><m:sSup><m:e>" + formula("10") + "</m:e><m:sup>" + formula("6") + "</m:sup></m:sSup><m:f><m:num>" + formula("1") + "</m:num><m:den>" +
			formula("2") + "</m:den></m:f><m:rad><m:deg/><m:e>" + formula("9") + "</m:e></m:rad></m:oMath>"), "10⁶ (1)/(2) √(9)"},
		{wordTable(
			wordRow(wordCell("", "A"), wordCell("", "B"), wordCell("", "C")),
			wordRow(`<w:trPr><w:gridBefore w:val="1"/></w:trPr>`, wordCell(`<w:hMerge w:val="restart"/>`, "2"), wordCell(`<w:hMerge/>`, "")),
			wordRow(`<w:trPr><w:del/></w:trPr>`, wordCell("", "Gone")),
			wordRow(wordCell("", "1"), "<w:tc>"+wordTable(wordRow(wordCell("", "x"), wordCell("", "y")))+"<w:p/></w:tc>", wordCell("", "3")),
		), "| A | B | C |\n|  | 2 | 2 |\n| 1 | [x \\| y] | 3 |"},
	} {
		if got := textIn(t, "a.docx", wordFile(t, c[0], others)); got != c[1] {
			t.Errorf("%s\n got %q\nwant %q", c[0], got, c[1])
		}
	}
}

func TestWordListsAreNumberedAsWordShowsThem(t *testing.T) {
	item := func(list, level int, text string) string {
		return wordParagraph(fmt.Sprintf(`<w:numPr><w:ilvl w:val="%d"/><w:numId w:val="%d"/></w:numPr>`, level, list), wordRun("", text))
	}
	file := wordFile(t,
		wordParagraph(`<w:pStyle w:val="berschrift1"/>`, wordRun("", "Terms"))+item(1, 1, "a")+item(1, 1, "b")+
			item(2, 0, "goes on")+item(2, 1, "c")+item(3, 0, "again")+item(3, 0, "d")+item(0, 0, "none"),
		map[string]string{
			"styles": `<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>`,
			"numbering": `<w:abstractNum w:abstractNumId="0">
				<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="upperRoman"/><w:lvlText w:val="Part %1"/></w:lvl>
				<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:isLgl/><w:lvlText w:val="%1.%2"/></w:lvl></w:abstractNum>
				<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="0"/></w:num>
				<w:num w:numId="3"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>`,
		})
	passages, err := read(t, "terms.docx", file)
	want := []Passage{{Heading: "Part I Terms", Text: "Part I Terms\n\n  1.1 a\n\n  1.2 b\n\nPart II goes on\n\n  2.1 c\n\nPart IX again\n\nPart X d\n\nnone"}}
	if diff := cmp.Diff(want, passages); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestAWordFileThatCannotBeReadIsRefusedWithItsCause(t *testing.T) {
	const mainPart = "word/document2.xml"
	text := wordParagraph("", wordRun("", "Pay 100."))
	parts := wordParts(text, nil)
	workbook := wordParts("", nil)
	workbook[mainPart] = "<workbook><t>1</t></workbook>"
	for name, c := range map[string][2]string{
		"a password":            {string(compoundFileSignature) + "\x00", "password"},
		"cut short":             {sample(t, "contract.docx")[:3000], "damaged"},
		"a changed byte":        {strings.Replace(zipped(t, parts, nil), "Pay 100", "Pay 900", 1), "damaged"},
		"another archive":       {zipped(t, map[string]string{"a.txt": "a"}, nil), "no Word file"},
		"a spreadsheet":         {zipped(t, workbook, nil), "no Word file"},
		"a bomb":                {zipped(t, parts, map[string]uint64{mainPart: 1 << 40}), "limit of 64 MiB"},
		"a bomb that hides it":  {zipped(t, parts, map[string]uint64{mainPart: 10}), "damaged"},
		"an entity of its own":  {wordFile(t, wordParagraph("", wordRun("", "&laugh;")), nil), "damaged"},
		"an unmerged file":      {wordFile(t, text+`<w:altChunk id="terms"/>`, nil), "save it in Word"},
		"endless nesting":       {wordFile(t, strings.Repeat("<w:sdt>", 1000)+text+strings.Repeat("</w:sdt>", 1000), nil), "damaged"},
		"nothing but a picture": {wordFile(t, wordParagraph("", "<w:r><w:drawing/></w:r>"), nil), "no text"},
	} {
		if _, err := read(t, "a.docx", c[0]); !fault.Is(err, fault.InvalidInput) || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: got %v, want a refusal that says %q", name, err, c[1])
		}
	}
}
