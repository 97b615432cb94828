package catalog

import (
	"regexp"
	"strings"
	"unicode"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
)

var keyPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}$`)

// checkKey applies the rules of a tool prefix to a service's key, because the key becomes that prefix.
func checkKey(problems *fault.Fields, key string) {
	switch {
	case !keyPattern.MatchString(key):
		problems.Add("key", "catalog.key_malformed")
	case isReservedPrefix(key):
		problems.Add("key", "catalog.key_reserved")
	}
}

// cleanLine trims a field's text, and adds a problem if the text has control characters.
func cleanLine(problems *fault.Fields, field, text string) string {
	text = op.TrimPasted(text)
	isControl := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	if strings.ContainsFunc(text, isControl) {
		problems.Add(field, "catalog.has_controls")
	}
	return text
}

// cleanRequired is cleanLine for a field that must not be blank.
func cleanRequired(problems *fault.Fields, field, text string) string {
	text = cleanLine(problems, field, text)
	if text == "" {
		problems.Add(field, "catalog.blank")
	}
	return text
}
