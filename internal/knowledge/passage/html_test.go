package passage

import (
	"strings"
	"testing"
)

// textIn is all the text of a file's passages, without the gaps between its paragraphs.
func textIn(t *testing.T, name, content string) string {
	t.Helper()
	passages, err := read(t, name, content)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	var texts []string
	for _, p := range passages {
		texts = append(texts, strings.ReplaceAll(p.Text, "\n\n", "\n"))
	}
	return strings.Join(texts, "\n")
}

// expectTexts reads each key as a file of the name.
func expectTexts(t *testing.T, name string, wanted map[string]string) {
	t.Helper()
	for content, want := range wanted {
		if got := textIn(t, name, content); got != want {
			t.Errorf("%.400s\n got %.400q\nwant %.400q", content, got, want)
		}
	}
}

func TestHTMLKeepsItsNumbers(t *testing.T) {
	expectTexts(t, "page.html", map[string]string{
		`$25<sup>1</sup> and 10<sup>6</sup>`:                      "$25¹ and 10⁶",
		`10<sup>&minus;3</sup>, 101<sub>2</sub>, H<sub>2</sub>O`:  "10⁻³, 101₂, H₂O",
		`25<sup>1,2</sup> 2<sup>n+1</sup> V<sub>max</sub>`:        "25^(1,2) 2^(n+1) V_(max)",
		`2<sup>2<sup>3</sup></sup>`:                               "2^(2³)",
		`1<sup>st</sup> Acme<sup>®</sup> 25<sup><a>[1]</a></sup>`: "1st Acme® 25[1]",
		`10<sup> 6 </sup>calls`:                                   "10 ⁶ calls",
		`<p>10<sup>6<p>25`:                                        "10⁶\n25",

		`<del>30</del><ins>14</ins> days`:                  "~~30~~ 14 days",
		`<s>$30</s> $14, <strike>5</strike>4`:              "~~$30~~ $14, ~~5~~ 4",
		`1<del>0</del><ins>5</ins>0`:                       "1~~0~~50",
		`<del><p>Free.</p><p>For ever.</p></del><p>$5</p>`: "~~Free.~~\n~~For ever.~~\n$5",

		`10<span style="vertical-align: super">6</span>`:                                                           "10⁶",
		`<span style="TEXT-DECORATION:underline line-through">30</span>14`:                                         "~~30~~ 14",
		`<span class="old line-through">30</span>14`:                                                               "~~30~~ 14",
		`<style>/* a */ .c1, p.x{vertical-align:super} .c2{text-decoration:none}</style>10<span class=c1>6</span>`: "10⁶",

		`<span class="dollars">25</span><span class="cents">99</span>`:           "25 99",
		`<a href="a">2023</a><a href="b"><b>2024</b></a><a href="c">All</a>`:     "2023 2024 All",
		`<span>25</span><span>.99</span> <b>1</b>000 <b>2</b><i>0</i>`:           "25.99 1000 20",
		`<span lang="en">20</span><span style="color:red">24</span>`:             "2024",
		`<span>Hand</span><span>book</span> <code><span>0</span><span>X1</span>`: "Handbook 0X1",

		`<math><msup><mn>10</mn> <mn>6</mn></msup><mo>+</mo><mn>3</mn><mfrac><mn>1</mn><mrow><mi>x</mi><mo>+</mo><mn>2</mn></mrow></mfrac>` +
			`<annotation>10^6</annotation></math>`: "10⁶+3 1/(x+2)",
	})
}

func TestDigitsOnBothSidesOfAnElementsEdgeStayApart(t *testing.T) {
	expectTexts(t, "page.html", map[string]string{
		`$25<a class="footnote" href="#note">1</a>`:            "$25 1",
		`$25<span class="cents">99</span>`:                     "$25 99",
		`$25<small>99</small>`:                                 "$25 99",
		`<span class="count">3</span>100 g`:                    "3 100 g",
		`<span style="display: none">007</span>7`:              "007 7",
		`10<span style="position:relative; top:-4pt">6</span>`: "10 6",
		`10<span style="vertical-align: 30%">6</span>`:         "10 6",

		`$25<sup><a href="#note">1</a></sup> <var>10</var><sup>6</sup>`:                           "$25¹ 10⁶",
		`<span style="vertical-align:baseline">20</span><span style="vertical-align:baseline">24`: "2024",
		`<span class="initial">A</span>4 <code>1<span class="digit">0</span></code>`:              "A4 10",
	})
}

