package reveal

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"sluice/internal/core/safetext"
)

// readBack is what a careful reader makes of some pieces. It spells a marked character with mark.
func readBack(t *testing.T, pieces []Piece, mark func(rune) string) string {
	t.Helper()
	var text strings.Builder
	for _, p := range pieces {
		if strings.ContainsFunc(p.Text, safetext.Hides) {
			t.Fatalf("%+q is drawn as it is", p.Text)
		}
		if p.Kind == Hidden {
			r, err := strconv.ParseInt(strings.TrimPrefix(p.Text, "U+"), 16, 32)
			if err != nil {
				t.Fatalf("the mark %q names no character", p.Text)
			}
			p.Text = mark(rune(r))
		}
		text.WriteString(p.Text)
	}
	return text.String()
}

// lexemesOf keeps order, digits and repeated keys.
func lexemesOf(data []byte) (all []json.Token) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		all = append(all, token)
	}
	return all
}

func FuzzAnApproverSeesAllOfTheArguments(f *testing.F) {
	for _, raw := range []string{
		`{"b":[1.0,{},[],null],"a":"x\u202e\",\"c\":\"\\\n\t","a":9007199254740993}`,
		"\"\U000E0041\xff\"",
		`{"cut":`,
		"not\u200bJSON",
		`1 2`,
		``,
	} {
		f.Add([]byte(raw))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		var seen string
		for _, row := range JSON(raw).Rows {
			for _, token := range row.Tokens {
				seen += readBack(t, token.Pieces, func(r rune) string {
					if r < ' ' {
						return fmt.Sprintf(`\u%04x`, r)
					}
					return string(r)
				})
			}
		}
		// A larger value may be drawn as plain text, whose escapes are not JSON's.
		if json.Valid(raw) && len(raw) < maxPieces/3 && !reflect.DeepEqual(lexemesOf([]byte(seen)), lexemesOf(raw)) {
			t.Fatalf("it reads as %s", seen)
		}
	})
}

func FuzzALineHidesNothing(f *testing.F) {
	for _, text := range []string{"plain", "a\u200d\n\u2800b", "\xff\xfe", "U+0041"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if seen := readBack(t, Line(text), func(r rune) string { return string(r) }); len(text) < maxPieces && seen != string([]rune(text)) {
			t.Fatalf("it reads as %+q", seen)
		}
	})
}
