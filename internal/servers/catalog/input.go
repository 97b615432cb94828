package catalog

import (
	"regexp"
	"strings"
	"unicode"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
)

var keyPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}$`)

// checkKey holds a key to the rules of a tool prefix, which it becomes.
func checkKey(problems *fault.Fields, key string) {
	switch {
	case !keyPattern.MatchString(key):
		problems.Add("key", "catalog.key_malformed")
	case key == "platform", strings.HasPrefix(key, "sluice"):
		problems.Add("key", "catalog.key_reserved")
	}
}

func cleanLine(problems *fault.Fields, field, text string) string {
	text = op.TrimPasted(text)
	if strings.ContainsFunc(text, func(c rune) bool { return unicode.In(c, unicode.Cc, unicode.Bidi_Control) }) {
		problems.Add(field, "catalog.has_controls")
	}
	return text
}

func cleanRequired(problems *fault.Fields, field, text string) string {
	if text = cleanLine(problems, field, text); text == "" {
		problems.Add(field, "catalog.blank")
	}
	return text
}