func TestAnXHTMLElementThatClosesItselfLeavesThePageReadable(t *testing.T) {
	expectTexts(t, "page.xhtml", map[string]string{
		`<head><title/></head><p>10<sup>6</sup></p>`: "10⁶",
		`<script src="a.js"/><p>10<sup>6</sup></p>`:  "10⁶",
	})
}

func TestHTMLListsKeepTheirNumbers(t *testing.T) {
	expectTexts(t, "page.html", map[string]string{
		`<ol><li>a<li><p>b</p><p>c</p></ol>`:                                            "1. a\n2. b\nc",
		`<ol start="4"><li>a<li value="9">b<li></li><li>c</ol>`:                         "4. a\n9. b\n11. c",
		`<ol reversed><li>a<ul><li>b</ul><li>c</ol><ol reversed><li>d`:                  "2. a\n  • b\n1. c\n1. d",
		`<ol type="I" start="3"><li>a<ol type="a" start="26"><li>b<li>c</ol><li>d</ol>`: "III. a\n  z. b\n  aa. c\nIV. d",
		`<ol style="list-style-type: upper-alpha"><li><ol><li>a</ol></ol>`:              "A. 1. a",
		`<font><ol><li>a</font><li>b</ol>`:                                              "1. a\n2. b",
	})
}

func TestHTMLTablesKeepEachValueInItsColumn(t *testing.T) {
	const header = "<table><tr><th>A<th>B<th>C"
	expectTexts(t, "page.html", map[string]string{
		header + `<tr><td></td><td>2</td><td></td></tr></table>`:                   "| A | B | C |\n|  | 2 |  |",
		header + `<tr><td><p>1</p></td><td><div>2</div><td><h3>3</h3><tr><td><p>4`: "| A | B | C |\n| 1 | 2 | 3 |\n| 4 |",
		header + `<tr><td>10<br>500<td><p>1</p><p>2</p><td>x|y`:                    "| A | B | C |\n| 10; 500 | 1; 2 | x\\|y |",
		header + `<tr><td colspan=2>1<td>3<tr><td colspan=99>Note`:                 "| A | B | C |\n| 1 | 1 | 3 |\n| Note |",
		header + `<tr><td rowspan=2>1<td>2<td rowspan=0>3<tr><td>5<tr><td>7`:       "| A | B | C |\n| 1 | 2 | 3 |\n| 1 | 5 | 3 |\n| 7 |  | 3 |",
		header + `<tbody><tr><td rowspan=9>1<td>2<tbody><tr><td>4<td>5`:            "| A | B | C |\n| 1 | 2 |\n| 4 | 5 |",
		header + `<tr><td>1<td><table><tr><td>x<td>2<tr><td>y<td>3</table><td>4`:   "| A | B | C |\n| 1 | [x \\| 2; y \\| 3] | 4 |",
		header + `<tr><td>1<sup>2<td><s>3<td>4</table>5`:                           "| A | B | C |\n| 1² | ~~3~~ | 4 |\n5",
		header + `</tr><td>1<td>2</tr><table><td>3<td>4</table>5`:                  "| A | B | C |\n| 1 | 2 |\n| 3 | 4 |\n5",
		`<table><caption>Fees<tr><th>Small<td>9<tr><th>Large<td>19`:                "Fees\n| Small | 9 |\n| Large | 19 |",
		`<td>1</td><td>2</td>`: "1\n2",
	})
}

func TestATableThatArrangesAPageKeepsItsSections(t *testing.T) {
	passages, err := read(t, "mail.html", `<table><tr><td>Menu</td><td>
		<h1>Fees</h1><p>Per month.</p>
		<table><tr><td>Plan<td>Fee<tr><td>Small<td>9</table>
		</td></tr></table>`)
	want := Passage{Heading: "Fees", FirstLine: 2, LastLine: 3, Text: "Fees\n\nPer month.\n\n| Plan | Fee |\n| Small | 9 |"}
	if err != nil || len(passages) != 2 || passages[1] != want {
		t.Errorf("got %+v and %v, want the menu and then %+v", passages, err, want)
	}
}

func TestTextThatIsStruckOutIsMarkedInEachOfItsPassages(t *testing.T) {
	passages, err := read(t, "terms.html", "<del>"+strings.Repeat("Refunds are free. ", 200)+"</del>")
	if err != nil || len(passages) < 3 {
		t.Fatalf("got %d passages and %v", len(passages), err)
	}
	for _, p := range passages {
		if !strings.HasPrefix(p.Text, "~~Refunds") || !strings.HasSuffix(p.Text, "free.~~") {
			t.Errorf("this reads as if it applied: %q", p.Text)
		}
	}
}
