package op

import (
	"strings"
	"unicode"
)

// TrimPasted drops the spaces and invisible marks that come along when text is copied.
func TrimPasted(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
}
