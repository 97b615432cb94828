package passage

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	bullet = "•"
	// maxSpelledNumber is the largest number that is written in letters or Roman numerals.
	maxSpelledNumber = 3999
)

// numeral writes a list item's number in a system, which goes by its name in HTML's type attribute, in CSS or in Word.
func numeral(n int, system string) string {
	if n < 1 || n > maxSpelledNumber {
		return strconv.Itoa(n)
	}
	switch system {
	case "a", "lower-alpha", "lower-latin":
		return countingLetters(n)
	case "A", "upper-alpha", "upper-latin":
		return strings.ToUpper(countingLetters(n))
	case "lowerLetter":
		return repeatedLetters(n)
	case "upperLetter":
		return strings.ToUpper(repeatedLetters(n))
	case "i", "lower-roman", "lowerRoman":
		return roman(n)
	case "I", "upper-roman", "upperRoman":
		return strings.ToUpper(roman(n))
	case "decimal-leading-zero", "decimalZero":
		return fmt.Sprintf("%02d", n)
	}
	return strconv.Itoa(n)
}

const alphabet = "abcdefghijklmnopqrstuvwxyz"

// countingLetters numbers as HTML does: after z come aa and ab.
func countingLetters(n int) (letters string) {
	for ; n > 0; n = (n - 1) / len(alphabet) {
		letters = string(alphabet[(n-1)%len(alphabet)]) + letters
	}
	return letters
}

// repeatedLetters numbers as Word does: after z come aa and bb.
func repeatedLetters(n int) string {
	return strings.Repeat(string(alphabet[(n-1)%len(alphabet)]), (n-1)/len(alphabet)+1)
}

func roman(n int) string {
	values := []int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1}
	var written strings.Builder
	for i, letters := range strings.Fields("m cm d cd c xc l xl x ix v iv i") {
		written.WriteString(strings.Repeat(letters, n/values[i]))
		n %= values[i]
	}
	return written.String()
}

// numberOr reads a whole number that a file gives as text.
func numberOr(text string, fallback int) int {
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32)
	if err != nil {
		return fallback
	}
	return int(n)
}
