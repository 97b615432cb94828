// Package safetext escapes untrusted text so that it stays text: characters that draw nothing, that reorder their
// neighbours or that command a terminal become escapes.
package safetext

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Hides reports whether a reader could miss the character, or take it for an ordinary space.
func Hides(r rune) bool {
	switch r {
	case '\u2800', '\U0001D159', '\uFFFC': // Symbols whose shape is blank.
		return true
	case utf8.RuneError: // It stands for bytes that were not text.
		return true
	}
	// IsPrint leaves out controls, format characters (those that set direction too), every space but U+0020, and
	// private and unassigned code points.
	if !unicode.IsPrint(r) {
		return true
	}
	return r > unicode.MaxASCII && unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// Escape replaces each hidden character with what escape returns for it.
func Escape(text string, escape func(rune) string) string {
	var out strings.Builder
	for _, r := range text {
		if Hides(r) {
			out.WriteString(escape(r))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Line escapes text that belongs on one line. Line feeds are escaped too.
func Line(text string) string {
	return Escape(text, func(r rune) string { return fmt.Sprintf(`\u{%04X}`, r) })
}

// JSON escapes the hidden characters in a JSON document without changing its value. The only white space between the
// document's tokens must be spaces and line feeds.
func JSON(document []byte) string {
	return Escape(string(document), func(r rune) string {
		if r == '\n' {
			return "\n"
		}
		high, low := utf16.EncodeRune(r)
		needsSurrogatePair := high != utf8.RuneError
		if needsSurrogatePair {
			return fmt.Sprintf(`\u%04x\u%04x`, high, low)
		}
		return fmt.Sprintf(`\u%04x`, r)
	})
}
