package passage

import (
	"fmt"
	"strings"
	"testing"
)

// tableFiles writes the same rows in each format, by the file's name. The first row is the header.
func tableFiles(t *testing.T, rows [][]string) map[string]string {
	var marked, unmarked, markdown, csv, tsv, word strings.Builder
	for i, row := range rows {
		tag := "<td>"
		if i == 0 {
			tag = "<th>"
		}
		marked.WriteString("<tr>" + tag + strings.Join(row, tag) + "\n")
		unmarked.WriteString("<tr><td>" + strings.Join(row, "<td>") + "\n")
		markdown.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			markdown.WriteString(strings.Repeat("|:-", len(row)) + "|\n")
		}
		csv.WriteString(strings.Join(row, ";") + "\r\n")
		tsv.WriteString(strings.Join(row, "\t") + "\n")
		var cells []string
		for _, text := range row {
			cells = append(cells, wordCell("", text))
		}
		word.WriteString(wordRow(cells...))
	}
	return map[string]string{
		"marked.html": "<table>" + marked.String(), "unmarked.html": "<table>" + unmarked.String(),
		"pipes.md": markdown.String(), "html.md": "<table>" + marked.String() + "</table>",
		"sheet.csv": csv.String(), "sheet.tsv": tsv.String(), "word.docx": wordFile(t, wordTable(word.String()), nil),
	}
}

func TestEachPassageOfATableHasItsHeader(t *testing.T) {
	rows := [][]string{{"Part", "Price", "Stock"}}
	for i := range 400 {
		rows = append(rows, []string{fmt.Sprint("P", i), fmt.Sprint(i, ",50"), "7"})
	}
	for name, content := range tableFiles(t, rows) {
		passages, err := read(t, name, content)
		if err != nil || len(passages) < 5 {
			t.Fatalf("%s: got %d passages and %v", name, len(passages), err)
		}
		next := 0
		for _, p := range passages {
			body, hasHeader := strings.CutPrefix(p.Text, "| Part | Price | Stock |\n")
			if !hasHeader || runeCount(p.Text) > maxLength {
				t.Fatalf("%s: a passage lacks the header, or is too long: %q", name, p.Text)
			}
			for line := range strings.SplitSeq(strings.TrimPrefix(body, "|:-|:-|:-|\n"), "\n") {
				if want := fmt.Sprintf("| P%d | %[1]d,50 | 7 |", next); line != want {
					t.Fatalf("%s: got the row %q, want %q", name, line, want)
				}
				next++
			}
			if lines := strings.Split(content, "\n"); name != "word.docx" && !strings.Contains(lines[p.LastLine-1], fmt.Sprint("P", next-1)) {
				t.Errorf("%s: the passage that ends with P%d cites line %d", name, next-1, p.LastLine)
			}
		}
		if next != 400 {
			t.Errorf("%s: got %d rows, want 400", name, next)
		}
	}
}

func TestARowTooLongForAPassageNamesItselfAndItsColumnsInEach(t *testing.T) {
	header, values := []string{"Part"}, []string{"P1"}
	for i := range 200 {
		header, values = append(header, fmt.Sprint("Week ", i)), append(values, fmt.Sprint(i*3))
	}
	for name, content := range tableFiles(t, [][]string{header, values}) {
		passages, _ := read(t, name, content)
		for i := range 200 {
			line, found := fmt.Sprintf("\nWeek %d: %d\n", i, i*3), false
			for _, p := range passages {
				found = found || (strings.Contains(p.Text+"\n", line) && strings.Contains(p.Text, "Part: P1\n"))
			}
			if !found {
				t.Fatalf("%s: no passage has %q with its part: %+v", name, line, passages)
			}
		}
	}
	for name, content := range tableFiles(t, [][]string{{"Part", "Notes", "Price"}, {"P1", strings.Repeat("It rusts. ", 400), "9"}}) {
		passages, _ := read(t, name, content)
		sentences := 0
		for _, p := range passages {
			sentences += strings.Count(p.Text, "It rusts.")
			if strings.Contains(p.Text, "rusts") && !strings.Contains(p.Text, "Part: P1\nNotes:\nIt rusts.") {
				t.Errorf("%s: a part of the long cell does not say whose it is: %q", name, p.Text)
			}
		}
		if last := passages[len(passages)-1].Text; sentences != 400 || !strings.HasSuffix(last, "Price: 9") {
			t.Errorf("%s: got %d sentences of 400, and the end %q", name, sentences, last)
		}
	}
}

func TestAHeaderOfSeveralRowsIsRepeatedWithItsCaption(t *testing.T) {
	const top = "Sales\n| Shop | 2025 | 2025 |\n| Shop | Q1 | Q2 |\n| North"
	body := strings.Repeat("<tr><td>North<td>1<td>2", 200)
	for _, header := range []string{
		`<thead><tr><td rowspan=2>Shop<td colspan=2>2025<tr><td>Q1<td>Q2</thead>`,
		`<tr><th rowspan=2>Shop<th colspan=2>2025<tr><th>Q1<th>Q2`,
		`<tr><td rowspan=2>Shop<td colspan=2>2025<tr><td>Q1<td>Q2`,
	} {
		passages, _ := read(t, "sales.html", "<table><caption>Sales</caption>"+header+body)
		if last := passages[len(passages)-1].Text; len(passages) < 2 || !strings.HasPrefix(last, top) {
			t.Errorf("%s: the last passage is %q", header, last)
		}
	}
	sheet, _ := read(t, "sales.csv", "Sales,,,,\n,2025,,2026,\nShop,Q1,Q2,Q1,Q2\n"+strings.Repeat("North,1,2,3,4\n", 200))
	if last := sheet[len(sheet)-1].Text; !strings.HasPrefix(last, "Sales\n|  | 2025 |  | 2026 |  |\n| Shop | Q1 | Q2 | Q1 | Q2 |\n| North") {
		t.Errorf("in a CSV file, the last passage is %q", last)
	}
	passages, _ := read(t, "two.html", "<table><tr><th>Shop<th>Staff<tr><td>North<td>3<tr><th>Shop<th>Rent"+strings.Repeat("<tr><td>North<td>900", 200))
	if last := passages[len(passages)-1].Text; !strings.HasPrefix(last, "| Shop | Rent |\n") {
		t.Errorf("below a second header, the last passage is %q", last)
	}
}

