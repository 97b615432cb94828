package passage

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Words splits a query into words, spelled as Index spells them. This is not left to Postgres, which goes by its locale,
// and may know neither the case nor the punctuation of anything but ASCII.
func Words(text string) []string { return splitWords(fold(text), false) }

// Index returns the words by which a text is found, separated by spaces. A hyphenated word is also included without its
// hyphen, which may only have marked the end of a line. A word with a raised or lowered digit is also included with a
// plain digit, since people type CO₂ as CO2.
func Index(text string) string {
	folded := fold(text)
	words := splitWords(folded, true)
	for field := range strings.FieldsSeq(hyphens.Replace(folded)) {
		if strings.Contains(strings.Trim(field, "-"), "-") {
			words = append(words, splitWords(strings.ReplaceAll(field, "-", ""), false)...)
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
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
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
	var folded strings.Builder
	var base rune // The last character that was not a mark.
	for _, r := range cases.Fold().String(norm.NFKD.String(strings.Map(symbolToSpace, text))) {
		switch {
		case r <= unicode.MaxASCII:
			base = r
		case r == tatweel, unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			continue // It is invisible, or only stretches a word.
		case !unicode.IsMark(r):
			base = r
		case !unicode.IsLetter(base), unicode.In(base, optionalMarks...):
			continue // It is a mark that people do not type.
		}
		folded.WriteRune(r)
	}
	return plainLetters.Replace(norm.NFC.String(folded.String()))
}

// symbolToSpace blanks signs such as ™ and a footnote's ¹. Decomposed, they would become part of the word before them.
func symbolToSpace(r rune) rune {
	if r <= unicode.MaxASCII {
		return r
	}
	isSymbol := unicode.In(r, unicode.So, unicode.No) && !unicode.Is(unicode.Radical, r)
	if isSymbol || r == zeroWidthSpace {
		return ' '
	}
	return r
}

func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && (r == longVowel || unicode.In(r, unspaced...))
}

// splitWords splits folded text into words. In a script without spaces, each pair of neighbouring characters counts as a
// word, and with withSingles so does each character.
func splitWords(folded string, withSingles bool) (words []string) {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) }
	for field := range strings.FieldsFuncSeq(folded, isSeparator) {
		for rest := []rune(field); len(rest) > 0; {
			var run []rune
			run, rest = leadingGroup(rest, isUnspaced)
			if len(run) == 1 || !isUnspaced(run[0]) {
				// Long words are shortened, because Postgres drops a word of 2 KiB.
				words = append(words, fmt.Sprintf("%.100s", string(run)))
				continue
			}
			for i := range len(run) - 1 {
				words = append(words, string(run[i:i+2]))
			}
			if withSingles {
				words = append(words, strings.Split(string(run), "")...)
			}
		}
	}
	return words
}
