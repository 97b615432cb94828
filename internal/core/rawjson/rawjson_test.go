package rawjson_test

import (
	"encoding/json"
	"strings"
	"testing"

	"sluice/internal/core/rawjson"
)

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

func TestCheckAcceptsWellFormedJSONAndLeavesItAlone(t *testing.T) {
	for _, text := range []string{
		`{}`, " {\"a\": [1, null]}\r\n\t", `"text"`, `12`, `{"n":1e999}`, `{"a":{"a":1},"A":2}`, `"\ud83d\ude00\u0000"`, nested(rawjson.MaxDepth),
	} {
		data := []byte(text)
		if err := rawjson.Check(data); err != nil || string(data) != text {
			t.Errorf("%.40q: got %v, and it is now %.40q", text, err, data)
		}
	}
}

func TestCheckNamesTheCauseAndQuotesNoValue(t *testing.T) {
	for text, want := range map[string]string{
		``:                                    "ends too early",
		`{"a":"secret`:                        "ends too early",
		`{"a":[1`:                             "ends too early",
		`{"a":secret}`:                        "malformed at byte 5",
		`{"a":1,}`:                            "malformed at byte",
		"{\"a\":\"secret\xff\"}":              "UTF-8",
		`{"a":"secret\ud800"}`:                "malformed at byte",
		`{} "secret"`:                         "more text follows",
		"{}\u00a0":                            "more text follows",
		"{}\f":                                "more text follows",
		`{"to":"secret","to":2}`:              `duplicate key "to"`,
		`{"a":[{"to":1,"\u0074o":"secret"}]}`: `duplicate key "to"`,
		nested(rawjson.MaxDepth + 1):          "limit of 200",
		strings.Repeat(`{"a":`, 100_000):      "limit of 200",
	} {
		err := rawjson.Check([]byte(text))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestIsObjectLooksPastWhiteSpace(t *testing.T) {
	for text, want := range map[string]bool{"\n\t{}": true, `[]`: false, `null`: false, `"{"`: false, ``: false} {
		if rawjson.IsObject([]byte(text)) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}

func TestCanonicalIgnoresSpellingButNoDigit(t *testing.T) {
	for text, want := range map[string]string{
		` { "b": [2, 1], "a": {"d": 1, "c": 2} }`: `{"a":{"c":2,"d":1},"b":[2,1]}`,
		`{"\u0061":"\u00e9\/<"}`:                  `{"a":"é/<"}`,
		`[9007199254740993, 1.10, 1e999, -0]`:     `[9007199254740993,1.10,1e999,-0]`,
	} {
		data := []byte(text)
		if got, err := rawjson.Canonical(data); err != nil || string(got) != want || string(data) != text {
			t.Errorf("%s: got %s, %v, want %s", text, got, err, want)
		}
	}
	if got, err := rawjson.Canonical([]byte(`{"a":`)); err == nil {
		t.Errorf("malformed JSON became %s", got)
	}
}

func TestRawValuesPassThroughWithOnlyTheirWhiteSpaceLost(t *testing.T) {
	var message struct {
		Raw  json.RawMessage `json:"raw"`
		List []string        `json:"list"`
	}
	text := `{"LIST": ["x"], "raw": {"z": 9007199254740993, "a": "\u00e9<\ud800", "z": 1.10}}`
	if err := rawjson.Unmarshal([]byte(text), &message); err != nil {
		t.Fatal(err)
	}
	want := `{"raw":{"z":9007199254740993,"a":"\u00e9<\ud800","z":1.10},"list":[]}`
	if got, err := rawjson.Marshal(message); err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