func TestAHeaderIsRepeatedHoweverItIsMarked(t *testing.T) {
	const years, titledYears = "| Shop | 2025 | 2026 |\n", "| Sales |\n| Shop | 2025 | 2026 |\n"
	body := strings.Repeat("<tr><td>North<td>1<td>2", 200)
	for name, c := range map[string]struct{ rows, header string }{
		"below a plain title":     {"<tr><td colspan=3>Sales<tr><th>Shop<th>2025<th>2026" + body, titledYears},
		"below a marked title":    {"<tr><th colspan=3>Sales<tr><td>Shop<td>2025<td>2026" + body, titledYears},
		"with a plain corner":     {"<tr><td>Shop<th>2025<th>2026" + body, years},
		"after an earlier header": {"<tr><th>Shop<th>2023<th>2024" + body + "<tr><th>Shop<th>2025<th>2026" + body, years},
		"above a subtotal":        {"<tr><th>Shop<th>2025<th>2026" + body + "<tr><th>Total<th>200<th>400" + body, years},
		"like every other row":    {"<tr><th>Shop<th>2025<th>2026" + strings.Repeat("<tr><th>North<th>open<th>shut", 200), years},
		"above a cell with a heading": {
			"<tr><td>Shop<td>2025<td>2026<tr><td>South<td><h4>Note</h4>" + strings.Repeat("It was shut. ", 60) + "<td>0" + body, years,
		},
	} {
		passages, err := read(t, "sales.html", "<table>"+c.rows)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if last := passages[len(passages)-1].Text; !strings.HasPrefix(last, c.header+"| North") {
			t.Errorf("%s: the last passage is %.100q", name, last)
		}
	}
}

func TestALongCSVRowWithTooManyValuesHasTheHeaderInEachPassage(t *testing.T) {
	passages, err := read(t, "sheet.csv", "Part,Notes\nNut,None\nPin,None\nBolt,"+strings.Repeat("It rusts, slowly. ", 200))
	if err != nil || len(passages) < 3 {
		t.Fatalf("got %d passages and %v", len(passages), err)
	}
	for _, p := range passages {
		if !strings.HasPrefix(p.Text, "| Part | Notes |\n") {
			t.Errorf("a passage lacks the header: %.100q", p.Text)
		}
	}
}

func TestCSVIsReadAsSpreadsheetsSaveIt(t *testing.T) {
	const prices = "| Part | Price |\n| Bolt | 1,50 |"
	expectTexts(t, "sheet.csv", map[string]string{
		"Part,Price\nBolt,\"1,50\"\n":                      prices,
		"\ufeffPart;Price\r\nBolt;1,50\r\n;\r\n\r\n":       prices,
		"\"Part\"\t\"Price\"\rBolt\t1,50":                  prices,
		"sep=|\nPart|Price\nBolt|1,50":                     prices,
		"Part, Price\nBolt, \"1,50\"":                      prices,
		"Prices, 2026;\n;\nPart;Price\nBolt;1,50\n":        "Prices, 2026\n" + prices,
		"Part;Price, net\nBolt;1,50":                       "| Part | Price, net |\n| Bolt | 1,50 |",
		"Part,Tags\nBolt,a;b\nNut,c;d":                     "| Part | Tags |\n| Bolt | a;b |\n| Nut | c;d |",
		"Price\n1,50\n2,75\n":                              "| Price |\n| 1,50 |\n| 2,75 |",
		"A\tB\tC\n\t\t3\n":                                 "| A | B | C |\n|  |  | 3 |",
		"A,B\n\"10\n500\",\"say \"\"hi\"\"\"\n":            "| A | B |\n| 10; 500 | say \"hi\" |",
		"A,B\n5\" pipe,\"1,5\"\n\"Big\" box,2\n\"x,3\ny,4": "| A | B |\n| 5\" pipe | 1,5 |\n| \"Big\" box | 2 |\n| \"x | 3 |\n| y | 4 |",
		"Part,Price\nBolt,1,500\nNut,2\nPin,3":             "| Part | Price |\nBolt,1,500\n| Nut | 2 |\n| Pin | 3 |",
		"Part,Price":                                       "| Part | Price |",
	})
	passages, _ := read(t, "sheet.csv", "sep=;\nA;B\n\n\"1\n2\";3\n\"4\n5\";6\n")
	if p := passages[0]; p.FirstLine != 2 || p.LastLine != 7 {
		t.Errorf("got lines %d to %d, want 2 to 7", p.FirstLine, p.LastLine)
	}
}

func TestMergedCellsCannotMakeAFileLargerThanTheLimit(t *testing.T) {
	// Each of these characters takes four bytes, so the limit on text comes before the limit on passages.
	_, err := read(t, "bomb.html", "<table><tr><th>A<th>B<tr><td rowspan=0>"+strings.Repeat("𝐱", 900)+strings.Repeat("<tr><td>1", 12_000))
	if err == nil || !strings.Contains(err.Error(), "32 MiB of text") {
		t.Errorf("got %v", err)
	}
}
