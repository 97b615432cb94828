package safetext_test

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sluice/internal/core/safetext"
)

func TestALineSpellsOutWhatAReaderCouldMiss(t *testing.T) {
	for text, want := range map[string]string{
		"Zoë 日本語 🙂 a\\b":      "Zoë 日本語 🙂 a\\b",
		"one\r\ntwo\tthree":   `one\u{000D}\u{000A}two\u{0009}three`,
		"\x1b[2J\u009b":       `\u{001B}[2J\u{009B}`,
		"note\u202efdp.exe":   `note\u{202E}fdp.exe`,
		"a\u00a0b\u200b":      `a\u{00A0}b\u{200B}`,
		"\u2800\u3164\ufe0f":  `\u{2800}\u{3164}\u{FE0F}`,
		"tag\U000E0041":       `tag\u{E0041}`,
		"bytes that are \xff": `bytes that are \u{FFFD}`,
	} {
		if got := safetext.Line(text); got != want {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}

func TestJSONKeepsItsValueAndItsLayoutAndHidesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text") + "\u202e\U000E0041"
		document, err := json.MarshalIndent([]string{text}, "", "  ")
		if err != nil {
			t.Fatal(err)
		}
		shown := safetext.JSON(document)
		lines := strings.Split(shown, "\n")
		if len(lines) != 3 || strings.ContainsFunc(lines[1], safetext.Hides) {
			t.Fatalf("want three lines that hide nothing, got %q", shown)
		}
		var read []string
		if err := json.Unmarshal([]byte(shown), &read); err != nil || read[0] != text {
			t.Fatalf("%s reads as %q, %v", shown, read, err)
		}
	})
}
