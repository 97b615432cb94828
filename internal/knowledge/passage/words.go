package passage

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Words are those of a query, as Index spells them. Postgres would go by its locale, in which it may know neither the case
// nor the punctuation of anything but ASCII.
func Words(text string) []string { return split(fold(text), false) }

// Index is the words by which a text is found, between spaces. A word with a hyphen is there whole too, since the
// hyphen may only have been the end of a line. So is one with a raised or lowered digit, since people type CO₂ as CO2.
func Index(text string) string {
	folded := fold(text)
	words := split(folded, true)
	for field := range strings.FieldsSeq(hyphens.Replace(folded)) {
		if strings.Contains(strings.Trim(field, "-"), "-") {
			words = append(words, split(strings.ReplaceAll(field, "-", ""), false)...)
		}
	}
	if strings.ContainsAny(text, scriptDigits) {
		for _, word := range wordWithScriptDigits.FindAllString(text, -1) {
			words = append(words, Words(norm.NFKC.String(word))...)
		}
	}
	return strings.Join(words, " ")
}

const scriptDigits = "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉"

var wordWithScriptDigits = regexp.MustCompile(`(?:\pL+[` + scriptDigits + `]+)+\pL*`)

var (
	// People leave out the marks of these scripts when they type. In the others, marks are vowels.
	optionalMarks = []*unicode.RangeTable{unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Arabic, unicode.Hebrew}
	// These put no spaces between words or, in Korean, between a word and its particles.
	unspaced = []*unicode.RangeTable{
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
	}
	hyphens = strings.NewReplacer("-\n", "-", "\u2010\n", "-", "\u2010", "-")
	// Unicode does not take these apart.
	plainLetters = strings.NewReplacer("ł", "l", "ø", "o", "đ", "d", "ı", "i", "æ", "ae", "œ", "oe")
)

const (
	zeroWidthSpace = '\u200b'
	tatweel        = '\u0640'
	// longVowel belongs to both Japanese syllabaries, and so in Unicode to neither.
	longVowel = '\u30fc'
)

// fold gives one spelling to a text in any case, with or without accents, ligatures and invisible characters.
func fold(text string) string {
	// Taken apart, a footnote's number or a trademark's sign would join the word before it.
	text = strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && (r == zeroWidthSpace || (unicode.In(r, unicode.So, unicode.No) && !unicode.Is(unicode.Radical, r))) {
			return ' '
		}
		return r
	}, text)
	var folded strings.Builder
	var base rune
	for _, r := range cases.Fold().String(norm.NFKD.String(text)) {
		switch {
		case r <= unicode.MaxASCII:
			base = r
		case r == tatweel, unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			continue
		case !unicode.IsMark(r):
			base = r
		case !unicode.IsLetter(base), unicode.In(base, optionalMarks...):
			continue
		}
		folded.WriteRune(r)
	}
	return plainLetters.Replace(norm.NFC.String(folded.String()))
}

func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && (r == longVowel || unicode.In(r, unspaced...))
}

// split stands each pair of neighbours for a word where there are no spaces, and with singles each character too.
func split(folded string, singles bool) (words []string) {
	for field := range strings.FieldsFuncSeq(folded, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) }) {
		for rest := []rune(field); len(rest) > 0; {
			length := 1
			for length < len(rest) && isUnspaced(rest[length]) == isUnspaced(rest[0]) {
				length++
			}
			run := rest[:length]
			if rest = rest[length:]; length == 1 || !isUnspaced(run[0]) {
				// Postgres drops a word of 2 KiB.
				words = append(words, fmt.Sprintf("%.100s", string(run)))
				continue
			}
			for i := range length - 1 {
				words = append(words, string(run[i:i+2]))
			}
			if singles {
				words = append(words, strings.Split(string(run), "")...)
			}
		}
	}
	return words
}
