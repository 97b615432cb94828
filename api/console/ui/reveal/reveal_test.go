package reveal

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"sluice/internal/core/safetext"
)

// draw writes pieces as a reader sees them, with each hidden character's mark in angle quotes.
func draw(pieces []Piece) string {
	var seen strings.Builder
	for _, piece := range pieces {
		if piece.Kind == Hidden {
			piece.Text = "‹" + piece.Text + "›"
		}
		seen.WriteString(piece.Text)
	}
	return seen.String()
}

func drawDocument(doc Document) string {
	rows := make([]string, len(doc.Rows))
	for i, row := range doc.Rows {
		rows[i] = row.Indent
		for _, token := range row.Tokens {
			rows[i] += draw(token.Pieces)
		}
	}
	return strings.Join(rows, "\n")
}

func TestJSONIsLaidOutWithItsOrderAndItsDigits(t *testing.T) {
	got := drawDocument(
		JSON([]byte(`{"z":9007199254740993,"a":[1.10,-0,1E400,{}],"z":{"none":null,"empty":[],"yes":true}}`)),
	)
	want := `{
  "z": 9007199254740993,
  "a": [
    1.10,
    -0,
    1E400,
    {}
  ],
  "z": {
    "none": null,
    "empty": [],
    "yes": true
  }
}`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestStringsShowWhatTheyHold(t *testing.T) {
	tests := []struct {
		name, raw, want string
		hidden          int
	}{
		{"a direction override", "\"a\u202eb\"", `"a‹U+202E›b"`, 1},
		{"the same as an escape", `"a\u202Eb"`, `"a‹U+202E›b"`, 1},
		{"a tag character as a surrogate pair", `"\udb40\udc41"`, `"‹U+E0041›"`, 1},
		{"half a surrogate pair", `"\ud800"`, `"‹U+FFFD›"`, 1},
		{"controls", `"\u0000\b\r\u001b\u007f\u0085"`, `"‹U+0000›‹U+0008›‹U+000D›‹U+001B›‹U+007F›‹U+0085›"`, 6},
		{"odd spaces", `"a b\u00a0\u2003\u2028"`, `"a b‹U+00A0›‹U+2003›‹U+2028›"`, 3},
		{"blank letters and selectors", `"\u3164\u2800\u034f\ufe0f"`, `"‹U+3164›‹U+2800›‹U+034F›‹U+FE0F›"`, 4},
		{"a key", `{"to\u200b":1}`, "{\n  \"to‹U+200B›\": 1\n}", 1},
		{"letters written as escapes", `"\u0064rop \u017c\ud83d\ude00"`, `"drop ż😀"`, 0},
		{"other scripts", `"שלום 你好 é"`, `"שלום 你好 é"`, 0},
		{"text that only looks like an escape", `"\\u202e"`, `"\\u202e"`, 0},
		{"a forged end of the string", `"a\u0022,\n\t\"b"`, `"a\",\n\t\"b"`, 0},
		{"malformed JSON", "{\"a\u202e", `{"a\u{202E}`, 1},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			doc := JSON([]byte(test.raw))
			if got := drawDocument(doc); got != test.want || doc.Hidden != test.hidden {
				t.Errorf("got %s with %d hidden, want %s with %d", got, doc.Hidden, test.want, test.hidden)
			}
		})
	}
}

func TestAHugeValueIsShownWholeInFewPieces(t *testing.T) {
	const n = 3 * maxPieces
	tests := map[string]struct{ raw, want string }{
		"many values": {
			`[` + strings.Repeat(`0,`, n) + `"\u202eend"]`,
			`[` + strings.Repeat(`0,`, n) + `"\u{202E}end"]`,
		},
		"many marks": {`"` + strings.Repeat(`\u200b`, n) + `end"`, `"` + strings.Repeat(`\u{200B}`, n) + `end"`},
	}
	for name, test := range tests {
		doc := JSON([]byte(test.raw))
		if len(doc.Rows) != 1 || len(doc.Rows[0].Tokens) != 1 || drawDocument(doc) != test.want || doc.Hidden == 0 {
			t.Errorf("%s: %d rows, %d hidden: %.60s", name, len(doc.Rows), doc.Hidden, drawDocument(doc))
		}
	}
	if pieces := Prose(strings.Repeat("\u200b", n)); len(pieces) != 1 || pieces[0].Text != strings.Repeat(`\u{200B}`, n) {
		t.Errorf("prose came in %d pieces", len(pieces))
	}
}

func TestOnlyProseMayBreakALine(t *testing.T) {
	const text = "a\n\tb\u2066"
	if got := draw(Prose(text)); got != "a\n\tb‹U+2066›" {
		t.Errorf("prose: %q", got)
	}
	if got := draw(Line(text)); got != "a‹U+000A›‹U+0009›b‹U+2066›" {
		t.Errorf("line: %q", got)
	}
}

func TestEveryCharacterOfAStringIsShownOrMarked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		raw, _ := json.Marshal(text)
		pieces := JSON(raw).Rows[0].Tokens[0].Pieces
		shown := 0
		for _, piece := range pieces[1 : len(pieces)-1] {
			if strings.ContainsFunc(piece.Text, safetext.Hides) {
				t.Fatalf("%q is drawn as it is", piece.Text)
			}
			if piece.Kind == Plain {
				shown += len([]rune(piece.Text))
			} else {
				shown++
			}
		}
		if want := len([]rune(text)); shown != want {
			t.Fatalf("%d characters shown of %d", shown, want)
		}
	})
}
